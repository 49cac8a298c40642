provider "x" {} # error: It belongs in scn.hcl
scenari "a" {}  # error: Did you mean "scenario"?
scenario {}     # error: takes one label

scenario "attributes" {
  user          = "Hi"
  max_turn      = 3       # error at `max_turn`: Did you mean "max_turns"?
  model         = "m"     # error: cannot choose it
  answer        = {}      # error: It is a block
  repeat        = 0       # error: from 1 to
  max_tokens    = "100"   # error: whole number
  min_pass_rate = 80      # error: from 0 to 1
  on_limit      = "asks"  # error: Did you mean "ask"?
  tags          = "a"     # error: must be a list
  tool_choice   = "any"   # error: cannot be "any"
  tool_retries  = { max = 2 } # error: min = N, max = M
  skip          = ["finished", "call_id"] # error at `"call_id"`: Did you mean "call_ids"?
  demo          = "nope"  # error: no script "nope"
  system        = hello   # error: For text, write "hello" in quotes
}

scenario "attributes" { user = "Hi" } # error: already a scenario named
scenario "silent" {}                  # error: needs the attribute "user"
scenario "blank" { user = " " }       # error: may not be empty
scenario "unchecked" {
  user = "Hi"
  skip = ["finished", "known_tools", "valid_args", "call_ids"] # error: any model would pass
}

scenario "blocks" {
  user   = "Hi"
  tools  = [tool.gone]      # error: no top-level tool "gone"
  checks = ["polite"]       # error: list of references
  check "finished" { assert = "text != ''" } # error: is a standard check
  check "bare" {}                            # error: needs assert or judge
  check "only_some" {
    assert = "text != ''"
    cases  = ["a"] # error: no case "a"
  }
  answer {} # error: needs field blocks or a schema
  answer {} # error: only one answer
  followup {
    text     = "Yes"
    approves = ["pay"] # error: no tool "pay"
  }
  script "empty" {} # error: at least one
  script "wrong" {
    fails = ["finishd"] # error: Did you mean "finished"?
    call "pay" {}       # error: no tool "pay"
    reply {}            # error: needs text or json
    parallel {}         # error: needs call blocks
  }
}

scenario "history" { # error: needs the attribute "user"
  history {
    call "t" { result = 1 } # error: must start with a user step or a reply
    reply { text = "Hello" }
  }
  tool "t" { decoy = true }
}

tool "unused" { # error: has no mock
  description = "Mistakes are found in what no scenario uses."
}
check "unused" { assert = "text ==" } # error: not valid CEL
