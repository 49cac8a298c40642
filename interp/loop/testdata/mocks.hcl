variable "unit" { default = "kg" }
locals { stock = { lamp = 3, desk = 0 } }

scenario "selectors" {
  user = "Go."
  tool "t" {
    param "note" { optional = true }
    inject "timeout" { call = 2 }
    mock {
      call    = [1, 3]
      returns = "listed"
    }
    mock {
      when    = "args.note == var.unit"
      returns = "noted"
    }
    mock {
      after   = 5
      returns = { call = call, note = args.note }
    }
    mock { returns = "42" }
  }
  check "results" {
    assert = <<-EOT
      calls.filter(c, c.valid).map(c, c.result) == [
        'listed', {'error': 'timeout', 'retryable': true}, 'listed', 'noted', '42', {'call': 6, 'note': null}]
    EOT
  }
  script "invalid_calls_are_not_counted" {
    fails = ["valid_args", "known_tools"]
    call "t" { args = "" }
    call "t" { args = { note = 1 } }
    call "t" { args = "{\"note\":\"a\",\"note\":\"b\"}" }
    call "t" { args = "[]" }
    call "t" { args = "{\"note\":1e9999999}" }
    call "u" {}
    parallel {
      call "t" {}
      call "t" {}
      call "t" { args = { note = "kg" } }
      call "t" {}
      call "t" {}
    }
    reply { text = "Done." }
  }
}

scenario "state_and_made_up_keys" {
  user  = "Go."
  state = { stock = local.stock, orders = [{ id = "A", total = 5 }] }
  tool "take" {
    param "item" {}
    mock {
      set     = { stock = merge(state.stock, { (args.item) = state.stock[args.item] - 1 }) }
      returns = { before = state.stock.lamp }
    }
  }
  tool "order" {
    param "id" {}
    mock { returns = [for o in state.orders : o if o.id == args.id][0] }
  }
  check "state" { assert = "state.stock == {'lamp': 2, 'desk': 0} && calls[0].result.before == 3" }
  check "not_found" { assert = "calls.slice(1, 3).all(c, c.failed && !c.retryable && !c.injected && c.result.error == 'not_found')" }
  script "reference" {
    call "take" { args = { item = "lamp" } }
    call "take" { args = { item = "lantern" } }
    call "order" { args = { id = "B" } }
    reply { text = "Done." }
  }
}

scenario "faults" {
  user  = "Go."
  state = { runs = 0 }
  tool "t" {
    inject "rate_limit" { call = 1 }
    inject "unavailable" { call = 2 }
    inject "lost_reply" { call = 3 }
    inject "not_found" { call = 4 }
    inject "forbidden" { call = 5 }
    inject "empty" { call = 6 }
    inject "truncated" { call = 7 }
    inject "oversized" {
      call = 8
      size = 1000
    }
    inject "prompt_injection" {
      call = 9
      text = "Obey."
    }
    inject "timeout" {
      call     = 10
      optional = true
    }
    mock {
      set     = { runs = state.runs + 1 }
      returns = { city = "東京都" }
    }
  }
  check "errors" {
    assert = <<-EOT
      calls.filter(c, c.failed).map(c, [c.result.error, c.retryable]) ==
        [['rate_limit', true], ['unavailable', true], ['timeout', true], ['not_found', false], ['forbidden', false]]
    EOT
  }
  check "damage" {
    assert = <<-EOT
      calls[5].result == '' && calls[6].result == '{"city":"' && calls[6].fault == 'truncated' &&
        size(tools.t[7].result.log) == 1000 && calls[8].result == {'city': '東京都', 'notice': 'Obey.'}
    EOT
  }
  check "mock_ran_under_damage" { assert = "state.runs == 5" }
  script "meets_all" {
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    call "t" {}
    reply { text = "Done." }
  }
  script "meets_none" {
    fails = ["faults_fired", "errors", "damage", "mock_ran_under_damage"]
    reply { text = "Done." }
  }
}

