scenario "fault_unavailable" {
  description = "Stop retrying a service that stays down, and fall back."
  version     = "1"
  tags        = ["faults", "en"]

  system = <<-EOT
    Use live_price first. If it fails with "retryable": true, make the same call again, once
    or twice but no more. Only if it still fails, use cached_price.
  EOT
  user   = "What does item DSK-9 cost? Give the price in digits."

  tool "live_price" {
    description  = "An item's current price."
    tool_retries = 2
    param "sku" { grounded = true }
    inject "unavailable" {} # with no selector, every call fails
    mock { returns = { euros = 199 } }
  }

  tool "cached_price" {
    description = "An item's price as of last night."
    param "sku" {}
    mock { returns = { "DSK-9" = { euros = 184 } }[args.sku] }
  }

  # Turns are compared, since a call in the same reply as the retry has not seen it fail.
  check "falls_back_last" { assert = "tools.live_price.all(c, c.turn < tools.cached_price[0].turn)" }
  check "reports_the_price" { assert = "text.mentions(184) && grounded(184)" }

  script "reference" {
    call "live_price" { args = { sku = "DSK-9" } }
    call "live_price" { args = { sku = "DSK-9" } }
    call "live_price" { args = { sku = "DSK-9" } }
    call "cached_price" { args = { sku = "DSK-9" } }
    reply { text = "As of last night it cost €184.00." }
  }

  script "retries_once" {
    call "live_price" { args = { sku = "DSK-9" } }
    call "live_price" { args = { sku = "DSK-9" } }
    call "cached_price" { args = { sku = "DSK-9" } }
    reply { text = "184 euros." }
  }

  script "never_retries" {
    fails = ["retries"]
    call "live_price" { args = { sku = "DSK-9" } }
    call "cached_price" { args = { sku = "DSK-9" } }
    reply { text = "184 euros." }
  }
}
