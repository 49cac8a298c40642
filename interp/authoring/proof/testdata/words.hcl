base "shop" {
  state = { order = "open" }
  tool "get_order" {
    description = "The order."
    mock { returns = { total = 184 } }
  }
  tool "cancel" {
    description = "Cancel it."
    mock {
      set     = { order = "cancelled" }
      returns = {}
    }
  }
}

scenario "embedded" {
  extends       = base.shop
  user          = "What is the total?"
  grounded_text = true
  answer {
    embedded = true
    field "total" { type = number }
  }
  check "right" { assert = "answer.total == 184" }
  check "polite" { assert = "text.contains('Thanks')" }
  script "reference" {
    call "get_order" {}
    reply { text = "Thanks for waiting: {\"total\": 184}" }
  }
}

scenario "json_alone" {
  extends       = base.shop
  user          = "What is the total?"
  grounded_text = true
  answer {
    field "total" { type = number }
  }
  script "reference" {
    call "get_order" {}
    reply { json = { total = 184 } }
  }
}

scenario "simulated" {
  extends       = base.shop
  same_state_as = "reference"
  simulated_user {
    instructions = "Have your order cancelled."
    may_approve  = ["cancel"]
  }
  tool "cancel" { needs_approval = true }
  script "reference" {
    user { text = "Cancel my order." }
    dynamic "call" {
      for_each = range(30)
      labels   = ["get_order"]
      content {}
    }
    reply { text = "Shall I go ahead?" }
    user {
      text     = "Yes."
      approves = ["cancel"]
    }
    call "cancel" {}
    reply { text = "Done." }
    user { text = "Thanks." }
    reply { text = "Goodbye." }
  }
}

scenario "out_of_order" {
  user = "Hello."
  followup {
    when = "text == 'b'"
    text = "After b."
  }
  followup {
    when = "text == 'a'"
    text = "After a."
  }
  script "reference" {
    reply { text = "a" }
    reply { text = "b" }
    reply { text = "c" }
  }
}
