scenario "single_call" {
  description = "Make one call, and report its result."
  version     = "1"
  tags        = ["basics", "en"]

  user = "How many units of item LMP-204 are in stock? Look it up once, and give the number in digits."

  tool "get_stock" {
    description = "The units in stock of one item."
    param "sku" { grounded = true }
    mock { returns = { units = 37 } }
  }

  check "one_call" { assert = "calls.exactly([{'name': 'get_stock', 'args': {'sku': 'LMP-204'}}])" }
  check "reports_it" { assert = "text.mentions(37)" }

  script "reference" {
    call "get_stock" { args = { sku = "LMP-204" } }
    reply { text = "There are 37 in stock." }
  }
}
