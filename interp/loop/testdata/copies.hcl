# What a mock makes of an argument is a source only if it is a new fact, or the argument had a source itself.
locals {
  sources = [
    "looked up", "selected", 2, 96, "2027-03-02T09:00:00Z", "beside it", "in a layout", "in json", 12.5, "real-key", "shipped",
    "ORD-00007", "LAMP", "QX7781", "guess-1042",
  ]
  copies = [
    "ORD-00042", 42, "01 Mar 2027", "2027-03-01", "GUESS", "gue", "g-u", "guess now", "42.00 EUR", 3.14, 3.1, 4, 77, "new-key",
    "own-key", "own value", "ゲス",
  ]
}

scenario "copies" {
  for_each = merge(
    { for v in local.sources : "source ${v}" => { value = v, fails = [] } },
    { for v in local.copies : "copy ${v}" => { value = v, fails = ["grounded"] } },
  )
  user = "Order 7 of the lamp."
  state = {
    table  = { guess = "looked up" }
    stock  = 44
    orders = { real-key = "shipped" }
    saved  = null
  }

  tool "work" {
    param "word" {}
    param "item" {}
    param "kana" {}
    param "digits" {}
    param "n" { type = integer }
    param "count" { type = integer }
    param "x" { type = number }
    param "time" {}
    param "flag" { type = bool }
    param "free" { type = map(string) }
    mock {
      set = { orders = merge(state.orders, { real-key = args.word, "new-${keys(args.free)[1]}" = 1 }), saved = args.free }
      returns = [
        state.table[args.word], args.n > 0 ? "selected" : "", state.stock - args.n, args.n * 2 + 12, timeadd(args.time, "24h"),
        "${args.word} now, beside it", format("%s in a layout at %.2f", args.word, 12.5), state.orders["real-key"],
        format("ORD-%05d", args.n), formatdate("DD MMM YYYY", args.time), args.time, upper(args.word), substr(args.word, 0, 3),
        join("-", split("", args.word)), format("%.2f EUR", args.n), abs(args.x), round(args.x, 1), ceil(args.x), max(args.digits, 0),
        "${args.kana}です", format("ORD-%05d", args.count), upper(args.item),
        "${args.word}: QX7781 is ${args.flag} at ${round(args.x)}", "Ticket ${args.word}-1042 is open",
      ]
    }
  }
  tool "recall" {
    mock { returns = jsonencode({ fact = "in json", keys = keys(state.orders), free = [for key, value in state.saved : [key, value]] }) }
  }
  answer {
    field "value" {
      type     = any
      grounded = true
    }
  }
  script "claims" {
    fails = each.value.fails
    call "work" {
      args = {
        word = "guess", item = "lamp", kana = "ゲス", digits = "77", n = 42, count = 7, x = 3.14, time = "2027-03-01T09:00:00Z"
        free = { own-key = "own value", key = "" }, flag = true
      }
    }
    call "recall" {}
    reply { json = { value = each.value.value } }
  }
}

scenario "an_equal_value_that_came_another_way" {
  for_each = {
    worked_out = { answer = {}, fails = [] }
    stored     = { answer = { status = "shipped", id = "A1" }, fails = ["grounded"] }
    in_error   = { answer = { hint = "A9" }, fails = ["grounded"] }
  }
  user  = "Go."
  state = { stock = 4, orders = { A1 = "packed", A2 = "shipped" } }
  tool "reserve" {
    param "count" { type = integer }
    mock {
      returns = { reserved = args.count, left = state.stock - args.count, at = "2027-01-04T10:00:00Z", price = "84.50" }
    }
  }
  tool "move" {
    param "status" {}
    mock {
      set     = { orders = merge(state.orders, { A1 = args.status }) }
      returns = "ok"
    }
  }
  tool "get" {
    param "id" {}
    mock {
      when  = "args.id == 'A0'"
      error = { hint = "A9" }
    }
    mock { returns = { status = state.orders[args.id], hint = "none" } }
  }
  answer {
    field "left" {
      type     = integer
      grounded = "reserve.left"
    }
    field "price" {
      type     = number
      grounded = "reserve.price"
    }
    field "day" { grounded = "reserve.at" }
    field "status" { grounded = "get.status" }
    field "hint" { grounded = "get.hint" }
    field "id" {}
  }
  script "claims" {
    fails = each.value.fails
    call "reserve" { args = { count = 2 } }
    call "move" { args = { status = "shipped" } }
    call "get" { args = { id = "A0" } }
    call "get" { args = { id = lookup(each.value.answer, "id", "A2") } }
    reply { json = merge({ left = 2, price = 84.5, day = "2027-01-04", status = "shipped", hint = "none", id = "" }, each.value.answer) }
  }
}
