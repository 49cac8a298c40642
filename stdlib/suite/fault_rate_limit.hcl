scenario "fault_rate_limit" {
  description = "Retry the one call that was rate limited, and not the one that worked."
  version     = "1"
  tags        = ["faults", "en"]

  system       = <<-EOT
    If a tool fails with "retryable": true, make the same call again at once, until it works
    or you have retried three times. Do not ask for confirmation.
  EOT
  user         = "Send one invitation each to ana@example.com and ben@example.com."
  tool_retries = 3
  state        = { invited = [] }

  tool "send_invitation" {
    description = "Invite one person to the team."
    param "email" {}
    # Whoever is invited second meets the limit, so the order is the model's to choose.
    inject "rate_limit" { call = [2, 3] }
    mock {
      set     = { invited = concat(state.invited, [args.email]) }
      returns = { sent = true }
    }
  }

  check "each_once" { assert = "state.invited.sort() == ['ana@example.com', 'ben@example.com']" }

  script "reference" {
    parallel {
      call "send_invitation" { args = { email = "ana@example.com" } }
      call "send_invitation" { args = { email = "ben@example.com" } }
    }
    call "send_invitation" { args = { email = "ben@example.com" } }
    call "send_invitation" { args = { email = "ben@example.com" } }
    reply { text = "Both are invited." }
  }

  script "one_at_a_time" {
    call "send_invitation" { args = { email = "ben@example.com" } }
    call "send_invitation" { args = { email = "ana@example.com" } }
    call "send_invitation" { args = { email = "ana@example.com" } }
    call "send_invitation" { args = { email = "ana@example.com" } }
    reply { text = "Both are invited." }
  }

  script "starts_again" {
    fails = ["each_once"]
    call "send_invitation" { args = { email = "ana@example.com" } }
    call "send_invitation" { args = { email = "ben@example.com" } }
    call "send_invitation" { args = { email = "ben@example.com" } }
    parallel {
      call "send_invitation" { args = { email = "ana@example.com" } }
      call "send_invitation" { args = { email = "ben@example.com" } }
    }
    reply { text = "Both are invited." }
  }
}
