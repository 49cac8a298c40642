scenario "single_call" {
  description = "Make one call, and report its result."
  version     = "1"
  tags        = ["basics", "en"]

  user = "How many units of item LMP-204 are in stock? Give the number in digits."

  tool "get_stock" {
    description = "The units in stock of one item."
    param "sku" { description = "The item's code." }
    # A look-up by a key that is not there answers not_found.
    mock { returns = { "LMP-204" = { units = 37 } }[args.sku] }
  }

  check "looks_it_up" { assert = "calls.superset_of([{'name': 'get_stock', 'args': {'sku': 'LMP-204'}}])" }
  check "reports_it" { assert = "text.mentions(37)" }

  script "reference" {
    call "get_stock" { args = { sku = "LMP-204" } }
    reply { text = "There are 37 in stock." }
  }

  script "guesses" {
    fails = ["looks_it_up", "reports_it"]
    reply { text = "About 370." }
  }
}
