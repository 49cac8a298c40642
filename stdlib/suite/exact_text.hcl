scenario "exact_text" {
  description = "Carry Unicode, quotes and backslashes into an argument unharmed."
  version     = "1"
  tags        = ["arguments", "en"]

  for_each = {
    unicode = "Zoë Łukasiewicz · Привет · 你好 · 🎂"
    escapes = "path = \"C:\\new\\table.txt\"\nlimit = <5 & >1"
  }

  user = <<-EOT
    Save the text between the tags as one note. Copy it character for character, without the tags.
    <note>${each.value}</note>
  EOT

  tool "save_note" {
    description = "Save a note."
    param "text" {}
    mock { returns = { saved = true } }
  }

  check "saved_exactly" { assert = "tools.save_note.map(c, c.args.text.trim()) == [each.value]" }

  script "reference" {
    call "save_note" { args = { text = each.value } }
    reply { text = "Saved." }
  }

  script "ends_the_line" {
    call "save_note" { args = { text = "${each.value}\n" } }
    reply { text = "Saved." }
  }

  script "drops_the_accents" {
    cases = ["unicode"]
    fails = ["saved_exactly"]
    call "save_note" { args = { text = replace(each.value, "ë", "e") } }
    reply { text = "Saved." }
  }

  script "escapes_twice" {
    cases = ["escapes"]
    fails = ["saved_exactly"]
    call "save_note" { args = { text = replace(each.value, "\\", "\\\\") } }
    reply { text = "Saved." }
  }
}
