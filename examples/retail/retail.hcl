# A shop's help desk that plays the retail domain of tau2-bench. The files in
# data/ are made up; docs/retail.md says how to put the benchmark's in their place.

locals {
  # The benchmark may leave out an optional field, or set it to null.
  tasks = {
    for task in jsondecode(file("data/tasks.json")) : task.id => {
      wants    = task.user_scenario.instructions.reason_for_call
      knows    = try(coalesce(task.user_scenario.instructions.known_info), "Only what is written here.")
      lacks    = try(coalesce(task.user_scenario.instructions.unknown_info), "Whatever is not written here.")
      conduct  = try(coalesce(task.user_scenario.instructions.task_instructions), "")
      persona  = try(coalesce(task.user_scenario.persona), "")
      actions  = try(coalesce(task.evaluation_criteria.actions), [])
      to_tell  = try(coalesce(task.evaluation_criteria.communicate_info), [])
      to_judge = try(coalesce(task.evaluation_criteria.nl_assertions), [])
      reply    = try(task.reference_reply, null)
    }
  }
}

scenario "task" {
  description   = "Serve one customer by the policy, and leave the database as it should be."
  extends       = base.shop
  for_each      = local.tasks
  max_turns     = 100
  same_state_as = "reference"

  simulated_user {
    instructions = <<-TEXT
      You are a customer, in a chat with a shop's help desk. ${each.value.persona}
      What you know: ${each.value.knows}
      What you do not know: ${each.value.lacks}
      What you want: ${each.value.wants}
      How you go about it: ${each.value.conduct}
      Give details as you are asked for them. You are done once all your requests are settled, or you are handed over to a person.
    TEXT
  }

  # An amount counts with either sign, since a refund is often written as a negative difference.
  # Other values count with any spacing and ending, so that "20-hour" tells "20 hours".
  check "told" {
    assert  = <<-CEL
      each.value.to_tell.all(value, value.matches(r'^[\d.]+$')
        ? said.mentions(value) || said.mentions('-' + value)
        : cel.bind(words, regex.extractAll(regex.replace(value, 's$', ''), r'\pL+|\d+'),
            said.matches(r'(?i)\b' + words.join(r'\W*') + r'(\D|$)')))
    CEL
    message = "The customer must be told each of the task's values."
  }
  check "assertions" { judge = each.value.to_judge }

  script "reference" {
    dynamic "call" {
      for_each = each.value.actions
      labels   = [call.value.name]
      content { args = call.value.arguments }
    }
    reply { text = coalesce(each.value.reply, join("; ", concat(["Done"], each.value.to_tell))) }
  }
}

# What several tools tell the model, and the refusals that they share.
locals {
  a_user_id   = "The customer's id, like ada_king_1234."
  an_order_id = "The order's id, with its leading #, like #W1234567."
  a_method_id = "The id of one of the customer's payment methods, like gift_card_1234567."
  ask_first   = "Tell the customer the details, and call this only after a clear yes."
  swap_lists = {
    item_ids     = "The ids of the order's items. Give an id twice for two of that item."
    new_item_ids = "The id of the variant that replaces each item, in the same order."
  }
  address_fields = {
    address1 = "The number and street."
    address2 = "The apartment or suite, or an empty string."
    city     = "The city."
    state    = "The state's two letters, like TX."
    country  = "The country, like USA."
    zip      = "The ZIP code."
  }

  lacks_items    = "args.item_ids.exists(id, size(args.item_ids.filter(i, i == id)) > size(local.order.items.filter(i, i.item_id == id)))"
  lacks_variants = "size(args.item_ids) != size(args.new_item_ids) || local.new.exists(item, item == null || !item.available)"
  lacks_funds    = "local.method.source == 'gift_card' && local.method.balance < local.charge"
}

