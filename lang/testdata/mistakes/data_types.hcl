variable "name" { default = "Ann" }

locals {
  limit = 5
}

scenario "data_is_typed_by_its_values" {
  for_each = [{ seats = "12", price = "9.5", n = 1, mixed = 1, ids = ["1"] }, { seats = "3", price = "2", n = 2.5, mixed = "a", ids = [] }]
  user     = "Go."
  tool "book" {
    param "seats" { type = integer }
    param "price" { type = number }
    param "to" { type = list(string) }
    mock {
      when    = "args.seats > each.value.seats" # error: A CSV's cells are strings
      returns = 1
    }
    mock { returns = 2 }
  }

  check "int" { assert = "!tools.book.exists(c, c.args.seats == each.value.seats)" }              # error: == does not apply to (int, string). A CSV's
  check "number" { assert = "tools.book[0].args.price != each.value.price" }                      # error: does not apply to (double, string)
  check "loop" { assert = "each.value.ids.all(id, id != tools.book[0].args.seats)" }              # error: does not apply
  check "in" { assert = "!(tools.book[0].args.seats in [each.value.seats, 7])" }                  # error: This is a string
  check "part" { assert = "!tools.book[0].args.includes({'seats': each.value.seats})" }           # error: This is a string, so it can never equal the number
  check "whole" { assert = "tools.book[0].args != each.value" }                                   # error: seats is a
  check "step" { assert = "calls.exactly([{'name': 'book', 'args': {'seats': each.value.seats}}])" } # error: This is a string
  check "any_call" { assert = "!calls.exists(c, c.args.seats == each.value.seats)" } # error: does not apply
  check "local" { assert = "text != local.limit" }                                                # error: does not apply to (string, int)
  check "var" { assert = "size(calls) < var.name" }                                               # error: does not apply to (int, string)

  check "converted" { assert = "tools.book[0].args.seats == int(each.value.seats) && tools.book[0].args.price == double(each.value.price)" }
  check "numbers_mix" { assert = "size(calls) * each.value.n + local.limit == tools.book[0].args.price && calls[local.limit].valid" }
  check "mixed" { assert = "text == each.value.mixed || size(calls) == each.value.mixed" }
  check "null" { assert = "var.name != null && text == (size(calls) > 0 ? var.name : local.limit)" }
  check "as_a_map" { assert = "size(each.value) > 0 && text in each.value && each.value[text] == 1 && each.value.all(k, k != text)" }

  check "string" { assert = "!text.includes('hunter2')" }                # error at `includes`: Write TEXT.contains(PART)
  check "list" { assert = "!tools.book[0].args.to.includes('ceo')" }     # error at `includes`: Write ITEM in LIST
  check "calls" { assert = "!calls.includes({'name': 'book'})" }         # error: LIST.exists(x, x.includes(PART))
  check "object" { assert = "!tools.book[0].args.includes('hunter2')" } # error: does not search an object
  check "joined" { assert = "size(each.value.ids + [local.limit]) < size(calls)" }
  check "lists" { assert = "tools.book[0].args.to.includes(['a', 'b'])" }
}
