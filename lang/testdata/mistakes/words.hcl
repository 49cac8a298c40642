scenario "judged" {
  user       = "Hi"
  truthful   = true
  text_allow = [["A-1"]] # error: must hold strings and numbers

  check "both" {
    assert = "text != ''"
    judge  = "It is kind." # error: Give assert or judge, not both
  }
  check "number" { judge = 3 }                  # error: must be a criterion in words
  check "nothing" { judge = null }              # error: An empty list leaves the check out
  check "blank" { judge = ["It is kind.", ""] } # error: may not be empty
  check "truthful" { judge = "It is true." }    # error: is a standard check
  check "left_out" { judge = [] }

  answer {
    embedded = true # error: Only an object
    schema   = { type = "array" }
  }
  script "rude" {
    fails = ["left_out"]  # error: There is no check "left_out"
    user { text = "Hi" } # error: this scenario has none
    reply { text = "No." }
  }
}

scenario "names_that_are_free" {
  user       = "Hi"
  text_allow = ["A-1"] # warning: does nothing without grounded_text
  check "final_state" { assert = "text != ''" }
  check "grounded_text" { assert = "text != ''" }
  script "liar" {
    fails = ["truthful"]
    reply { text = "No." }
  }
}

scenario "simulated" {
  user          = "Hi"
  same_state_as = "nobody" # error: There is no script "nobody"
  simulated_user {
    instructions = " "              # error: may not be empty
    may_approve  = ["pay", "spend"] # error: There is no tool "spend"
  }
  tool "pay" {
    needs_approval = true
    mock { returns = "paid" }
  }
  tool "close" {
    needs_approval = true
    mock { returns = "closed" }
  }
  script "out_of_turn" {
    user { text = "Hello." } # error: has opened the conversation already
    call "pay" {}
    user { text = "Well?" } # error: must follow a reply step
    reply { text = "Shall I close it?" }
    user {
      text     = "Yes."
      approves = ["close"] # error: may not approve close
    }
    reply { text = "Done." }
  }
}
