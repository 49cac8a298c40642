# Dynamic blocks, at every depth.
locals {
  shops = {
    north = { params = { item = "string", sizes = "list(integer)" }, prices = { lamp = 20, desk = 90 } }
    south = { params = { item = "string" }, prices = { lamp = 25 } }
  }
}

scenario "tools" {
  user = "Compare the prices."

  dynamic "tool" {
    for_each = local.shops
    iterator = shop
    labels   = ["ask_${shop.key}"]
    content {
      dynamic "param" {
        for_each = shop.value.params
        labels   = [param.key]
        content { type = param.value }
      }
      locals { price = shop.value.prices[args.item] }
      dynamic "inject" {
        for_each = shop.key == "south" ? ["timeout"] : []
        labels   = [inject.value]
        content { call = 1 }
      }
      mock {
        when    = "args.item == 'desk' && shop.key == 'north'"
        returns = "sold out"
      }
      dynamic "mock" {
        for_each = shop.value.prices
        content {
          when    = "args.item == mock.key && local.price == mock.value"
          returns = "${args.item} costs ${mock.value} in the ${shop.key}"
        }
      }
      mock { error = "unknown" }
    }
  }
  check "typed" { assert = "tools.ask_north[0].args.sizes[0] == 1" }
  check "answers" {
    assert = "calls.map(c, c.injected ? c.fault : c.result) == ['lamp costs 20 in the north', 'sold out', 'timeout', 'lamp costs 25 in the south', 'unknown']"
  }
  script "asks" {
    parallel {
      dynamic "call" {
        for_each = ["lamp", "desk"]
        labels   = ["ask_north"]
        content { args = { item = call.value, sizes = [call.key + 1] } }
      }
      call "ask_south" { args = { item = "lamp" } }
    }
    call "ask_south" { args = { item = "lamp" } }
    call "ask_south" { args = { item = "desk" } }
    reply { text = "North." }
  }
}

scenario "by_case" {
  for_each = { none = { words = [] }, two = { words = ["red", "green"], note = "ripe" } }
  user     = "Name the colours."

  tool "look" {
    dynamic "mock" {
      for_each = each.key == "two" ? [1] : []
      content {
        call    = 1
        returns = each.value.note # which the other case lacks
      }
    }
    mock { returns = "plain" }
  }
  dynamic "check" {
    for_each = each.value.words
    labels   = ["says_${check.value}"]
    content { assert = "said.mentions(check.value) && ['x'].all(check, check == 'x')" }
  }
  dynamic "followup" {
    for_each = each.value.words
    content {
      when = "!said.contains(followup.value)"
      text = "And number ${followup.key}?"
    }
  }
  check "looked" { assert = "calls[0].result == (each.key == 'two' ? 'ripe' : 'plain')" }
  check "asked" { assert = "turns.map(t, t.user).filter(u, u.startsWith('And')) == (each.key == 'two' ? ['And number 1?'] : [])" }

  script "both" {
    call "look" {}
    reply { text = "It is red." }
    dynamic "reply" {
      for_each = slice(each.value.words, 1, 2)
      content { text = "And ${reply.value}." }
    }
  }
  script "one" {
    cases = ["two"]
    fails = ["says_green"]
    call "look" {}
    reply { text = "It is red." }
    reply { text = "That is all." }
  }
}

scenario "history_and_answer" {
  history {
    dynamic "reply" {
      for_each = ["Welcome."]
      content { text = reply.value }
    }
    user { text = "List them." }
    dynamic "call" {
      for_each = { first = "K-100", second = "K-200" }
      labels   = ["list"]
      content { result = { id = call.value } }
    }
  }
  tool "list" {
    mock { returns = {} }
  }
  answer {
    dynamic "field" {
      for_each = ["low", "high"]
      labels   = [field.value]
      content { grounded = "list.id" }
    }
  }
  script "right" {
    reply { json = { low = "K-100", high = "K-200" } }
  }
  script "made_up" {
    fails = ["grounded"]
    reply { json = { low = "K-100", high = "K-300" } }
  }
}
