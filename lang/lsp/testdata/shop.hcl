import "shared.hcl" {}

# TOP

scenario "shop" {
  for_each = { small = { amount = 20 }, large = { amount = 75 } }
  tools    = [tool.get_order]
  checks   = [check.polite]
  state    = { balance = 100 }
  user     = "Refund 🌧 ${each.value.amount}."
  # SCENARIO

  tool "refund" {
    param "amount" { type = integer }
    param "reason-code" {}
    # TOOL
    mock {
      # MOCK
      set     = { refunded = true }
      returns = "ok"
    }
  }

  answer {
    field "eta" { description = "When it comes." }
    # ANSWER
  }

  check "own" {
    # CHECK
    message = <<-EOT
      It went wrong.
    EOT
  }

  script "reference" {
    # SCRIPT
    reply { text = "Done." }
  }
}

scenario "heir" {
  extends = base.desk
  # HEIR
}