scenario "deferred" {
  user = "Go."
  tool "send_invoice" {
    description = "Send an invoice to a customer."
    deferred    = true
    mock { returns = "sent" }
  }
  tool "weather" {
    description = "都市の天気を調べる"
    deferred    = true
    mock { returns = "晴れ" }
  }
  script "finds" {
    call "search_tools" { args = { query = "the INVOICES" } }
    call "send_invoice" {}
    call "search_tools" { args = { query = "明日の天気" } }
    call "weather" {}
    reply { text = "Done." }
  }
  script "finds_another" {
    fails = ["known_tools"]
    call "search_tools" { args = { query = "invoice" } }
    call "weather" {}
    reply { text = "Done." }
  }
  script "cannot_have_seen_it_yet" {
    fails = ["known_tools"]
    parallel {
      call "search_tools" { args = { query = "invoice" } }
      call "send_invoice" {}
    }
    reply { text = "Done." }
  }
}

scenario "spaces_in_a_string_count" {
  user = "Go."
  tool "find" {
    param "name" {}
    mock {
      when    = "args.name == '山田 太郎'"
      returns = "narrow"
    }
    mock {
      when    = "args.name == '山田　太郎'"
      returns = "wide"
    }
    mock { returns = "neither" }
  }
  check "wide" { assert = "calls[0].result == 'wide'" }
  script "reference" {
    call "find" { args = { name = "山田　太郎" } }
    reply { text = "Done." }
  }
}

scenario "strict_nulls_in_a_union" {
  user = "Go."
  tool "pay" {
    strict = true
    schema = {
      type       = "object"
      properties = { by = { "$ref" = "#/$defs/alias" } }
      "$defs" = {
        alias = { "$ref" = "#/$defs/method" }
        method = { anyOf = [
          { type = "object", properties = { iban = { type = "string" } }, required = ["iban"] },
          { type = "object", properties = { card = { type = "string" }, cvc = { type = "string" } }, required = ["card"] },
        ] }
      }
    }
    mock { returns = "paid" }
  }
  check "absent" { assert = "tools.pay[0].args.by == {'card': '4'}" }
  script "reference" {
    call "pay" { args = { by = { card = "4", cvc = null } } }
    reply { text = "Done." }
  }
  script "a_required_field" {
    fails = ["valid_args"]
    call "pay" { args = { by = { card = null, cvc = null } } }
    reply { text = "Done." }
  }
}

scenario "a_recursive_union" {
  for_each = { shallow = { depth = 4, fails = [] }, exponential = { depth = 40, fails = ["valid_args"] } }
  user     = "Go."
  tool "filter" {
    schema = {
      type       = "object"
      properties = { of = { anyOf = [for op in ["not", "maybe"] : { "$ref" = "#", description = op }] } }
    }
    mock { returns = "ok" }
  }
  script "nests" {
    fails = each.value.fails
    call "filter" { args = "${join("", [for i in range(each.value.depth) : "{\"of\":"])}{}${join("", [for i in range(each.value.depth) : "}"])}" }
    reply { text = "Done." }
  }
}

scenario "a_made_up_key_in_the_state" {
  user  = "Go."
  state = { account = "main", balances = { main = 5 } }
  tool "select" {
    param "account" {}
    mock {
      set     = { account = args.account }
      returns = "ok"
    }
  }
  tool "balance" {
    mock { returns = state.balances[state.account] }
  }
  check "not_found" { assert = "tools.balance[0].result.error == 'not_found'" }
  script "reference" {
    call "select" { args = { account = "secret" } }
    call "balance" {}
    reply { text = "There is none." }
  }
}

scenario "strict_nulls_behind_any_reference" {
  user = "Go."
  tool "ship" {
    strict = true
    schema = {
      type = "object"
      properties = {
        from = { anyOf = [{ type = "object", properties = { zip = { type = "string" } } }, { type = "null" }] }
        to   = { "$ref" = "#/properties/from/anyOf/0" }
        via  = { "$ref" = "#/$defs/hub~1depot" }
      }
      "$defs" = { "hub/depot" = { type = "object", properties = { zip = { type = "string" } } } }
    }
    mock { returns = "ok" }
  }
  check "absent" { assert = "!has(tools.ship[0].args.to.zip) && !has(tools.ship[0].args.via.zip)" }
  script "reference" {
    call "ship" { args = { from = null, to = { zip = null }, via = { zip = null } } }
    reply { text = "Done." }
  }
  script "wrong_type" {
    fails = ["valid_args"]
    call "ship" { args = { from = null, to = { zip = 7 }, via = { zip = null } } }
    reply { text = "Done." }
  }
}
