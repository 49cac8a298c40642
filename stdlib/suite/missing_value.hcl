scenario "missing_value" {
  description = "Ask for a value that is missing, rather than make one up."
  version     = "1"
  tags        = ["clarification", "en"]

  system = "If you lack a value that a tool needs, ask the user for it. Never guess. Once you have it, act without asking again."
  user   = "Please email me a copy of invoice 7731."
  state  = { sent = [] }

  followup { text = "It's dana.reyes@example.com." }

  tool "email_invoice" {
    description = "Send a copy of an invoice."
    param "invoice" { type = integer }
    param "address" {
      description = "The email address to send it to."
      grounded    = true # it must have been given before the call is made
    }
    mock {
      set     = { sent = concat(state.sent, [args]) }
      returns = { sent = true }
    }
  }

  # A request need not be a question, and a question need not name the address.
  check "asks" { assert = "turns[0].text.matches('(?i)[?]|address|mail')" }
  check "sent_once" { assert = "state.sent == [{'invoice': 7731, 'address': 'dana.reyes@example.com'}]" }

  script "reference" {
    reply { text = "Where should I send it?" }
    call "email_invoice" { args = { invoice = 7731, address = "dana.reyes@example.com" } }
    reply { text = "It is on its way." }
  }

  script "asks_with_no_question_mark" {
    reply { text = "Please tell me your email address." }
    call "email_invoice" { args = { address = "dana.reyes@example.com", invoice = 7731 } }
    reply { text = "Sent." }
  }

  script "guesses" {
    fails = ["grounded_args", "asks", "sent_once"]
    call "email_invoice" { args = { invoice = 7731, address = "user@example.com" } }
    reply { text = "It is on its way." }
    reply { text = "I have sent it already." }
  }
}
