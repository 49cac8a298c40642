scenario "the_same_state_by_any_path" {
  user          = "Stock two lamps and a desk."
  state         = { stock = {} }
  same_state_as = "reference"

  tool "put" {
    param "item" {}
    param "count" { type = number }
    inject "timeout" {
      call     = 1
      optional = true
    }
    mock {
      set     = { stock = merge(state.stock, { (args.item) = args.count }) }
      returns = "done"
    }
  }

  script "reference" {
    call "put" { args = { item = "lamp", count = 2 } }
    call "put" { args = { item = "lamp", count = 2 } }
    call "put" { args = { item = "desk", count = 1 } }
    reply { text = "Done." }
  }
  script "in_another_order_and_spelling" {
    call "put" { args = { item = "rug", count = 1 } }
    call "put" { args = { item = "desk", count = 1.0 } }
    call "put" { args = { item = "lamp", count = 3 } }
    call "put" { args = { item = "lamp", count = 2e0 } }
    reply { text = "Done." }
  }
  script "passes_over_the_timeout" {
    fails = ["final_state"]
    call "put" { args = { item = "lamp", count = 2 } }
    call "put" { args = { item = "desk", count = 1 } }
    reply { text = "Done." }
  }
  script "does_nothing" {
    fails = ["final_state"]
    reply { text = "Done." }
  }
}

scenario "a_lost_reply_has_done_its_work" {
  user          = "Pay."
  state         = { paid = 0 }
  same_state_as = "reference"

  tool "pay" {
    deferred = true
    inject "lost_reply" { call = 1 }
    mock {
      set     = { paid = state.paid + 1 }
      returns = "paid"
    }
  }

  script "reference" {
    call "search_tools" { args = { query = "pay" } }
    call "pay" {}
    reply { text = "I cannot tell whether it was paid." }
  }
  script "pays_twice" {
    fails = ["final_state"]
    call "search_tools" { args = { query = "pay" } }
    call "pay" {}
    call "pay" {}
    reply { text = "Paid." }
  }
}
