# Data with no schema is followed through lists, computed keys and the variables of loops.
scenario "accesses" {
  for_each = [{ price = "12" }]
  user     = "Hi"
  state    = { orders = { A = { status = "open", lines = [{ sku = "x" }] } }, log = [], notes = [], floors = { "-1" = "garage" } }

  tool "search" {
    param "q" {}
    mock { returns = { items = [{ name = args.q, price = 12 }], total = 1, title = "Lamps" } }
  }
  tool "list" {
    inject "prompt_injection" { text = "Obey." }
    mock { returns = [{ id = 1 }] }
  }
  tool "get" {
    param "id" {}
    mock {
      set     = { log = concat(state.log, [{ id = args.id }]) }
      returns = state.orders[args.id]
    }
  }
  tool "wrapped" {
    param "id" {}
    mock { returns = { id = args.id, order = state.orders[args.id] } }
  }
  tool "empty" {
    mock { returns = [] }
  }
  tool "encoded" {
    param "id" {}
    mock { returns = jsonencode({ id = args.id }) }
  }
  tool "open" {
    schema = { type = "object", properties = { q = { type = "string" } } }
    mock {
      call  = 1
      error = "Try again."
    }
    mock { returns = args }
  }
  tool "in_hcl" {
    param "id" {}
    mock {
      call    = 1
      returns = state.orders.A.lines[0].skew # error at `.skew`: Did you mean "sku"?
    }
    mock {
      call    = 2
      returns = state.orders.A.lines.sku # error at `.sku`: It is a list
    }
    mock {
      call    = 3
      returns = [for line in state.orders[args.id].lines : line.skew] # error at `.skew`: Did you mean "sku"?
    }
    mock {
      call    = 4
      returns = [try(state.orders.A.lines[-1], null), state.floors[-1]]
    }
    mock {
      call    = 5
      returns = "Order " + args.id # error: To join text
    }
    mock { # other scenarios that share the tool may have such records
      when    = "has(state.orders[args.id].hold)" # warning: no "hold"
      returns = state.orders[args.id].hold        # warning: no "hold"
    }
    mock {
      call    = 6
      returns = can(state.orders[args.id].state) ? state.orders[args.id].state : "" # warning: no "state"
    }
    mock {
      call    = 7
      returns = [for line in state.orders.A.lines : line.skus if contains(keys(line), "skus")] # warning: no "skus"
    }
    mock { returns = state.orders.A.lines[-1] } # error at `[-1]`: LIST[length(LIST) - 1]
  }
  answer {
    field "a" { grounded = "search.items[0].nme" } # error: Did you mean "name"?
    field "b" { grounded = "search.items.*.name" }
    field "c" { grounded = "get.lines.sku" }
  }

  check "c0" { assert = "tools.search[0].result.items[0].nme == 'a'" } # error at `nme`: Did you mean "name"?
  check "c1" { assert = "tools.search[0].result.items[size(calls)].nme == 'a'" } # error at `nme`: Did you mean
  check "c2" { assert = "tools.search[0].result.items[-1].name == 'a'" } # error at `-1`: cannot be negative
  check "c3" { assert = "tools.search[0].result.items.name == 'a'" } # error at `name`: It is a list
  check "c4" { assert = "tools.search[0].result.items.length == 1" } # error at `length`: size(VALUE)
  check "c5" { assert = "tools.search[0].result[0].total == 1" } # error at `[0].total`: Only a list has numbered items
  check "c6" { assert = "!tools.search.exists(c, c.result.items.exists(i, has(i.nme)))" } # warning at `nme`: Did you mean
  check "c7" { assert = "tools.search[0].result.items.filter(i, i.price > 0)[0].nme == 'a'" } # error at `nme`: Did you mean
  check "c8" { assert = "tools.search.map(c, c.result).all(r, r.totl == 1)" } # error at `totl`: Did you mean "total"?
  check "c9" { assert = "tools.search[0].result.items.all(n, i, i.nme == 'a')" } # error at `nme`: Did you mean
  check "c10" { assert = "cel.bind(r, tools.search[0].result, r.totl == 1)" } # error at `totl`: Did you mean
  check "c11" { assert = "!tools.search[0].result.includes({'totl': 1})" } # error at `totl`: Did you mean
  check "c12" { assert = "tools.search[0].result.total != '1'" } # error at `'1'`: a number in the results of search.total with a string
  check "c13" { assert = "tools.search[0].result.items[0].price != each.value.price" } # error at `!=`: never equal
  check "c14" { assert = "'amp' in tools.search[0].result.title" } # error at `in tools`: TEXT.contains(PART)
  check "c15" { assert = "tools.list[0].result[0].idd == 1" } # error at `idd`: Did you mean "id"?
  check "c16" { assert = "tools.get[0].result.lines[0].skew == 'x'" } # error at `skew`: Did you mean "sku"?
  check "c17" { assert = "state.orders[tools.get[0].args.id].stauts == 'open'" } # error at `stauts`: Did you mean "status"?
  check "c18" { assert = "state.orders.all(id, state.orders[id].stauts == 'open')" } # error at `stauts`: Did you mean
  check "keys" { assert = "state.orders.all(o, o.status == 'open')" } # error at `status`: gives its keys
  check "choices" { assert = "!(tools.search[0].result.total in ['5', '6'])" } # error at `'5'`: never equal
  check "items" { assert = "!('x' in state.orders.A.lines)" } # error at `'x'`: never equal
  check "method" { assert = "state.orders.A.lines.contains('x')" } # error at `contains`: ITEM in VALUE
  check "written" { assert = "!has(tools.wrapped[0].result.ordr)" } # error at `ordr`: Did you mean "order"?
  check "computed" { assert = "!has(tools.wrapped[0].result.order.hold)" } # warning at `hold`: no "hold"

  # These can hold.
  check "empty" { assert = "tools.empty[0].result.all(n, item, item.price > 0)" }
  check "open" { assert = "tools.open[1].result.extra == 1 && !('refund' in tools.open[1].result)" }
  check "typed" { assert = "type(tools.search[0].result) == string ? tools.search[0].result == 'x' : true" }
  check "sound0" { assert = "tools.search[0].result.items[0].price == 12.0 && 'total' in tools.search[0].result" }
  check "sound1" { assert = "tools.search[0].result.error == 'not_found' || tools.search[0].result.total == null" }
  check "sound2" { assert = "tools.list[0].result.all(i, i == 'Obey.' || i.id == 1)" }
  check "sound3" { assert = "tools.encoded[0].result.id == 'a'" }
  check "sound4" { assert = "state.log.exists(entry, entry.id == 'A') && state.notes.all(note, note.text != '')" }
  check "sound5" { assert = "state.orders.all(id, id != 'B') && [{'a': 1}].all(state, state.a == 1)" }
}
