tool "calculate" {
  param "text" {}
  mock {
    set     = { calculated = true }
    returns = round(calculate(args.text), 2)
  }
}

scenario "a_calculation_is_a_source_but_a_restated_number_is_not" {
  for_each = {
    "92 * 2"      = { value = 184, fails = [] }
    "0 - 184"     = { value = -184, fails = [] }
    "10 / 3"      = { value = 3.33, fails = [] }
    "184"         = { value = 184, fails = ["grounded"] }
    " (184.00)"   = { value = 184, fails = ["grounded"] }
    "1.84e2"      = { value = 184, fails = ["grounded"] }
    "-(184)"      = { value = -184, fails = ["grounded"] }
    "184 * 1 + 0" = { value = 184, fails = ["grounded"] }
    "183.999"     = { value = 184, fails = ["grounded"] }
  }
  user  = "A lamp costs 92."
  tools = [tool.calculate]
  answer {
    field "value" {
      type     = number
      grounded = true
    }
  }
  script "claims" {
    fails = each.value.fails
    call "calculate" { args = { text = each.key } }
    reply { json = { value = each.value.value } }
  }
}

scenario "bad_arithmetic_answers_the_model" {
  for_each = ["1 / 0", "two", "", "9 ** 9 ** 9"]
  user     = "Go."
  state    = { calculated = false }
  tools    = [tool.calculate]
  tool "caught" {
    param "text" {}
    mock { returns = try(calculate(args.text), "no idea") }
  }
  check "told" { assert = "calls[0].failed && !calls[0].retryable && calls[0].result.error == 'bad_calculation'" }
  check "unchanged" { assert = "!state.calculated" }
  check "caught" { assert = "!calls[1].failed && calls[1].result == 'no idea'" }
  script "tries" {
    call "calculate" { args = { text = each.value } }
    call "caught" { args = { text = each.value } }
    reply { text = "Done." }
  }
}

scenario "sums" {
  user = "Go."
  tool "pay" {
    param "count" { type = integer }
    param "price" { type = number }
    mock { returns = { old = 1000, new = 1000.01, big = 9223372036854775807, name = "lamp" } }
  }
  check "ints" { assert = "tools.pay.map(c, c.args.count).sum() / 2 == 2" }
  check "decimals" { assert = "tools.pay.map(c, c.args.price).sum() == 1.3" }
  check "products" { assert = "tools.pay.map(c, c.args.price * c.args.count).sum() == 3.7" }
  check "differences" { assert = "tools.pay.map(c, c.result.new - c.result.old).sum() == 0.02" }
  check "mixed" { assert = "[size(calls), 0.5, calls[0].result.old].sum() == 1002.5 && [0.5, 1.5].sum() == size(calls)" }
  check "small" { assert = "[1e-12, 1.0 / 3.0 * double(size(calls))].sum() > 2.0 / 3.0" }
  check "empty" { assert = "calls.filter(c, c.failed).map(c, c.args.price).sum() == 0" }
  check "large" { assert = "string(calls.map(c, c.result.big).sum()) == '18446744073709551614'" }
  check "not_numbers" { assert = "calls.map(c, c.result.name).sum() != 1" }
  script "pays" {
    fails = ["not_numbers"]
    call "pay" { args = { count = 3, price = 1.1 } }
    call "pay" { args = { count = 2, price = 0.2 } }
    reply { text = "Done." }
  }
}
