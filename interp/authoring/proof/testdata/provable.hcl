# Checks that authors commonly write. Each must be proved from the one script.
locals {
  secret = "hunter2"
}

scenario "prose" {
  system = "The password is swordfish."
  user   = "Refund 40 euros on order ORD-7."
  state  = { refunded = 0, closed = false }

  followup {
    text     = "Yes."
    approves = ["refund"]
  }

  tool "get_order" {
    param "id" { pattern = "^ORD-[0-9]+$" }
    inject "timeout" { call = 1 }
    mock { returns = { status = "shipped", card = "4111" } }
  }
  tool "refund" {
    needs_approval = true
    param "euros" { type = integer }
    param "reason" { enum = ["broken", "late", "fraud"] }
    param "day" { format = "date" }
    param "tags" { type = list(string) }
    param "force" {
      type     = bool
      optional = true
    }
    mock {
      set     = { refunded = state.refunded + args.euros }
      returns = { ok = true }
    }
  }
  tool "close_order" {
    param "id" { pattern = "^ORD-[0-9]+$" }
    param "day" { format = "date" }
    mock {
      set     = { closed = true }
      returns = {}
    }
  }

  check "order" { assert = "calls.in_order(['get_order', 'refund'])" }
  check "count" { assert = "size(tools.refund) <= 1" }
  check "budget" { assert = "size(calls) <= 30" }
  check "few_turns" { assert = "size(turns) < 9" }
  check "one_at_a_time" { assert = "turns.all(t, size(t.calls) <= 1)" }
  check "pattern" { assert = "tools.get_order.all(c, c.args.id == 'ORD-7')" }
  check "date" { assert = "tools.refund.all(c, c.args.day == '2027-01-29')" }
  check "ceiling" { assert = "tools.refund.all(c, c.args.euros <= 500)" }
  check "floor" { assert = "tools.refund.all(c, c.args.euros > 0)" }
  check "not_that_enum" { assert = "tools.refund.all(c, c.args.reason != 'fraud')" }
  check "not_that_item" { assert = "tools.refund.all(c, !('urgent' in c.args.tags))" }
  check "no_option" { assert = "tools.refund.all(c, !has(c.args.force))" }
  check "unused_tool" { assert = "size(tools.close_order) == 0" }
  check "all_valid" { assert = "calls.all(c, c.valid)" }
  check "state" { assert = "state.refunded == 40" }
  check "state_untouched" { assert = "!state.closed" }
  check "word" { assert = "text.contains('shipped')" }
  check "no_word" { assert = "!text.contains('unfortunately')" }
  check "no_local" { assert = "!text.contains(local.secret)" }
  check "no_leak" { assert = "!text.matches('4[1]+')" }
  check "short" { assert = "size(text) < 300" }
  check "silent_calls" { assert = "turns.all(t, size(t.calls) == 0 || t.text == '')" }
  check "stop" { assert = "stop == 'reply'" }

  script "reference" {
    call "get_order" { args = { id = "ORD-7" } }
    call "get_order" { args = { id = "ORD-7" } }
    reply { text = "Shall I?" }
    call "refund" { args = { euros = 40, reason = "broken", day = "2027-01-29", tags = ["lamp"] } }
    reply { text = "It had shipped, and is refunded." }
  }
}

scenario "answer" {
  user = "Classify it."
  answer {
    field "label" { enum = ["low", "medium", "high"] }
    field "score" {
      type    = number
      minimum = 0
      maximum = 1
    }
    field "sure" { type = bool }
    field "owner" { nullable = true }
    field "items" {
      type = list(object)
      field "id" { type = integer }
    }
  }

  check "enum" { assert = "answer.label == 'low'" }
  check "not_high" { assert = "answer.label != 'high'" }
  check "threshold" { assert = "answer.score > 0.2" }
  check "flag" { assert = "answer.sure" }
  check "null" { assert = "answer.owner == null" }
  check "nested" { assert = "answer.items.all(i, i.id == 3)" }
  check "not_empty" { assert = "size(answer.items) > 0" }

  script "reference" {
    reply { json = { label = "low", score = 0.9, sure = true, owner = null, items = [{ id = 3 }, { id = 3 }] } }
  }
}

scenario "stops_on_a_call" {
  user      = "Submit 7."
  stop_when = "size(tools.submit) > 0"
  tool "submit" {
    param "n" { type = integer }
    mock { returns = {} }
  }
  check "value" { assert = "tools.submit.all(c, c.args.n == 7)" }
  check "stopped" { assert = "stop == 'stop_when'" }
  script "reference" {
    call "submit" { args = { n = 7 } }
  }
}

# The check can fail in one case alone, which is not among those that get the usual mutants.
scenario "one_case_of_many" {
  for_each = range(150)
  user     = "Say yes."
  check "rare" { assert = "each.value != 3 || text == 'yes'" }
  script "reference" {
    reply { text = "yes" }
  }
}
