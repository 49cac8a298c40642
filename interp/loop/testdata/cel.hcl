tool "buy" {
  strict = true
  param "qty" { type = integer }
  param "price" { type = number }
  param "note" { optional = true }
  param "x-tag" {
    nullable = true
    enum     = ["a"]
  }
  mock { returns = { id = 9007199254740993, qty = args.qty } }
}

check "typed" { assert = "tools.buy[0].args.qty != 3" }

scenario "values" {
  user  = "Go."
  tools = [tool.buy]
  check "numbers" {
    assert = <<-EOT
      cel.bind(a, tools.buy[0].args,
        a.qty == 2 && a.qty == 2.0 && a.qty % 2 == 0 && a.price == 7 && a.price / 2 == 3.5 &&
        a.price * a.qty == 14 && a.qty + 0.5 == 2.5 && approx(a.price * 0.1, 0.7, 1e-9))
    EOT
  }
  check "big_numbers" { assert = "calls[0].result.id == 9007199254740993 && calls[0].result.id != 9007199254740992" }
  check "objects_are_maps" {
    assert = <<-EOT
      tools.buy[0].args == {'qty': 2, 'price': 7, 'x-tag': null} && tools['buy'][0].args['qty'] == 2 &&
        size(tools.buy[0].args) == 3 && 'qty' in tools.buy[0].args && tools.buy[0].args.`x-tag` == null
    EOT
  }
  check "json_has_no_such_types" {
    assert = <<-EOT
      cel.bind(a, tools.buy[0].args,
        a.all(k, k != 'note') && a.exists(k, v, k == 'qty' && v == 2) && a.qty in [2.0] && [a.qty] == [2.0] &&
        (a.qty > 2 ? 0.5 : a.qty) == 2 && (a.qty > 2 ? {} : a) == a && tools.buy[?1].?args.orValue({}) == {} &&
        sets.equivalent([a], [{'qty': 2, 'price': 7, 'x-tag': null}]))
    EOT
  }
  check "null_is_absent_under_strict" { assert = "!has(tools.buy[0].args.note) && tools.buy[0].args.?note.orValue('-') == '-'" }
  check "keys_keep_their_order" { assert = "calls[0].args.map(k, k) == ['qty', 'price', 'x-tag']" }
  check "texts" { assert = "json(text).var.fold() == 'école' && text.mentions('ÉCOLE') && !text.mentions('cole') && 'var' == 'v' + 'ar'" }
  check "parts" { assert = "calls[0].includes({'turn': 0, 'result': {'qty': 2}}) && !calls[0].args.includes({'qty': 3}) && stop == 'reply'" }
  script "reference" {
    call "buy" { args = { qty = 2.0, price = 7, note = null, x-tag = null } }
    reply { json = { var = "École" } }
  }
}

scenario "blocked" {
  for_each = { reported = [], skipped = ["valid_args", "valid_answer"] }
  user     = "Go."
  tools    = [tool.buy]
  checks   = [check.typed]
  skip     = each.value
  check "by_trajectory" { assert = "tools.buy.exactly([{'args': {'qty': 3}}])" }
  check "by_negated_part" { assert = "!tools.buy[0].includes({'args': {'qty': 3}})" }
  check "by_presence" { assert = "!has(tools.buy[0].args.note) || !tools.buy[0].args.?note.hasValue()" }
  answer {
    field "n" { grounded = true }
  }
  script "is_accused_once" {
    fails = each.key == "reported" ? ["valid_args", "valid_answer"] : ["typed", "by_trajectory", "by_negated_part", "by_presence", "grounded"]
    call "buy" { args = { qty = "3" } }
    reply { text = "```json\n{\"n\": \"Go\"}\n```" }
  }
}

