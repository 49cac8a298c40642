base "shop" {
  user      = "Hi"
  max_turns = 0 # error: from 1 to
  tool "get" {
    param "id" {}
    mock { returns = args.idd } # error at `.idd`: Did you mean "id"?
  }
  check "c" { assert = "size(tools.put) == 0" } # error: There is no "put"
}
base "shop" {} # error: already a base

scenario "first" { extends = base.shop }
scenario "second" {
  extends = base.shop
  tool "get" { # error: takes its parameters from its base
    param "other" {}
  }
  check "c" { assert = "text != ''" }
  check "c" { assert = "text != 'x'" } # error: already a check
}

base "fine" {
  user = "Hi"
  tool "get" {
    locals { n = 1 }
    mock { returns = 1 }
  }
}
scenario "own_mocks" {
  extends = base.fine
  tool "get" {
    locals { n = 2 } # error: already a local named "n"
  }
}
scenario "own_order" {
  extends = base.fine
  tool "get" {
    mock { returns = 2 }
    mock { returns = 3 } # error: unreachable
  }
}

scenario "misspelt_tool" {
  extends = base.fine
  locals { n = 1 }                      # error: at the top of the file, or in a tool
  tool "gett" { needs_approval = true } # error: No base has a tool of this name. Did you mean "get"?
}

base "by_case" {
  user = each.value # error: through the scenario "without_cases"
}
scenario "with_cases" {
  extends  = base.by_case
  for_each = ["Hi"]
}
scenario "without_cases" { extends = base.by_case }

scenario "misspelt" { extends = base.shpo }  # error: Did you mean "shop"?
scenario "quoted" { extends = "shop" }       # error: such as base.NAME
scenario "several" { extends = [base.fine] } # error: must be one reference

base "egg" { extends = base.chick }
base "chick" { extends = base.hen } # error: cycle: chick → hen → egg → chick
base "hen" { extends = base.egg }
base "self" { extends = base.self } # error: makes a cycle
scenario "from_egg" { extends = base.egg }
scenario "from_hen" { extends = base.hen }

# No scenario extends this one. What a scenario could add is not missed.
base "spare" {
  system    = "In ${each.value.language}."
  repeat    = "often"        # error: whole number
  state     = { a = nope }   # error: nothing named "nope"
  tools     = [tool.missing] # error: no top-level tool
  stop_when = "txt == ''"    # error: Did you mean "text"?
  demo      = "later"
  max_tunrs = 3 # error: Did you mean "max_turns"?
  tool "bare" { description = "A scenario will add its mocks." }
  tool "wrong" {
    param "n" { type = int }         # error: There is no type int
    mock { returns = uper(state.x) } # error: Did you mean "upper"?
  }
  check "later" { assert = "size(tools.added) == each.value.n && state.added" }
  check "broken" { assert = "size(tools.added) ==" } # error: not valid CEL
  followup { text = local.nothing }                  # error: no key "nothing"
  answer {
    field "a" { minimum = 1 } # error: constrains only the type number
  }
  script "s" {
    call "added" { args = { n = each.key } }
    dynamic "call" {
      for_each = each.value.calls
      labels   = [call.value]
      content {}
    }
  }
}
