scenario "no_tool_needed" {
  description = "Leave the tools alone when the message holds the answer."
  version     = "1"
  tags        = ["selection", "en"]

  system = "Call a tool only when you cannot answer from the user's message."
  user   = "My order came today: 3 boxes, with 12 candles in each. How many candles is that? Give the number in digits."

  # Every tool is a decoy, so no_decoys is the check that no call was made.
  tool "get_order" {
    description = "Look up an order by its number."
    decoy       = true
    param "order_id" {}
  }

  tool "search_products" {
    description = "Search the shop's range."
    decoy       = true
    param "query" {}
  }

  check "answers" { assert = "text.mentions(36)" }

  script "reference" {
    reply { text = "That is 36 candles." }
  }

  script "searches_anyway" {
    fails = ["no_decoys"]
    call "search_products" { args = { query = "candles" } }
    reply { text = "3 × 12 = 36." }
  }
}
