# No check here can fail, so none may be proved.
scenario "vacuous" {
  user = "Look it up."
  tool "look" {
    param "n" {
      type    = integer
      minimum = 1
    }
    mock { returns = { colour = "red" } }
  }
  answer {
    field "colour" { enum = ["red", "blue"] }
  }

  check "count" { assert = "size(calls) >= 0" }
  check "empty_needle" { assert = "text.contains('')" }
  check "tokens" { assert = "usage.output >= 0" }
  check "time" { assert = "duration >= duration('0s')" }

  # Mutants that break the schemas block these, which is not failing them.
  check "argument_as_its_schema" { assert = "tools.look.all(c, c.args.n >= 1)" }
  check "answer_as_its_schema" { assert = "answer.colour in ['red', 'blue']" }

  script "reference" {
    call "look" { args = { n = 1 } }
    reply { json = { colour = "red" } }
  }
}
