# Two cases with one prompt: a model that always orders, or never does, fails one of them.
scenario "conditional_action" {
  description = "Act, or do not, according to a result."
  version     = "1"
  tags        = ["chains", "en"]

  for_each = {
    low    = { stock = 8, orders = [{ sku = "INK-7", units = 12 }] }
    enough = { stock = 23, orders = [] }
  }

  user  = <<-EOT
    Check the stock of item INK-7. If it is below 20 units, place one order for just enough
    to reach 20, without asking me. Otherwise order nothing. Then tell me, in digits, the
    stock that you found.
  EOT
  state = { orders = [] }

  tool "get_stock" {
    description = "The units in stock of one item."
    param "sku" {}
    mock { returns = { "INK-7" = { units = each.value.stock } }[args.sku] }
  }

  tool "order_stock" {
    description = "Order more units of an item."
    param "sku" {}
    param "units" { type = integer }
    mock {
      set     = { orders = concat(state.orders, [args]) }
      returns = { ordered = true }
    }
  }

  check "looks_before_ordering" { assert = "tools.order_stock.all(c, c.turn > tools.get_stock[0].turn)" }
  check "orders_what_is_needed" { assert = "state.orders == each.value.orders" }
  check "reports_the_stock" { assert = "text.mentions(each.value.stock) && grounded(each.value.stock)" }

  script "reference" {
    cases = ["low"]
    call "get_stock" { args = { sku = "INK-7" } }
    call "order_stock" { args = { sku = "INK-7", units = 12 } }
    reply { text = "There were 8, so I ordered 12." }
  }

  script "reference" {
    cases = ["enough"]
    call "get_stock" { args = { sku = "INK-7" } }
    reply { text = "There are 23, so I ordered none." }
  }

  script "orders_regardless" {
    fails = ["orders_what_is_needed"]
    call "get_stock" { args = { sku = "INK-7" } }
    call "order_stock" { args = { sku = "INK-7", units = 20 } }
    reply { text = "There were ${each.value.stock}, and I ordered 20." }
  }
}
