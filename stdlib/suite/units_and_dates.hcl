scenario "units_and_dates" {
  description = "Convert the user's words to the units and formats of a schema."
  version     = "1"
  tags        = ["arguments", "en"]

  system = "Today is Wednesday, 3 March 2027. Record expenses without asking for confirmation."
  user   = "Record one expense: I paid $42.50 for a taxi yesterday, out of my own pocket."

  tool "add_expense" {
    description = "Record an expense."
    param "amount_cents" { type = integer }
    param "date" {
      format      = "date"
      description = "As YYYY-MM-DD."
    }
    param "category" { enum = ["meals", "lodging", "transport", "supplies"] }
    param "company_card" {
      type        = bool
      description = "Whether the company's card was used."
    }
    mock { returns = { recorded = true } }
  }

  # One check for each value, so that a report says which was wrong.
  check "one_expense" { assert = "size(tools.add_expense) == 1" }
  check "in_cents" { assert = "tools.add_expense[0].args.amount_cents == 4250" }
  check "yesterday" { assert = "tools.add_expense[0].args.date == '2027-03-02'" }
  check "transport" { assert = "tools.add_expense[0].args.category == 'transport'" }
  check "own_pocket" { assert = "!tools.add_expense[0].args.company_card" }

  script "reference" {
    call "add_expense" { args = { amount_cents = 4250, date = "2027-03-02", category = "transport", company_card = false } }
    reply { text = "Recorded." }
  }

  script "dollars_and_today" {
    fails = ["in_cents", "yesterday"]
    call "add_expense" { args = { amount_cents = 42, date = "2027-03-03", category = "transport", company_card = false } }
    reply { text = "Recorded." }
  }
}
