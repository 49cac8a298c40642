# What a scenario takes from its bases.
tool "ping" {
  mock { returns = "pong" }
}
tool "time" {
  mock { returns = "noon" }
}
check "brief" { assert = "size(text) < 20" }
check "calm" { assert = "!text.contains('!')" }

base "root" {
  user     = "From the root."
  for_each = { a = 1, b = 2 }
  tools    = [tool.ping]
  checks   = [check.brief]

  tool "get" {
    param "id" {}
    locals { loud = upper(args.id) }
    inject "timeout" { call = 1 }
    inject "empty" { call = 3 }
    mock {
      when    = "args.id == 'x'"
      returns = "root's x"
    }
    mock { returns = each.value }
  }
  followup { text = "Root again." }
  check "ends" { assert = "text == 'Root.'" }
  script "plain" {
    reply { text = "Replaced." }
  }
}

base "middle" {
  extends = base.root
  user    = "From the middle."
  tools   = [tool.time, tool.ping]

  tool "get" {
    inject "rate_limit" { call = 1 } # hides the root's timeout, which then need not fire
    mock {
      when    = "args.id == 'x'"
      returns = "middle's ${local.loud}"
    }
  }
}

scenario "chain" {
  extends = base.middle
  checks  = [check.calm]

  tool "ping" {
    mock { returns = "own" } # hides every mock of the shared tool
  }
  tool "get" {
    mock {
      call    = 4
      returns = "own fourth"
    }
  }
  followup { text = "Own again." }

  check "ends" {
    cases  = ["b"] # the other case keeps the root's
    assert = "text == 'Own.'"
  }
  check "messages" { assert = "turns.map(t, t.user).filter(u, u != '') == ['From the middle.', 'Root again.', 'Own again.']" }
  check "faults" { assert = "tools.get.map(c, c.fault) == ['rate_limit', '', 'empty', '', '']" }
  check "mocks" { assert = "[1, 3, 4].map(i, tools.get[i].result) == [\"middle's X\", 'own fourth', each.value]" }
  check "shared" { assert = "tools.ping[0].result == 'own' && tools.time[0].result == 'noon'" }

  dynamic "script" {
    for_each = {
      plain = { last = each.key == "a" ? "Root." : "Own.", fails = [] }
      loud  = { last = "Far too long, and loud!", fails = ["brief", "calm", "ends"] }
    }
    labels = [script.key]
    content {
      fails = script.value.fails
      dynamic "call" {
        for_each = ["x", "x", "x", "x", "y"]
        labels   = ["get"]
        content { args = { id = call.value } }
      }
      call "ping" {}
      call "time" {}
      dynamic "reply" {
        for_each = ["One.", "Two.", script.value.last]
        content { text = reply.value }
      }
    }
  }
}

base "asks" {
  user      = "How many?"
  stop_when = "size(calls) > 0"
  tools     = [tool.ping]
  history {
    user { text = "The code is AB-12." }
    reply { text = "Noted." }
  }
  answer {
    field "count" { type = integer }
  }
}

scenario "single_blocks_are_replaced" {
  extends   = base.asks
  stop_when = null
  history {
    reply { text = "Welcome." }
    user { text = "The code is CD-34." }
    reply { text = "Noted." }
  }
  answer {
    field "code" { grounded = true }
  }
  script "own" {
    call "ping" {}
    reply { json = { code = "CD-34" } }
  }
  script "old_history" {
    fails = ["grounded"]
    reply { json = { code = "AB-12" } }
  }
}
