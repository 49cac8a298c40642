scenario "mocks" {
  user      = "Hi"
  max_turns = 4
  state     = { stock = 1 }

  tool "falls_through" {
    mock { # error: could fall through
      call    = 1
      returns = 1
    }
  }
  tool "shadowed" {
    mock {
      call    = [1, 2]
      returns = 1
    }
    mock {
      after   = 2
      returns = 2
    }
    mock { returns = 3 } # error: unreachable
  }
  tool "twice" {
    param "n" { type = integer }
    inject "timeout" { after = 1 }
    inject "empty" { call = 3 } # error: unreachable
    mock {
      when    = "args.n == 1"
      returns = 1
    }
    mock { # error: unreachable
      when    = "args.n == 1"
      returns = 2
    }
    mock { returns = 3 }
    mock { returns = 4 } # error: unreachable
  }
  tool "late" {
    inject "timeout" { call = 5 } # error: cannot fire
    inject "empty" {              # warning: cannot fire
      after    = 8
      optional = true
    }
    mock { returns = 1 }
  }
  tool "faults" {
    inject "timeot" {}                 # error: Did you mean "timeout"?
    inject "timeout" { call = 0 }      # error: from 1 to
    inject "timeout" { call = "2" }    # error: whole number
    inject "prompt_injection" {}       # error: needs the text
    inject "timeout" { text = "oops" } # error: Only a prompt_injection
    mock {}                            # error: needs returns or error
  }
  tool "expressions" {
    param "item" {}
    mock {
      call    = 1
      returns = { a = args.itm } # error at `.itm`: Did you mean "item"?
    }
    mock {
      call    = 2
      returns = uper(args.item) # error: Did you mean "upper"?
    }
    mock {
      call    = 3
      returns = [state.stok, try(state.other, 0)] # error at `.stok`: Did you mean "stock"?
    }
    mock {
      call    = 4
      returns = file(args.item) # error: must be fixed
    }
    mock {
      call    = 5
      returns = { a = args.item, a = 2 } # error: given twice
    }
    mock {
      call    = 6
      returns = each.value # error: only in a scenario with for_each
    }
    mock {
      set     = 3                 # error: must be an object
      returns = length(args, 1)   # error: wrong number of arguments
    }
  }
  tool "with space" { decoy = true } # error: No provider accepts
  tool "with.dot" { decoy = true }   # warning: Some providers refuse
}

scenario "parallel_calls_reach_far" {
  user           = "Hi"
  max_turns      = 2
  parallel_calls = true
  tool "t" {
    inject "timeout" { call = 5 }
    mock { returns = 1 }
  }
}

scenario "production" {
  user       = "Hi"
  tools_from = "../data/tools.json"
  tool "pong" { decoy = true } # error: Did you mean "ping"?
  tool "ping" {                # error: takes its parameters from tools_from
    param "x" {}
    mock { returns = 1 }
  }
}

scenario "cases" {
  for_each = [{ city = "Oslo" }, { town = "Hell" }]
  user     = each.value.city # error: This is in the case "1". The item is [1]: {"town":"Hell"}.
}

scenario "no_cases" {
  for_each = [] # error: would test nothing
  user     = "Hi"
}

scenario "approval_of_nothing" {
  user = "Hi"
  tool "pay" {
    mock { returns = "ok" }
  }
  followup {
    text     = "Yes."
    approves = ["pay"] # warning: does not have needs_approval
  }
}

scenario "traps" {
  history {
    user { text = "Hi" }
    call "list" { result = [] } # warning: list is deferred
  }
  tool "list" {
    deferred = true
    param "page" {
      type     = integer
      optional = true
    }
    mock {
      returns = {
        next  = args.page + 1       # warning at `args.page`: would break this mock
        title = "Page ${args.page}" # warning at `args.page`: would break this mock
        safe  = [args.page, "${args.page}", try(args.page + 1, 2), args.page == null ? 2 : args.page + 1, coalesce(args.page, 1) + 1]
      }
    }
  }
}
