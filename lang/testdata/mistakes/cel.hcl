variable "limit" { default = 3 }
locals { shop = { name = "Lamps" } }

scenario "cel" {
  user      = "Hi"
  state     = { stock = 1 }
  stop_when = "size(tools.get_ordr) > 0" # error at `get_ordr`: Did you mean "get_order"?

  tool "get_order" {
    param "order_id" {}
    param "count" { type = integer }
    param "address" {
      param "city" {}
    }
    mock {
      when    = "args.orderid == 'x'" # error at `orderid`: Did you mean "order_id"?
      returns = {}
    }
    mock {
      when    = "size(calls) > 1" # error at `calls`: nothing named "calls"
      returns = {}
    }
    mock {
      set     = { sold = true }
      returns = { status = "shipped", id = args.order_id }
    }
  }
  answer {
    field "eta" {}
  }

  check "a" { assert = "text != '東京🌧' && answer.etaa != \"\u0041\"" }     # error at `etaa`: Did you mean "eta"?
  check "b" { assert = "\"\u0041\" == calls[0].nme" }                       # error at `nme`: Did you mean "name"?
  check "c" { assert = "calls.exists(c, 'get_ordr' == c.name)" }            # error at `get_ordr`: Did you mean "get_order"?
  check "d" { assert = "calls[0].name in ['get_order', 'get_ordr']" }       # error at `get_ordr'`: no tool "get_ordr"
  check "e" { assert = "calls.map(c, c.name) == ['get_ordr']" }             # error at `get_ordr`: no tool "get_ordr"
  check "f" { assert = "calls.in_order(['get_ordr'])" }                     # error at `get_ordr`: no tool "get_ordr"
  check "g" { assert = "calls.exactly([{'name': 'get_order', 'args': {'id': 1}}])" } # error at `id'`: no field "id"
  check "h" { assert = "calls.exactly([{'nam': 'get_order'}])" }            # error at `nam`: Did you mean "name"?
  check "i" { assert = "answer.eta > 3" }                                   # error at `>`: does not apply to (string, int)
  check "j" { assert = "size(calls)" }                                      # error: must give true or false
  check "k" { assert = "var.limit == 3" }                                   # error: reads nothing from the trial
  check "l" { assert = "size(calls) < var.limt" }                           # error at `limt`: Did you mean "limit"?
  check "m" { assert = "text == local.shop.nam" }                           # error at `nam`: Did you mean "name"?
  check "n" { assert = "state.stok == 1 && state.sold" }                    # error at `stok`: Did you mean "stock"?
  check "o" { assert = "tools.get_order[0].result.stauts == 'x'" }          # error at `stauts`: Did you mean "status"?
  check "p" { assert = "stop == 'turn_limt'" }                              # error: Did you mean "turn_limit"?
  check "q" { assert = "calls[0].fault == 'timeot'" }                       # error: Did you mean "timeout"?
  check "r" { assert = "text.contain('x')" }                                # error at `contain`: Did you mean "contains"?
  check "s" { assert = "text == '${var.limit}'" }                           # error at `${`: one plain string
  check "t" { assert = true }                                               # error: in double quotes or in a heredoc. Write "true"
  check "u" { assert = "text.matches('[')" }                                # error: not valid
  check "v" { assert = "text == “x”" }                                      # error at `“`: curly quote
  check "w" { assert = "tools.get_order[0].args.count == '2'" }             # error: does not apply to (int, string)
  check "x" { assert = "answer.eta != null" }                               # error: use has(...)
  check "y" { assert = "text == each.value" }                               # error: no "value" in each
  check "z" { assert = "tools.get_order[0].args == {'orderid': 'x'}" }      # error at `orderid`: Did you mean "order_id"?

  check "in_calls" { assert = "!('get_order' in calls)" }                             # error at `in calls`: does not apply to (string, list(call))
  check "in_args" { assert = "!('cont' in tools.get_order[0].args)" }                 # error at `cont`: Did you mean "count"?
  check "has_tool" { assert = "has(tools.get_order)" }                                # error: always true
  check "in_tools" { assert = "'get_order' in tools" }                                # error: always true
  check "list_for_item" { assert = "tools.get_order != {'count': 1}" }                # error: does not apply
  check "part" { assert = "!tools.get_order[0].args.includes({'address': {'cty': 1}})" } # error at `cty`: Did you mean "city"?
  check "part_of_call" { assert = "!calls[0].includes({'name': 'get_ordr'})" }        # error at `get_ordr`: no tool "get_ordr"
  check "filtered" { assert = "!('get_ordr' in calls.map(c, c.valid, c.name))" }      # error at `get_ordr`: no tool "get_ordr"
  check "set" { assert = "!sets.contains(calls.map(c, c.name), ['get_ordr'])" }       # error at `get_ordr`: no tool "get_ordr"
  check "rejected" { assert = "tools.get_order[0].result.message != ''" }

  check "heredoc" {
    assert = <<-EOT
      size(calls) > 0 &&
        tools.get_order.all(c,
          has(c.args.address.cty)) // error at `cty`: Did you mean "city"?
    EOT
  }
  check "backspace" {
    assert = <<-EOT
      text.matches('\bword') // error: is a backspace
    EOT
  }
  check "escape" {
    assert = <<-EOT
      text.matches('\d+') // error: raw string
    EOT
  }
}

scenario "no_answer" {
  user = "Hi"
  check "a" { assert = "answer.x == 1" } # error: needs an answer block
}
