locals {
  limit  = 5
  closed = "local.order.status != 'open'" # error at `order`: There is no "order" in local
}

scenario "shared_cel" {
  user = "Hi"
  tool "has_it" {
    locals { order = { status = "open" } }
    inject "empty" { when = local.closed }
    inject "timeout" { when = local.order } # error: write "local.order" in quotes
    mock { returns = 1 }
  }
  tool "lacks_it" {
    inject "empty" { when = local.closed }
    mock { returns = 1 }
  }
}

scenario "locals" {
  user  = "Hi"
  state = { orders = { A = { status = "open", total = 5, items = [{ sku = "x" }] }, B = { status = "open", total = 7.5, items = [], gift = true } } }

  tool "declared" {
    description = local.own # error at `.own`: only during a call
    locals {
      own   = 1
      limit = 6         # error: already a local named "limit"
      egg   = local.hen # error: cycle: egg → hen → egg
      hen   = [local.egg]
      early = new_state       # error: only in a mock's returns or error
      whole = keys(local)     # error: name the one that you want
      path  = file(local.own) # error: must be fixed
    }
    mock { returns = local.onw } # error: Did you mean "own"?
  }

  tool "typed" {
    param "id" {}
    param "n" { type = integer }
    locals {
      order = state.orders[args.id]
      skus  = [for item in local.order.items : item.sku]
      open  = [for order in values(state.orders) : order if order.status == "open"]
      count = length(local.skus) + args.n
      maybe = try(state.orders[args.id], null)
      view  = { id = args.id, first = local.open[0] }
    }
    mock {
      when    = "local.order.stauts == 'open'" # error at `stauts`: Did you mean "status"?
      returns = local.order.totl               # error at `.totl`: Did you mean "total"?
    }
    mock {
      when    = "local.order.status == 1" # error: ==
      returns = local.maybe.itmes         # error: Did you mean "items"?
    }
    mock {
      when    = "local.count == 'many'"  # error: ==
      returns = local.view.first.statuss # error: Did you mean "status"?
    }
    mock {
      when    = "local.skus.exists(s, s > 3)" # error: >
      returns = 1
    }
    mock {
      when    = "local.other" # error: There is no "other" in local
      returns = 1
    }
    mock { # all of this is right
      when    = <<-CEL
        local.count % 2 == 0 && local.order.total * local.count > local.limit && has(local.order.gift) && local.order.reason == 'late' &&
        local.skus[local.count] == args.id && args.id.substring(local.count) == '' && local.maybe != null && 'x' in local.skus &&
        math.ceil(local.count) > 1 && lists.range(local.count) == [] && local.view.id == 'A' && size(local.order) > 1 && 'gift' in local.order && local.count == args.n
      CEL
      returns = [local.order.reason, local.limit]
    }
    mock {
      update  = { orders = { (args.id) = { reason = "late" } } }
      returns = new_state.ordrs # error: Did you mean "orders"?
    }
  }
  check "not_here" { assert = "text == local.order" } # error: There is no "order" in local
  check "written" { assert = "state.orders.A.reason == state.orders.C.reason" }
  check "never_written" { assert = "state.orders.A.raeson == ''" } # error: Did you mean "reason"?
}

scenario "changes" {
  user  = "Hi"
  state = { orders = {}, users = {} }
  tool "t" {
    param "id" {}
    param "ids" { type = list(string) }
    locals { id = lower(args.id) }
    mock {
      call    = 1
      set     = { orders = {} }
      update  = { orders = {} } # error: Give set or update, not both
      returns = 1
    }
    mock {
      call    = 2
      update  = [1] # error: update must be an object
      returns = 1
    }
    mock {
      when    = "size(new_state) > 0"         # error: only in a mock's returns or error
      update  = { orders = new_state.orders } # error: only in a mock's returns or error
      returns = 1
    }
    mock {
      call = 3
      set = {
        orders = { (args.id) = 1 }                # warning: replaces all of state.orders
        users  = { eu = { "u-${local.id}" = 1 } } # warning: replaces all of state.users.eu
        many   = { for id in args.ids : id => 1 } # warning: replaces all of state.many
      }
      returns = 1
    }
    mock { # none of these loses a record
      set = {
        (args.id) = { a = 1 }
        orders    = merge(state.orders, { (args.id) = 1 })
        users     = { for id, user in state.users : id => user if id != args.id }
      }
      returns = 1
    }
  }
}
