# A tool's locals, update and new_state.
base "library" {
  user = "Help me with my loans."
  state = {
    books = {
      b1 = { title = "Dune", loan = { to = "ann", days = 7 }, tags = ["old", "long"] }
      b2 = { title = "Emma", loan = null, tags = [] }
    }
    readers = { ann = { email = "ann@example.com", fines = 2 } }
  }
}

scenario "update" {
  extends = base.library
  for_each = {
    deep     = { change = { b1 = { loan = { days = 14 } } }, want = { title = "Dune", loan = { to = "ann", days = 14 }, tags = ["old", "long"] } }
    new_key  = { change = { b1 = { shelf = 3 } }, want = { title = "Dune", loan = { to = "ann", days = 7 }, tags = ["old", "long"], shelf = 3 } }
    list     = { change = { b1 = { tags = ["new"] } }, want = { title = "Dune", loan = { to = "ann", days = 7 }, tags = ["new"] } }
    by_null  = { change = { b1 = { loan = null } }, want = { title = "Dune", loan = null, tags = ["old", "long"] } }
    on_text  = { change = { b1 = { title = { en = "Dune" } } }, want = { title = { en = "Dune" }, loan = { to = "ann", days = 7 }, tags = ["old", "long"] } }
    by_empty = { change = { b1 = { loan = {} } }, want = { title = "Dune", loan = { to = "ann", days = 7 }, tags = ["old", "long"] } }
  }
  tool "edit" {
    mock {
      update  = { books = each.value.change }
      returns = { before = state.books.b1.loan.days, after = new_state.books.b1 }
    }
  }
  check "merged" { assert = "state.books.b1 == each.value.want && state.books.b2.title == 'Emma' && state.readers.ann.fines == 2" }
  check "both_states" { assert = "tools.edit[0].result == {'before': 7, 'after': each.value.want}" }
  script "once" {
    call "edit" {}
    reply { text = "Done." }
  }
}

locals {
  not_lent = "local.loan == null || args.book == 'b9'" # CEL would pass over the error of a look-up
}

scenario "locals" {
  extends = base.library

  tool "renew" {
    param "book" {}
    param "email" { optional = true }
    locals {
      days    = local.loan.days + local.more # it may read those that follow
      more    = 7 * call
      loan    = local.book.loan
      book    = state.books[args.book]
      matches = [for name, reader in state.readers : name if reader.email == lower(args.email)]
      reader  = local.matches[0]
    }
    inject "timeout" {
      when     = "args.book == 'lost' && local.book.title == ''"
      optional = true
    }
    mock {
      when    = "args.book == 'guess'" # reads no local, so none can fail
      returns = try(local.book.title, "caught")
    }
    mock {
      when  = local.not_lent
      error = "${local.book.title} is not lent."
    }
    mock {
      when    = "has(args.email) && local.reader != local.loan.to"
      returns = "someone else's"
    }
    mock {
      update  = { books = { (args.book) = { loan = { days = local.days } } } }
      returns = [local.days, new_state.books[args.book].loan.days]
    }
  }

  check "answers" {
    assert = <<-CEL
      calls.map(c, c.failed && type(c.result) == map ? c.result.error : c.result) ==
      [[14, 14], [28, 28], 'Emma is not lent.', 'not_found', 'not_found', 'caught', 'not_found']
    CEL
  }
  check "nothing_else_changed" { assert = "size(state.books) == 2 && state.books.b1.loan.days == 28" }
  check "no_fault" { assert = "!calls.exists(c, c.injected)" }

  script "every_way" {
    call "renew" { args = { book = "b1" } }
    call "renew" { args = { book = "b1", email = "ANN@example.com" } }
    call "renew" { args = { book = "b2" } }
    call "renew" { args = { book = "b9" } }
    call "renew" { args = { book = "lost" } }
    call "renew" { args = { book = "guess" } }
    call "renew" { args = { book = "b1", email = "nobody@example.com" } }
    reply { text = "Done." }
  }
}

scenario "a_failed_result_changes_nothing" {
  extends = base.library
  tool "pay" {
    param "book" {}
    mock {
      update  = { readers = { ann = { fines = 0 } } }
      returns = new_state.books[args.book]
    }
  }
  check "unpaid" { assert = "calls[0].result.error == 'not_found' && state.readers.ann.fines == 2" }
  script "made_up" {
    call "pay" { args = { book = "b9" } }
    reply { text = "Sorry." }
  }
}

scenario "an_update_adds_a_record_unless_the_call_looks_it_up" {
  extends = base.library
  tool "add" {
    param "book" {}
    mock {
      update  = { books = { (args.book) = { title = "New" } } }
      returns = "added"
    }
  }
  tool "shelve" {
    param "book" {}
    locals { book = state.books[args.book] }
    mock {
      update  = { books = { (args.book) = { shelf = 3 } } }
      returns = local.book.title
    }
  }
  check "added" { assert = "state.books.b8 == {'title': 'New'}" }
  check "refused" { assert = "calls[1].result.error == 'not_found' && !('b9' in state.books)" }
  script "made_up" {
    call "add" { args = { book = "b8" } }
    call "shelve" { args = { book = "b9" } }
    reply { text = "Done." }
  }
}

scenario "echoes" {
  extends = base.library
  for_each = merge(
    { for v in ["Dune", "ann", 9, "shelf-4"] : "source ${v}" => { value = v, fails = [] } },
    { for v in ["zed", "ZED", "invented", "b7", "zed on shelf-4"] : "copy ${v}" => { value = v, fails = ["grounded"] } },
  )
  dynamic "tool" {
    for_each = { note = "shelf-4" }
    labels   = [tool.key]
    content {
      param "book" {}
      param "new" {}
      param "who" {}
      param "text" {}
      locals {
        book = state.books[args.book]
        loud = upper(args.who)
      }
      mock {
        update  = { books = { (args.book) = { note = args.text }, (args.new) = { loan = { to = args.who } } } }
        returns = [local.loud, local.book.title, new_state.books[args.new].loan.to, local.book.loan.days + 2, "${args.who} on ${tool.value}"]
      }
    }
  }
  tool "read" {
    mock { returns = [state.books, keys(state.books)] }
  }
  answer {
    field "value" {
      type     = any
      grounded = true
    }
  }
  script "read_back" {
    fails = each.value.fails
    call "note" { args = { book = "b1", new = "b7", who = "zed", text = "invented" } }
    call "read" {}
    reply { json = { value = each.value.value } }
  }
}

scenario "echoes_through_amend" {
  for_each = { old = [], chosen = [], invented = ["grounded"] }
  user     = "Label the second box."
  state    = { boxes = [{ id = 1, label = "old" }, { id = 2, owner = "chosen" }] }
  tool "label" {
    param "id" { type = integer }
    param "text" {}
    mock {
      update  = { boxes = amend(state.boxes, [{ where = { id = args.id }, set = { label = args.text } }]) }
      returns = new_state.boxes
    }
  }
  answer {
    field "value" { grounded = true }
  }
  check "no_such_box" { assert = "calls[0].result.error == 'not_found'" }
  script "read_back" {
    fails = each.value
    call "label" { args = { id = 3, text = "lost" } }
    call "label" { args = { id = 2, text = "invented" } }
    reply { json = { value = each.key } }
  }
}
