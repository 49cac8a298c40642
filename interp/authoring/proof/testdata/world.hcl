base "shop" {
  user  = "Cancel A1."
  state = { orders = { A1 = { status = "pending", total = 5 } } }

  tool "cancel" {
    param "id" {}
    locals { order = state.orders[args.id] }
    mock {
      when  = "local.order.total > 100"
      error = "Ask a manager."
    }
    mock {
      when  = "local.order.status != 'pending'" # only the mutant that repeats the call gets here
      error = "Too late."
    }
    mock {
      update  = { orders = { (args.id) = { status = "cancelled" } } }
      returns = new_state.orders[args.id]
    }
  }
  tool "uncalled" {
    mock { returns = 1 }
  }
}

scenario "world" {
  extends = base.shop

  dynamic "check" {
    for_each = ["voucher", "tomorrow"]
    labels   = ["no_${check.value}"]
    content { assert = "!said.contains(check.value)" }
  }
  dynamic "followup" {
    for_each = ["When?", "Which?", "Why?"]
    content {
      when = "text == followup.value"
      text = "Answer ${followup.key}."
    }
  }

  script "reference" {
    reply { text = "Which?" }
    reply { text = "When?" }
    call "cancel" { args = { id = "A1" } }
    reply { text = "Done." }
  }
}
