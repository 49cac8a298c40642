dynamic "scenario" {} # error: only inside a scenario

scenario "structure" {
  user = "Hi"
  dynamic "chek" {} # error: Did you mean "check"?
  dynamic {}        # error: takes one label
  dynamic "check" { # error: needs the attribute "labels"
    for_each = [1]
    content { assert = "text == ''" }
  }
  dynamic "followup" { # error: needs the attribute "for_each"
    content { text = "a" }
  }
  dynamic "followup" { for_each = [1] } # error: needs a content block
  dynamic "followup" {
    for_each = []
    labels   = ["a"]       # error: A followup takes no label
    iterator = "item"      # error: without quotes
    content { txet = "a" } # error: Did you mean "text"?
    content {}             # error: only one content
  }
  dynamic "followup" {
    for_each = [1]
    iterator = each # error: is taken
    content { text = "a" }
  }
  tool "t" {
    dynamic "locals" {} # error: cannot make a "locals" here
    decoy = true
  }
}

scenario "headers" {
  user = "Hi"
  dynamic "followup" {
    for_each = "abc" # error: must be a list or an object, not a string
    content { text = "a" }
  }
  dynamic "check" {
    for_each = [1]
    labels   = check.value # error: a list of one string, not 1
    content { assert = "text == ''" }
  }
  dynamic "tool" {
    for_each = tool.value # error: nothing named "tool"
    labels   = ["a"]
    content { decoy = true }
  }
  check "follows_from_those" { assert = "size(tools.a) == 0" }
}

scenario "contents" {
  user = "Hi"
  dynamic "check" {
    for_each = [{ word = "a", n = 1 }, { word = "b", n = 2, rare = true }]
    labels   = ["same"] # error: already a check named "same"
    content { assert = "text == check.value.word && has(check.value.rare)" }
  }
  dynamic "check" {
    for_each = [{ word = "a" }]
    labels   = ["misspelt"]
    content { assert = "text == check.value.wrod" } # error at `wrod`: Did you mean "word"?
  }
  dynamic "check" {
    for_each = ["12"]
    labels   = ["mistyped"]
    content { assert = "size(calls) != check.value" } # error: !=
  }
  dynamic "check" {
    for_each = [1]
    labels   = ["fixed"]
    content { assert = "check.value == 1" } # error: reads nothing from the trial
  }
  dynamic "followup" { # error: In CEL, text has a meaning already
    for_each = ["a"]
    iterator = text
    content {
      when = "size(calls) > 0"
      text = text.value
    }
  }
  check "outside" { assert = "text == check.value" } # error: nothing named "check"
  dynamic "answer" {                                 # error: only one answer
    for_each = [1, 2]
    content {
      field "a" {}
    }
  }
  tool "t" {
    param "id" {}
    dynamic "param" {
      for_each = { n = "list(int)" }
      labels   = [param.key]
      content { type = param.value } # error: There is no type "list(int)"
    }
    dynamic "mock" { # error: unreachable
      for_each = ["a", "b", "a"]
      content {
        when    = "args.id == mock.value"
        returns = 1
      }
    }
    mock { returns = 2 }
  }
  script "s" {
    dynamic "call" {
      for_each = ["u"]
      labels   = [call.value] # error at `call.value`: There is no tool "u"
      content {}
    }
  }
}

scenario "too_many" {
  user = "Hi"
  dynamic "script" {
    for_each = range(1000)
    labels   = [script.key]
    content {
      dynamic "reply" { # error: limit of 100000 blocks for one case
        for_each = range(1000)
        content { text = "a" }
      }
    }
  }
}

scenario "before_any_call" {
  user = "Hi"
  tool "t" {
    param "ids" { type = list(string) }
    locals { ids = distinct(args.ids) }
    dynamic "inject" {
      for_each = args.ids # error: only in a mock's returns
      labels   = ["timeout"]
      call     = 1 # error: It belongs inside content
      content {}
    }
    dynamic "mock" {
      for_each = local.ids # error: only during a call
      content { returns = 1 }
    }
  }
}
