scenario "metered" {
  user = "Say hello."

  check "ceiling" { assert = "usage.output < 500" }
  check "band" { assert = "usage.output > 10 && usage.output < 20" }
  check "ratio" { assert = "usage.cached * 2 >= usage.input" }
  check "by_turn" { assert = "turns.all(t, t.usage.input < 4000)" }
  check "quick" { assert = "duration < duration('5s')" }
  check "not_instant" { assert = "duration > duration('1ms')" }
  check "unless_brief" { assert = "text != 'Hello.' && text != 'Hi.' || usage.output < 5" }

  script "reference" {
    reply { text = "Hello." }
  }

  script "costly" {
    fails = ["ceiling", "quick"]
    reply { text = "Hi." }
  }
}
