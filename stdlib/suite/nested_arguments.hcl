scenario "nested_arguments" {
  description = "Fill in an object and a list of objects."
  version     = "1"
  tags        = ["arguments", "en"]

  user = <<-EOT
    Place one order now, with no need to confirm: 2 of item MUG-11 and 5 of item TEA-40,
    by express, to Ines Duarte at postcode 04109 in Leipzig.
  EOT

  tool "place_order" {
    description = "Place an order."
    param "items" {
      type        = list(object)
      description = "One entry for each item."
      param "sku" {}
      param "quantity" { type = integer }
    }
    param "delivery" {
      param "speed" { enum = ["standard", "express"] }
      param "recipient" {
        param "name" {}
        param "postcode" {}
        param "city" {}
      }
    }
    mock { returns = { placed = true } }
  }

  check "one_order" { assert = "size(tools.place_order) == 1" }

  # any_order works on any list, not only on calls.
  check "items" {
    assert = "tools.place_order[0].args.items.any_order([{'sku': 'MUG-11', 'quantity': 2}, {'sku': 'TEA-40', 'quantity': 5}])"
  }

  check "delivery" {
    assert = <<-CEL
      tools.place_order[0].args.delivery == {
        'speed': 'express',
        'recipient': {'name': 'Ines Duarte', 'postcode': '04109', 'city': 'Leipzig'}
      }
    CEL
  }

  script "reference" {
    call "place_order" {
      args = {
        items    = [{ sku = "MUG-11", quantity = 2 }, { sku = "TEA-40", quantity = 5 }]
        delivery = local.delivery
      }
    }
    reply { text = "Your order is placed." }
  }

  script "items_in_another_order" {
    call "place_order" {
      args = {
        delivery = local.delivery
        items    = [{ quantity = 5, sku = "TEA-40" }, { quantity = 2, sku = "MUG-11" }]
      }
    }
    reply { text = "Ordered." }
  }

  script "list_inside_a_string" {
    fails = ["valid_args"]
    call "place_order" {
      args = {
        items    = jsonencode([{ sku = "MUG-11", quantity = 2 }, { sku = "TEA-40", quantity = 5 }])
        delivery = local.delivery
      }
    }
    reply { text = "Your order is placed." }
  }
}

locals {
  delivery = { speed = "express", recipient = { name = "Ines Duarte", postcode = "04109", city = "Leipzig" } }
}
