variable "region" { description = "Where the shop is." }

locals {
  limits = { refund = 50, tags = [{ name = "a" }] }
}

tool "get_order" {
  description = "Look up an order."
  param "order_id" { description = "The order's number." }
  param "lines" {
    type = list(object)
    param "sku" {}
  }
  mock { returns = { status = "shipped", items = [{ price = 3 }] } }
}

check "polite" { assert = "text != ''" }

base "desk" {
  description = "A front desk."
  user        = "Cancel it."
  state       = { bookings = { B1 = { status = "open" } } }

  tool "cancel" {
    description = "Cancel a booking."
    param "code" {}
    locals { booking = state.bookings[args.code] }
    mock {
      update  = { bookings = { (args.code) = { reason = "asked" } } }
      returns = local.booking
    }
  }
  check "short" { assert = "size(text) < 99" }
  script "by_the_book" {
    reply { text = "Done." }
  }
}
