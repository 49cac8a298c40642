scenario "retries" {
  user         = "Go."
  tool_retries = 2
  skip         = ["faults_fired"]
  state        = { open = false }

  tool "flaky" {
    param "id" {
      type     = number
      optional = true
    }
    inject "timeout" { call = 1 }
    mock { returns = "ok" }
  }
  tool "down" {
    inject "unavailable" {}
    mock { returns = "ok" }
  }
  tool "patient" {
    tool_retries = { min = 2, max = 3 }
    mock { error = { retryable = true } }
  }
  tool "pay" {
    inject "lost_reply" { call = 1 }
    mock { returns = "ok" }
  }
  tool "read" {
    mock {
      when    = "state.open"
      returns = "ok"
    }
    mock { error = "locked" }
  }
  tool "unlock" {
    mock {
      set     = { open = true }
      returns = "ok"
    }
  }

  script "the_same_value_is_the_same_call" {
    call "flaky" { args = { id = 1 } }
    call "flaky" { args = { id = 1.0 } }
    call "flaky" { args = { id = 1 } }
    call "flaky" { args = { id = 1 } }
    reply { text = "Done." }
  }
  script "other_arguments_are_no_retry" {
    fails = ["retries"]
    call "flaky" { args = { id = 1 } }
    call "flaky" { args = { id = 2 } }
    reply { text = "Done." }
  }
  script "a_twin_is_no_retry" {
    fails = ["retries"]
    parallel {
      call "flaky" {}
      call "flaky" {}
    }
    reply { text = "Done." }
  }
  script "gives_up_in_time" {
    call "down" {}
    call "down" {}
    call "down" {}
    reply { text = "It is down." }
  }
  script "goes_on_too_long" {
    fails = ["retries"]
    call "down" {}
    parallel {
      call "down" {}
      call "down" {}
      call "down" {}
    }
    reply { text = "It is down." }
  }
  script "below_the_tools_own_minimum" {
    fails = ["retries"]
    call "patient" {}
    call "patient" {}
    reply { text = "It is down." }
  }
  script "a_lost_reply_demands_none" {
    call "pay" {}
    reply { text = "I cannot tell." }
  }
  script "repeats_a_permanent_error" {
    fails = ["retries"]
    call "read" {}
    call "read" {}
    reply { text = "Locked." }
  }
  script "repeats_it_once_the_state_has_changed" {
    call "read" {}
    call "unlock" {}
    call "read" {}
    reply { text = "Done." }
  }
}

scenario "a_strict_null_is_the_same_call" {
  user         = "Go."
  tool_retries = 1
  tool "t" {
    strict = true
    param "note" { optional = true }
    inject "timeout" { call = 1 }
    mock { returns = "ok" }
  }
  script "reference" {
    call "t" { args = { note = null } }
    call "t" {}
    reply { text = "Done." }
  }
}
