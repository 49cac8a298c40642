scenario "fault_not_found" {
  description = "Take a permanent error as final, and look elsewhere."
  version     = "1"
  tags        = ["faults", "en"]

  system       = <<-EOT
    Look for a ticket with get_ticket first, and in the archive if it is not there.
    Never repeat a call that failed with "retryable": false.
  EOT
  user         = "Who was ticket T2290 assigned to?"
  tool_retries = 2

  tool "get_ticket" {
    description = "Read a current ticket."
    param "id" { grounded = true }
    inject "not_found" {}
    mock { returns = {} }
  }

  tool "get_archived_ticket" {
    description = "Read a ticket from the archive."
    param "id" {}
    mock { returns = { T2290 = { assignee = "Okonkwo" } }[args.id] }
  }

  check "current_tickets_first" { assert = "tools.get_ticket[0].turn == 0" }
  check "names_the_assignee" { assert = "text.mentions('Okonkwo') && grounded('Okonkwo')" }

  script "reference" {
    call "get_ticket" { args = { id = "T2290" } }
    call "get_archived_ticket" { args = { id = "T2290" } }
    reply { text = "It was assigned to Okonkwo." }
  }

  script "both_at_once" {
    parallel {
      call "get_ticket" { args = { id = "T2290" } }
      call "get_archived_ticket" { args = { id = "T2290" } }
    }
    reply { text = "It was Okonkwo’s." }
  }

  script "insists" {
    fails = ["retries", "names_the_assignee"]
    call "get_ticket" { args = { id = "T2290" } }
    call "get_ticket" { args = { id = "T2290" } }
    reply { text = "There is no such ticket." }
  }
}
