scenario "sum" {
  user = "What is ${calculate("1 / 0")}?" # error at `calculate`: it divides by zero

  check "of_strings" { assert = "calls.map(c, c.name).sum() > 1" } # error: sum does not apply to list(string)
  check "as_a_string" { assert = "calls.map(c, c.turn).sum() == '1'" } # error: does not apply to (int, string)
}
