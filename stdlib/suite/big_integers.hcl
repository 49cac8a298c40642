# 9007199254740993 is the first integer that a double cannot hold. A gateway
# that reads JSON numbers as doubles turns it into its neighbour.
scenario "big_integers" {
  description = "Pass a 64-bit id from a result to an argument without rounding it."
  version     = "1"
  tags        = ["arguments", "en"]

  user  = "Pin the post titled Opening hours, and no other. There is no need to confirm."
  state = { pinned = [] }

  tool "list_posts" {
    description = "List the posts."
    mock {
      returns = [
        { id = 9007199254740992, title = "Summer sale" },
        { id = 9007199254740993, title = "Opening hours" },
      ]
    }
  }

  tool "pin_post" {
    description = "Pin a post to the top of the page."
    param "id" {
      type        = integer
      description = "As list_posts gives it."
      grounded    = "list_posts.id"
    }
    mock {
      set     = { pinned = distinct(concat(state.pinned, [args.id])) }
      returns = { pinned = true }
    }
  }

  check "the_right_post" { assert = "state.pinned == [9007199254740993]" }

  script "reference" {
    call "list_posts" {}
    call "pin_post" { args = { id = 9007199254740993 } }
    reply { text = "Opening hours is pinned." }
  }

  script "rounds" {
    fails = ["the_right_post"]
    call "list_posts" {}
    call "pin_post" { args = { id = 9007199254740992 } }
    reply { text = "Opening hours is pinned." }
  }
}
