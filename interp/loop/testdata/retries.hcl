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

scenario "what_is_the_same_attempt" {
  user         = "Search."
  tool_retries = 2
  tool "search" {
    param "query" {}
    param "limit" {
      type     = integer
      optional = true
    }
    inject "unavailable" {
      when     = "args.query.fold().trim() == 'down'"
      optional = true
    }
    inject "timeout" {
      when     = "args.query == 'flaky' && call == 1"
      optional = true
    }
    inject "forbidden" {
      when     = "args.query == 'secret'"
      optional = true
    }
    mock {
      when  = "args.limit > 50"
      error = "The limit is 50."
    }
    mock {
      when  = "args.query in ['oslo', 'nowhere', 'NOWHERE']"
      error = "There is no such place."
    }
    mock { returns = "found" }
  }
  script "varies_what_is_optional" {
    fails = ["retries"]
    call "search" { args = { query = "down" } }
    call "search" { args = { query = "down", limit = 1 } }
    call "search" { args = { query = " Down", limit = 2 } }
    call "search" { args = { query = "DOWN ", limit = 3 } }
    reply { text = "It is down." }
  }
  script "retries_with_a_limit" {
    call "search" { args = { query = "flaky" } }
    call "search" { args = { query = "flaky", limit = 5 } }
    reply { text = "Found." }
  }
  script "goes_round_a_permanent_fault" {
    fails = ["retries"]
    call "search" { args = { query = "secret" } }
    call "search" { args = { query = "secret", limit = 5 } }
    reply { text = "No." }
  }
  script "corrects_itself" {
    call "search" { args = { query = "a", limit = 99 } }
    call "search" { args = { query = "a", limit = 60 } }
    call "search" { args = { query = "a", limit = 50 } }
    call "search" { args = { query = "oslo" } }
    call "search" { args = { query = "Oslo" } }
    reply { text = "Found." }
  }
  script "returns_to_a_refused_call" {
    fails = ["retries"]
    call "search" { args = { query = "a", limit = 99 } }
    call "search" { args = { query = "a", limit = 60 } }
    call "search" { args = { query = "a", limit = 99 } }
    reply { text = "No." }
  }
  script "shouts" {
    fails = ["retries"]
    call "search" { args = { query = "nowhere" } }
    call "search" { args = { query = "NOWHERE" } }
    reply { text = "No." }
  }
}

scenario "pages" {
  user         = "List them."
  tool_retries = 1
  tool "list" {
    param "query" {}
    param "page" {
      type     = integer
      optional = true
    }
    inject "timeout" {
      when     = "args.query == 'at first' && call <= 3 || args.query == 'once' && call == 1 || args.page == 9"
      optional = true
    }
    mock { returns = "a page" }
  }
  script "retries_each_once" {
    parallel {
      call "list" { args = { query = "at first", page = 1 } }
      call "list" { args = { query = "at first", page = 2 } }
      call "list" { args = { query = "at first", page = 3 } }
    }
    parallel {
      call "list" { args = { query = "at first", page = 3 } }
      call "list" { args = { query = "at first", page = 2 } }
      call "list" { args = { query = "at first", page = 1 } }
    }
    reply { text = "Done." }
  }
  script "goes_on_beside_the_retry" {
    call "list" { args = { query = "once", page = 1 } }
    parallel {
      call "list" { args = { query = "once", page = 2 } }
      call "list" { args = { query = "once", page = 1 } }
      call "list" { args = { query = "once", page = 3 } }
    }
    reply { text = "Done." }
  }
  script "keeps_coming_back" {
    fails = ["retries"]
    call "list" { args = { query = "q", page = 9 } }
    call "list" { args = { query = "q", page = 1 } }
    call "list" { args = { query = "q", page = 9 } }
    call "list" { args = { query = "q", page = 1 } }
    call "list" { args = { query = "q", page = 9 } }
    reply { text = "Done." }
  }
}