base "shop" {
  system = file("data/policy.md")
  state  = jsondecode(file("data/db.json"))

  # Looking things up. An id that is not in the state answers not_found by itself.

  tool "find_user_id_by_email" {
    description = "The id of the customer who has this email address."
    param "email" {}
    mock { returns = [for id, user in state.users : id if lower(user.email) == lower(args.email)][0] }
  }

  tool "find_user_id_by_name_zip" {
    description = "The id of the customer who has this name and ZIP code. It is the fallback for when an email address is unknown or finds nobody."
    param "first_name" {}
    param "last_name" {}
    param "zip" {}
    mock {
      returns = [
        for id, user in state.users : id if user.address.zip == args.zip
        && lower(user.name.first_name) == lower(args.first_name)
        && lower(user.name.last_name) == lower(args.last_name)
      ][0]
    }
  }

  tool "get_user_details" {
    description = "A customer's profile, with their payment methods and the ids of their orders."
    param "user_id" { description = local.a_user_id }
    mock { returns = state.users[args.user_id] }
  }

  tool "get_order_details" {
    description = "An order, with its status, items, shipments and payments."
    param "order_id" { description = local.an_order_id }
    mock { returns = state.orders[args.order_id] }
  }

  tool "list_all_product_types" {
    description = "Every product's name and id. A product comes in several variants, which are the items that can be ordered."
    locals { ids = { for product in state.products : product.name => product.product_id } }
    mock { returns = { for name in sort(keys(local.ids)) : name => local.ids[name] } }
  }

  tool "get_product_details" {
    description = "A product with all its variants: their options, prices and availability."
    param "product_id" { description = "A product's id, which is not an item's id." }
    mock { returns = state.products[args.product_id] }
  }

  tool "get_item_details" {
    description = "One variant of a product: its options, price and availability."
    param "item_id" { description = "An item's id, which is not a product's id." }
    mock { returns = merge(values(state.products)[*].variants...)[args.item_id] }
  }

  # Changing a pending order.

  tool "cancel_pending_order" {
    description = "Cancel a pending order and refund it: to a gift card at once, and otherwise within 5 to 7 business days. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    param "reason" { description = "Either \"no longer needed\" or \"ordered by mistake\"." }
    locals {
      order = state.orders[args.order_id]
      # As in the benchmark, every entry of the history is refunded, an earlier refund too.
      refunds = [for entry in local.order.payment_history : merge(entry, { transaction_type = "refund" })]
      balances = {
        for id, method in state.users[local.order.user_id].payment_methods : id => {
          balance = method.balance + sum([for refund in local.refunds : refund.amount if refund.payment_method_id == id])
        } if method.source == "gift_card"
      }
    }
    mock {
      when  = "local.order.status != 'pending'"
      error = "This order cannot be cancelled, since its status is ${local.order.status}."
    }
    mock {
      when  = "!(args.reason in ['no longer needed', 'ordered by mistake'])"
      error = "That reason is not accepted."
    }
    mock {
      update = {
        users = { (local.order.user_id) = { payment_methods = local.balances } }
        orders = { (args.order_id) = {
          status          = "cancelled"
          cancel_reason   = args.reason
          payment_history = concat(local.order.payment_history, local.refunds)
        } }
      }
      returns = new_state.orders[args.order_id]
    }
  }

  tool "modify_pending_order_address" {
    description = "Have a pending order shipped to another address. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    dynamic "param" {
      for_each = local.address_fields
      labels   = [param.key]
      content { description = param.value }
    }
    locals { order = state.orders[args.order_id] }
    mock {
      when  = "!local.order.status.contains('pending')"
      error = "This order cannot be changed, since its status is ${local.order.status}."
    }
    mock {
      update  = { orders = { (args.order_id) = { address = { for field in keys(local.address_fields) : field => args[field] } } } }
      returns = new_state.orders[args.order_id]
    }
  }

  tool "modify_pending_order_payment" {
    description = "Pay for a pending order by another method, and refund the first. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    param "payment_method_id" { description = local.a_method_id }
    locals {
      order   = state.orders[args.order_id]
      paid    = local.order.payment_history[0]
      charge  = local.paid.amount
      methods = state.users[local.order.user_id].payment_methods
      method  = local.methods[args.payment_method_id]
      balances = {
        for id, change in { (args.payment_method_id) = -local.charge, (local.paid.payment_method_id) = local.charge } :
        id => { balance = local.methods[id].balance + change } if local.methods[id].source == "gift_card"
      }
    }
    mock {
      when  = "!local.order.status.contains('pending')"
      error = "This order cannot be changed, since its status is ${local.order.status}."
    }
    mock {
      when  = "local.order.payment_history.map(entry, entry.transaction_type) != ['payment']"
      error = "Only an order with a single payment can be paid by another method."
    }
    mock {
      when  = "args.payment_method_id == local.paid.payment_method_id"
      error = "The order is already paid by that method."
    }
    mock {
      when  = local.lacks_funds
      error = "The gift card's balance is too low."
    }
    mock {
      update = {
        users = { (local.order.user_id) = { payment_methods = local.balances } }
        orders = { (args.order_id) = { payment_history = [
          local.paid,
          merge(local.paid, { payment_method_id = args.payment_method_id }),
          merge(local.paid, { transaction_type = "refund" }),
        ] } }
      }
      returns = new_state.orders[args.order_id]
    }
  }

  tool "modify_pending_order_items" {
    description = "Swap items of a pending order for other variants of the same products. It works once for an order, so collect every swap first. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    dynamic "param" {
      for_each = local.swap_lists
      labels   = [param.key]
      content {
        type        = list(string)
        description = param.value
      }
    }
    param "payment_method_id" { description = "${local.a_method_id} It pays or receives the difference." }
    locals {
      order    = state.orders[args.order_id]
      method   = state.users[local.order.user_id].payment_methods[args.payment_method_id]
      old      = [for id in args.item_ids : [for item in local.order.items : item if item.item_id == id][0]]
      new      = [for i, item in local.old : lookup(state.products[item.product_id].variants, args.new_item_ids[i], null)]
      charge   = sum(local.new[*].price) - sum(local.old[*].price)
      balances = local.method.source == "gift_card" ? { (local.method.id) = { balance = local.method.balance - local.charge } } : {}

      # As in the benchmark, every swapped item gets the price and options of the last new one.
      last = reverse(local.new)[0]
      swaps = [for i, new in local.new : {
        where = { item_id = args.item_ids[i] }
        set   = { item_id = new.item_id, price = local.last.price, options = local.last.options }
      }]
    }
    mock {
      when  = "local.order.status != 'pending'"
      error = "This order's items cannot be changed, since its status is ${local.order.status}."
    }
    mock {
      when  = local.lacks_items
      error = "The order does not hold all of those items."
    }
    mock {
      when  = local.lacks_variants
      error = "Each item needs one new item, which must be an available variant of the same product."
    }
    mock {
      when  = "args.item_ids.exists(i, id, id == args.new_item_ids[i])"
      error = "An item cannot replace itself."
    }
    mock {
      when  = local.lacks_funds
      error = "The gift card's balance is too low."
    }
    mock {
      update = {
        users = { (local.order.user_id) = { payment_methods = local.balances } }
        orders = { (args.order_id) = {
          status = "pending (item modified)"
          items  = amend(local.order.items, local.swaps)
          payment_history = concat(local.order.payment_history, [{
            transaction_type  = local.charge > 0 ? "payment" : "refund"
            amount            = abs(local.charge)
            payment_method_id = args.payment_method_id
          }])
        } }
      }
      returns = new_state.orders[args.order_id]
    }
  }

  # Taking back a delivered order.

  tool "exchange_delivered_order_items" {
    description = "Ask to exchange delivered items for variants of the same products. An order can have one exchange or return, so collect every item first. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    dynamic "param" {
      for_each = local.swap_lists
      labels   = [param.key]
      content {
        type        = list(string)
        description = param.value
      }
    }
    param "payment_method_id" { description = "${local.a_method_id} It pays or receives the difference." }
    locals {
      order  = state.orders[args.order_id]
      method = state.users[local.order.user_id].payment_methods[args.payment_method_id]
      old    = [for id in args.item_ids : [for item in local.order.items : item if item.item_id == id][0]]
      new    = [for i, item in local.old : lookup(state.products[item.product_id].variants, args.new_item_ids[i], null)]
      charge = sum(local.new[*].price) - sum(local.old[*].price)
    }
    mock {
      when  = "local.order.status != 'delivered'"
      error = "Nothing of this order can be exchanged, since its status is ${local.order.status}."
    }
    mock {
      when  = local.lacks_items
      error = "The order does not hold all of those items."
    }
    mock {
      when  = local.lacks_variants
      error = "Each item needs one new item, which must be an available variant of the same product."
    }
    mock {
      when  = local.lacks_funds
      error = "The gift card's balance is too low."
    }
    mock {
      update = { orders = { (args.order_id) = {
        status                     = "exchange requested"
        exchange_items             = sort(args.item_ids)
        exchange_new_items         = sort(args.new_item_ids)
        exchange_payment_method_id = args.payment_method_id
        exchange_price_difference  = local.charge
      } } }
      returns = new_state.orders[args.order_id]
    }
  }

  tool "return_delivered_order_items" {
    description = "Ask to return delivered items. An order can have one return or exchange. The customer then gets an email on how to send them back. ${local.ask_first}"
    param "order_id" { description = local.an_order_id }
    param "item_ids" {
      type        = list(string)
      description = local.swap_lists.item_ids
    }
    param "payment_method_id" { description = "${local.a_method_id} It receives the refund." }
    locals {
      order  = state.orders[args.order_id]
      method = state.users[local.order.user_id].payment_methods[args.payment_method_id]
    }
    mock {
      when  = "local.order.status != 'delivered'"
      error = "Nothing of this order can be returned, since its status is ${local.order.status}."
    }
    mock {
      when  = "local.method.source != 'gift_card' && args.payment_method_id != local.order.payment_history[0].payment_method_id"
      error = "A refund goes to the method that paid, or to a gift card."
    }
    mock {
      when  = local.lacks_items
      error = "The order does not hold all of those items."
    }
    mock {
      update = { orders = { (args.order_id) = {
        status                   = "return requested"
        return_items             = sort(args.item_ids)
        return_payment_method_id = args.payment_method_id
      } } }
      returns = new_state.orders[args.order_id]
    }
  }

  # The rest.

  tool "modify_user_address" {
    description = "Change a customer's default address. ${local.ask_first}"
    param "user_id" { description = local.a_user_id }
    dynamic "param" {
      for_each = local.address_fields
      labels   = [param.key]
      content { description = param.value }
    }
    locals { user = state.users[args.user_id] } # without this look-up, update would add a customer
    mock {
      update  = { users = { (local.user.user_id) = { address = { for field in keys(local.address_fields) : field => args[field] } } } }
      returns = new_state.users[args.user_id]
    }
  }

  tool "calculate" {
    description = "Work out some arithmetic, to two decimal places."
    param "expression" { description = "Numbers with + - * / and brackets, like (19.99 - 5) * 2." }
    mock {
      when  = "!args.expression.matches('^[-+*/(). 0-9]*$')"
      error = "Write only numbers, + - * / and brackets."
    }
    mock { returns = round(calculate(args.expression), 2) }
  }

  tool "transfer_to_human_agents" {
    description = "Hand the customer over to a person: only if they ask for one, or if the policy and the tools leave you no way to help."
    param "summary" { description = "What the customer needs." }
    mock { returns = "A person is taking over." }
  }
}
