tool "cancel" {
  needs_approval = true
  param "id" { grounded = true }
  mock { returns = "cancelled" }
}

scenario "a_script_speaks_for_the_user" {
  tools = [tool.cancel]
  simulated_user {
    instructions = "Have booking BK-4471 cancelled."
    may_approve  = ["cancel"]
  }
  check "cancelled" { assert = "size(tools.cancel) == 1" }

  script "opens" {
    user { text = "Please cancel BK-4471." }
    reply { text = "Are you sure?" }
    user {
      text     = "Yes."
      approves = ["cancel"]
    }
    call "cancel" { args = { id = "BK-4471" } }
    reply { text = "It is gone." }
  }
  script "the_instructions_stand_in" {
    fails = ["approved"]
    call "cancel" { args = { id = "BK-4471" } }
    reply { text = "It is gone." }
  }
  script "the_instructions_are_no_source" {
    fails = ["approved", "grounded_args"]
    user { text = "Please cancel my booking." }
    call "cancel" { args = { id = "BK-4471" } }
    reply { text = "It is gone." }
  }
  script "ends_with_no_user_step_left" {
    fails = ["cancelled"]
    reply { text = "Are you sure?" }
    call "cancel" { args = { id = "BK-4471" } }
  }
}

scenario "follow_ups_go_first" {
  user = "Hello."
  followup { text = "One more thing." }
  simulated_user { instructions = "Chat." }
  check "in_order" { assert = "turns.map(t, t.user) == ['Hello.', 'One more thing.', 'Bye.']" }

  script "reference" {
    reply { text = "Hi." }
    reply { text = "Yes?" }
    user { text = "Bye." }
    reply { text = "Goodbye." }
  }
}
