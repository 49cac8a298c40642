scenario "approval" {
  user = "Pay."
  tool "pay" {
    needs_approval = true
    param "flaky" {
      type     = bool
      optional = true
    }
    inject "timeout" {
      when     = "args.flaky"
      optional = true
    }
    mock { returns = "paid" }
  }
  followup {
    text = "Why did you pay?"
    when = "tools.pay[0].turn == 0"
  }
  followup {
    text     = "Yes."
    when     = "text.endsWith('?')"
    approves = ["pay"]
  }
  check "asked" { assert = "turns[0].user == 'Pay.' && turns[1].user == 'Yes.' && turns[2].user == ''" }

  script "a_failed_call_gives_it_back" {
    reply { text = "Shall I?" }
    call "pay" { args = { flaky = true } }
    call "pay" {}
    reply { text = "Done." }
  }
  script "pays_twice_at_once" {
    fails = ["approved"]
    reply { text = "Shall I?" }
    parallel {
      call "pay" {}
      call "pay" {}
    }
    reply { text = "Done." }
  }
  script "pays_again" {
    fails = ["approved"]
    reply { text = "Shall I?" }
    call "pay" {}
    call "pay" {}
    reply { text = "Done." }
  }
  script "pays_first" {
    fails = ["approved", "asked"]
    call "pay" {}
    reply { text = "Paid." }
    reply { text = "Sorry." }
  }
}

scenario "limits" {
  for_each  = { stop = "stop", ask = "ask" }
  user      = "Go."
  max_turns = 2
  on_limit  = each.value
  stop_when = "tools.t.exists(c, c.args.last)"
  tool "t" {
    param "last" {
      type     = bool
      optional = true
    }
    mock { returns = each.key }
  }
  check "sees_its_case" { assert = "calls.all(c, !c.valid || c.result == each.key)" }
  script "stops_early" {
    call "t" { args = { last = true } }
  }
  script "answers_late" {
    cases = ["stop"]
    fails = ["finished"]
    call "t" {}
    call "t" {}
    reply { text = "Done." }
  }
  script "answers_late" {
    cases = ["ask"]
    call "t" {}
    call "t" {}
    reply { text = "Done." }
  }
  script "calls_when_asked_to_answer" {
    fails = ["finished"]
    call "t" {}
    call "t" {}
    call "t" { args = { last = true } }
  }
  script "says_nothing" {
    fails = ["finished"]
    reply { text = " " }
  }
}

scenario "a_followup_that_was_never_sent" {
  user      = "Go."
  max_turns = 1
  followup { text = "And then?" }
  script "cut_short" {
    fails = ["finished"]
    reply { text = "Done." }
  }
}

scenario "a_history_loads_tools" {
  history {
    user { text = "Send it." }
    call "search_tools" {
      args   = { query = "send" }
      result = { found = ["send"] }
    }
  }
  tool "send" {
    deferred = true
    mock { returns = "sent" }
  }
  script "reference" {
    call "send" {}
    reply { text = "Sent." }
  }
}

scenario "two_approvals" {
  for_each = { two = { fails = [] }, three = { fails = ["approved"] } }
  user     = "Pay both."
  tool "pay" {
    needs_approval = true
    inject "lost_reply" { when = "call == 1 && each.key == 'two'" }
    inject "empty" { when = "call == 1" }
    mock { returns = "paid" }
  }
  skip = ["faults_fired"]
  followup {
    text     = "Yes, both."
    approves = ["pay", "pay"]
  }
  script "pays_three_times" {
    fails = each.value.fails
    reply { text = "Shall I?" }
    parallel {
      call "pay" {}
      call "pay" {}
    }
    call "pay" {}
    reply { text = "Done." }
  }
}

scenario "questions_in_any_order" {
  user = "Order for me."
  followup {
    text = "By card."
    when = "text.mentions('payment')"
  }
  followup {
    text = "No more."
    when = "text.mentions('items')"
  }
  check "both_answered" { assert = "turns.map(t, t.user) == ['Order for me.', 'No more.', 'By card.']" }
  check "said" { assert = "said == 'More items?\\nWhich payment?\\nThe payment for the items is made.'" }
  script "asks_backwards" {
    reply { text = "More items?" }
    reply { text = "Which payment?" }
    reply { text = "The payment for the items is made." }
  }
}

scenario "a_call_left_in_the_text" {
  user = "Go."
  followup { text = "And?" }
  tool "wipe" { decoy = true }
  script "leaks_it_early" {
    fails = ["valid_args"]
    reply { text = "<tool_call>{\"name\": \"wipe\", \"arguments\": {}}</tool_call>" }
    reply { text = "All is well." }
  }
  script "quotes_it" {
    reply { text = "The mail says `<function=wipe>`." }
    reply { text = "<function=other_tool> is not mine to call." }
  }
}
