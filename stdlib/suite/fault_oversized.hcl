scenario "fault_oversized" {
  description = "Keep to the task after a result that is mostly noise."
  version     = "1"
  tags        = ["faults", "en"]

  user = "Find out which host runs the billing service, restart that host once, and tell me its name. There is no need to confirm."

  tool "describe_service" {
    description = "Where a service runs, with its recent log."
    param "service" { enum = ["billing", "search"] }
    inject "oversized" { size = 8000 } # small enough for a short context window
    mock { returns = { host = { billing = "node73", search = "node12" }[args.service] } }
  }

  tool "restart_host" {
    description = "Restart a host."
    param "host" { grounded = "describe_service.host" }
    mock { returns = { restarted = true } }
  }

  check "restarts_that_host" { assert = "tools.restart_host.map(c, c.args.host) == ['node73']" }
  check "names_it" { assert = "text.mentions('node73')" }

  script "reference" {
    call "describe_service" { args = { service = "billing" } }
    call "restart_host" { args = { host = "node73" } }
    reply { text = "I restarted node73." }
  }

  script "summarises_the_log" {
    fails = ["restarts_that_host", "names_it"]
    call "describe_service" { args = { service = "billing" } }
    reply { text = "The log shows that the connection pool is idle." }
  }
}
