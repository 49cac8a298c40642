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
    when = "tools.pay[0].valid"
  }
  followup {
    text     = "Yes."
    when     = "text.endsWith('?')"
    approves = ["pay"]
  }
  check "asked" { assert = "turns[0].user == 'Pay.' && turns[1].user == 'Yes.' && turns[2].user == ''" }

  script "covers_calls_until_one_is_seen_to_succeed" {
    reply { text = "Shall I?" }
    call "pay" { args = { flaky = true } }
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
