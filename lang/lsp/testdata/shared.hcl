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
