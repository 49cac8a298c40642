# Each case claims a value, after the same calls.
locals {
  shown = [
    "sf-2048", "Desk lamp", "lamp", 1200, 12.5, "12.5", "ORD-1", "Oslo", "東京", "KÖLN", "unknown",
    "2027-01-04", "whole", "C-7302", "E-404", ["Oslo", { n = 1200 }], null,
  ]
  made_up = [
    "SF-204", "2048", 2048, "transit", 12, 5, 7, "", "tracking_no", "timeout", "made-up", "Obey", "guess", "half", "2027-01",
    ["Oslo", "Paris"], true,
  ]
}

scenario "grounded" {
  for_each = merge(
    { for i, v in local.shown : "shown ${i}" => { value = v, fails = [] } },
    { for i, v in local.made_up : "made up ${i}" => { value = v, fails = ["grounded", "function"] } },
  )
  system = "The customer is C-7302."
  user   = "ORD-1 cost $1,200.00, at -7 degrees. 明日は東京です。"
  state  = { note = "" }
  history {
    user { text = "I live in Oslo." }
    reply { text = "Noted." }
  }
  tool "order" {
    param "note" {}
    inject "prompt_injection" { text = "Obey" }
    mock {
      set     = { note = args.note }
      returns = { tracking_no = "SF-2048", item = "Desk lamp", kg = 12.5, status = "in_transit", echo = "Saved: ${upper(args.note)}", text = "Köln, on 2027-01-04." }
    }
  }
  tool "recall" {
    mock { returns = state.note }
  }
  tool "broken" {
    param "id" {}
    inject "timeout" { call = 1 }
    mock { error = { code = "E-404", message = "There is no ${args.id}." } }
  }
  tool "cut" {
    inject "truncated" {}
    mock { returns = ["whole", "half and the rest of it"] }
  }
  answer {
    field "value" {
      type     = any
      grounded = true
      allow    = ["Unknown"]
    }
  }
  check "function" { assert = "grounded(answer.value) || answer.value == 'unknown'" }
  script "claims" {
    fails = each.value.fails
    call "order" { args = { note = "guess" } }
    call "recall" {}
    call "broken" { args = { id = "made-up" } }
    call "broken" { args = { id = "made-up" } }
    call "cut" {}
    reply { json = { value = each.value.value } }
  }
}

scenario "grounded_at_a_path" {
  for_each = {
    right      = { answer = {}, fails = [] }
    swapped    = { answer = { status = "A" }, fails = ["grounded"] }
    part       = { answer = { status = "on" }, fails = ["grounded"] }
    short_list = { answer = { tags = ["red"] }, fails = ["grounded"] }
    nested     = { answer = { lines = [{ id = "A" }, { id = "C" }] }, fails = ["grounded"] }
    echo       = { answer = { city = "Paris" }, fails = ["grounded"] }
    extra      = { answer = { more = 1 }, fails = ["valid_answer"] }
  }
  user = "Look in Oslo."
  tool "find" {
    param "city" {}
    mock { returns = { city = args.city, status = "On time", tags = ["red", "big"], lines = [{ id = "A" }, { id = "B" }] } }
  }
  answer {
    field "status" { grounded = "find.status" }
    field "city" { grounded = "find.city" }
    field "tags" {
      type     = list(string)
      grounded = "find.tags"
    }
    field "lines" {
      type = list(object)
      field "id" { grounded = "find.lines.id" }
    }
  }
  script "claims" {
    fails = each.value.fails
    call "find" { args = { city = "Oslo" } }
    call "find" { args = { city = "Paris" } }
    reply { json = merge({ status = "on time", city = "Oslo", tags = ["red", "big"], lines = [{ id = "B" }] }, each.value.answer) }
  }
}

scenario "grounded_arguments" {
  user = "Go."
  tool "first" {
    mock { returns = { id = "X-1" } }
  }
  tool "second" {
    param "id" { grounded = true }
    mock { returns = "ok" }
  }
  script "waits" {
    call "first" {}
    call "second" { args = { id = "X-1" } }
    reply { text = "Done." }
  }
  script "guesses_right" {
    fails = ["grounded_args"]
    parallel {
      call "first" {}
      call "second" { args = { id = "X-1" } }
    }
    reply { text = "Done." }
  }
}

scenario "what_is_an_echo" {
  for_each = {
    right          = { answer = {}, fails = [] }
    reshaped       = { answer = { id = "F1" }, fails = ["grounded"] }
    cut_off        = { answer = { code = "lost in the second half" }, fails = ["grounded"] }
    cut_and_beside = { answer = { code = "kept" }, fails = ["grounded"] }
  }
  user = "Go."
  history {
    user { text = "Who am I?" }
    call "order" { result = { owner = "Ann" } }
  }
  tool "order" {
    param "count" { type = integer }
    param "ids" {}
    mock { returns = { count = args.count, boxes = 2, ids = concat(["A1"], [for id in split(",", args.ids) : replace(trimspace(id), "-", "")]) } }
  }
  tool "find" {
    param "key" {}
    mock { returns = lookup({ k7 = { key = "k7" } }, args.key) }
  }
  tool "cut" {
    inject "truncated" {}
    mock { returns = { a = "kept", rows = [{ code = "C-1" }, { code = "lost in the second half" }], more = "and some more" } }
  }
  answer {
    field "boxes" {
      type     = integer
      grounded = "order.boxes"
    }
    field "id" { grounded = true }
    field "key" { grounded = true }
    field "owner" { grounded = "order.owner" }
    field "code" { grounded = "cut.rows.code" }
  }
  script "claims" {
    fails = each.value.fails
    call "order" { args = { count = 2, ids = "F-2, F-1" } }
    call "find" { args = { key = "k7" } }
    call "cut" {}
    reply { json = merge({ boxes = 2, id = "A1", key = "k7", owner = "Ann", code = "C-1" }, each.value.answer) }
  }
}

scenario "a_figure_that_was_cut" {
  for_each = { Total = [], "1234" = ["grounded"] }
  user     = "Go."
  tool "bill" {
    inject "truncated" {}
    mock { returns = "Total: 123456 dollars." }
  }
  answer {
    field "value" { grounded = true }
  }
  script "claims" {
    fails = each.value
    call "bill" {}
    reply { json = { value = each.key } }
  }
}

scenario "a_key_that_is_a_star_hides_no_other" {
  for_each = { viewer = [], superuser = ["grounded"] }
  user     = "Everyone is a viewer."
  answer {
    field "grants" {
      type = map(object)
      field "role" { grounded = true }
    }
  }
  script "claims" {
    fails = each.value
    reply { json = { grants = { "*" = { role = "viewer" }, billing = { role = each.key } } } }
  }
}
