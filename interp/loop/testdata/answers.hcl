scenario "embedded" {
  user = "Is it cancelled?"
  for_each = {
    alone     = "{\"cancelled\": true}"
    prose     = "All done: {\"cancelled\": true}. Anything else?"
    fenced    = "Here:\n```json\n{\n  \"cancelled\": true\n}\n```"
    twice     = "{\"cancelled\": true}, that is, { \"cancelled\" : true }"
    braces    = "The template {name} and {} are no answers: {\"cancelled\": true}"
    in_string = "So: {\"cancelled\": true, \"note\": \"not {\\\"cancelled\\\": false}\"}"
  }
  answer {
    embedded = true
    field "cancelled" { type = bool }
    field "note" { optional = true }
  }
  check "says_so" { assert = "answer.cancelled" }
  script "reference" {
    reply { text = each.value }
  }
}

scenario "not_embedded" {
  user = "Is it cancelled?"
  for_each = {
    none         = "It is cancelled."
    two          = "Either {\"cancelled\": true} or {\"cancelled\": false}."
    wrong_type   = "So: {\"cancelled\": \"yes\"}"
    wrapped      = "So: {\"result\": {\"cancelled\": true}}"
    cut_off      = "So: {\"result\": {\"cancelled\": true}"
    one_broken   = "{\"cancelled\": false,} or rather {\"cancelled\": true}"
    bare_key     = "{\"cancelled\": true}, or rather {cancelled: false}"
    other_quotes = "{\"cancelled\": true}, or rather {'cancelled': false}"
    curly_quotes = "{\"cancelled\": true}, or rather {“cancelled”: false}"
    commented    = "{\"cancelled\": true}, or rather { // at last\n\"cancelled\": false}"
    inside_one   = "{cancelled: false, before: {\"cancelled\": true}}"
    repeated_key = "So: {\"cancelled\": false, \"cancelled\": true}"
    list         = "[{\"cancelled\": true}]"
  }
  answer {
    embedded = true
    field "cancelled" { type = bool }
  }
  script "unreadable" {
    fails = ["valid_answer"]
    reply { text = each.value }
  }
}
