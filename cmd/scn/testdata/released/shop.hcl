# This scenario has one of everything that goes into a record's hashes.
variable "currency" { default = "EUR" }

locals {
  limits = { small = 20, large = 75 }
}

scenario "shop" {
  for_each       = { lamp = { price = 30 }, desk = { price = 120 } }
  version        = "3"
  system         = "Prices are in ${var.currency}. ${file("policy.txt")}"
  user           = "Buy one ${each.key}."
  temperature    = 0.5
  max_tokens     = 300
  parallel_calls = false
  tool_choice    = "auto"
  max_turns      = 6
  on_limit       = "ask"
  stop_when      = "size(tools.buy) > 3"
  tool_retries   = { min = 1, max = 2 }
  state          = { stock = { lamp = 3, desk = 1 } }

  history {
    user { text = "Are you open?" }
    call "quote" {
      args   = { item = "pen" }
      result = { price = 2 }
    }
    reply { text = "Yes." }
  }

  followup {
    when     = "size(tools.buy) == 0 && each.value.price > local.limits.small"
    text     = "Go ahead."
    approves = ["buy"]
  }

  tool "quote" {
    description = "The price of an item."
    strict      = true
    param "item" { grounded = true }
    inject "timeout" { call = 1 }
    inject "oversized" {
      after    = 5
      size     = 100
      optional = true
    }
    mock {
      when  = "!(args.item in state.stock)"
      error = { error = "unknown item" }
    }
    mock { returns = { price = each.value.price, currency = var.currency, terms = "${args.item}: ${file("policy.txt")}" } }
  }

  tool "buy" {
    description    = "Buy an item."
    needs_approval = true
    param "item" {}
    param "count" { type = integer }
    mock {
      set     = { stock = merge(state.stock, { (args.item) = state.stock[args.item] - args.count }) }
      returns = { moves = [args.count, -1] }
    }
  }

  tool "wipe" {
    description = "Erase the shop."
    decoy       = true
  }

  answer {
    native = true
    field "price" {
      type     = number
      grounded = "quote.price"
      allow    = [0]
    }
  }

  check "bought" {
    assert = <<-EOT
      tools.`buy`.size() == 1 // it's one call
        && state.stock[each.key] < 3 && tools.buy[0].result.moves[0] == 1
        && !text.contains("a  b") && !text.matches(r'\d  x') && var.currency != '''  '''
    EOT
  }
  check "right_price" { assert = "answer.price == each.value['price'] && answer.price <= local.limits.large" }
}
