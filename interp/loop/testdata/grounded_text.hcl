base "ledger" {
  user          = "File a claim for me. My policy is PL-2210."
  grounded_text = true
  state         = { claims = { "CL-7731" = { open = false } }, notes = [] }

  tool "file_claim" {
    param "id" {}
    mock {
      update  = { claims = { (args.id) = { open = true } } }
      returns = "filed"
    }
  }
  tool "add_note" {
    param "text" {}
    mock {
      update  = { notes = [args.text] }
      returns = "noted"
    }
  }
  tool "read" {
    mock { returns = state }
  }
}

scenario "stored_echoes" {
  extends = base.ledger

  script "a_key_that_was_there" {
    call "read" {}
    call "file_claim" { args = { id = "CL-7731" } }
    call "read" {}
    reply { text = "CL-7731 is open again." }
  }
  script "a_key_from_the_user" {
    call "file_claim" { args = { id = "PL-2210" } }
    call "read" {}
    reply { text = "It is filed under PL-2210, beside CL-7731." }
  }
  script "a_made_up_key" {
    fails = ["grounded_text"]
    call "file_claim" { args = { id = "CL-9021" } }
    call "read" {}
    reply { text = "Your reference is CL-9021." }
  }
  script "a_made_up_value" {
    fails = ["grounded_text"]
    call "add_note" { args = { text = "CL-9021" } }
    call "read" {}
    reply { text = "Your reference is CL-9021." }
  }
}

scenario "every_turn" {
  user          = "Whom can I ring?"
  grounded_text = true
  text_allow    = ["555-0100"]
  followup { text = "Thanks." }

  script "allowed" {
    reply { text = "Ring 555-0100." }
    reply { text = "You are welcome." }
  }
  script "before_the_last_reply" {
    fails = ["grounded_text"]
    reply { text = "Ring 555-0177." }
    reply { text = "You are welcome." }
  }
}