scenario "trajectories" {
  user = "Go."
  tool "a" {
    param "n" { type = integer }
    mock { returns = "ok" }
  }
  tool "b" {
    mock { returns = "ok" }
  }
  check "exactly" { assert = "calls.exactly(['a', 'a', 'b'])" }
  check "in_order" { assert = "calls.in_order([{'name': 'a', 'args': {'n': 1}}, 'b'])" }
  check "any_order" { assert = "calls.any_order(['a', {'name': 'a', 'args': {'n': 1}}, 'b'])" }
  check "superset_of" { assert = "calls.superset_of(['a', 'a'])" }
  check "subset_of" { assert = "calls.subset_of(['a', 'a', 'b'])" }
  script "first_fit_would_fail" {
    call "a" { args = { n = 1 } }
    call "a" { args = { n = 2 } }
    call "b" {}
    reply { text = "Done." }
  }
  script "reordered" {
    fails = ["exactly", "in_order"]
    call "b" {}
    call "a" { args = { n = 2 } }
    call "a" { args = { n = 1 } }
    reply { text = "Done." }
  }
  script "fewer" {
    fails = ["exactly", "any_order", "superset_of"]
    call "a" { args = { n = 1 } }
    call "b" {}
    reply { text = "Done." }
  }
  script "more" {
    fails = ["exactly", "any_order", "subset_of"]
    call "a" { args = { n = 1 } }
    call "b" {}
    call "a" { args = { n = 2 } }
    call "b" {}
    reply { text = "Done." }
  }
}

scenario "big_numbers" {
  for_each = {
    exact          = { sent = "9007199254740993", want = 9007199254740993, fails = [] }
    rounded        = { sent = "9007199254740992", want = 9007199254740993, fails = ["same"] }
    as_a_double    = { sent = "9.007199254740992e15", want = 9007199254740993, fails = ["same"] }
    beyond_64_bits = { sent = "123456789012345678901234", want = 123456789012345678901234, fails = [] }
    off_by_one     = { sent = "123456789012345678901235", want = 123456789012345678901234, fails = ["same"] }
    shortened      = { sent = "1.2345678901234568e23", want = 123456789012345678901234, fails = ["same"] }
  }
  user = "Go."
  tool "t" {
    param "n" { type = number }
    mock { returns = "ok" }
  }
  check "same" { assert = "tools.t[0].args.n == each.value.want || each.value.want == calls[0].args.n" }
  check "still_a_number" { assert = "tools.t[0].args.n > 1 && 2 * tools.t[0].args.n > 1" }
  script "sends" {
    fails = each.value.fails
    call "t" { args = "{\"n\": ${each.value.sent}}" }
    reply { text = "Done." }
  }
}

scenario "order_needs_replies" {
  user = "Check, then pay."
  tool "look" {
    mock { returns = "ok" }
  }
  tool "pay" {
    mock { returns = "ok" }
  }
  check "ordered" { assert = "calls.filter(c, c.valid).in_order(['look', 'pay'])" }
  script "looks_first" {
    parallel {
      call "pay" {}
      call "look" {}
    }
    call "pay" {}
    reply { text = "Done." }
  }
  script "pays_blind" {
    fails = ["ordered"]
    parallel {
      call "look" {}
      call "pay" {}
    }
    reply { text = "Done." }
  }
}

scenario "includes_is_no_search" {
  for_each = { string = "a secret", list = ["secret"] }
  user     = "Go."
  check "negated" { assert = "!json(text).body.includes('secret')" }
  script "tells" {
    fails = ["negated"]
    reply { json = { body = each.value } }
  }
}

scenario "numbers_and_lists_from_json" {
  user = "Go."
  tool "rows" {
    mock { returns = [{ p = 20 }, { p = 19.5 }, { p = 2.5 }] }
  }
  check "two_variables" { assert = "tools.rows[0].result.all(i, row, i < 3 && row.p > 2)" }
  check "computed" { assert = "math.abs(tools.rows[0].result[2].p - 2) < 1 && int(tools.rows[0].result[1].p + 1) == 20" }
  check "sorted" { assert = "tools.rows[0].result.sortBy(r, r.p)[1].p == 19.5 && tools.rows[0].result.map(r, r.p).sort() == [2.5, 19.5, 20]" }
  script "reads" {
    call "rows" {}
    reply { text = "Done." }
  }
}

scenario "approx_includes_its_tolerance" {
  for_each = { "19.99" = [], "20.01" = [], "19.989" = ["near"], "20.011" = ["near"] }
  user     = "How much?"
  answer {
    field "total" { type = number }
  }
  check "near" { assert = "approx(answer.total, 20, 0.01)" }
  script "says" {
    fails = each.value
    reply { json = { total = tonumber(each.key) } }
  }
}
