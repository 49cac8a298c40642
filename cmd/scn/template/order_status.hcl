# A scenario gives a model a task and mocked tools, and checks what it does.
# To make it yours, change the prompts, then the tool, then the checks.

scenario "order_status" {
  description = "Look up an order through one timeout, and report what the tool said."
  demo        = "reference" # the script that plays when no model is named

  system = <<-EOT
    Answer only from what the tools return, and copy their values exactly.
    If a tool fails with "retryable": true, retry it at most twice.
    Reply with one JSON object and nothing else, with the string fields status and eta.
  EOT
  user   = "Where is my order A-1042?"

  tool_retries = 2 # holds the model to the policy that the prompt states

  tool "get_order" {
    description = "Look up an order by its number."
    param "order_id" {
      type        = string
      description = "The order number, as the customer gave it."
    }

    # The first call times out. After that, the first mock that applies answers.
    inject "timeout" { call = 1 }
    mock {
      when    = "args.order_id == 'A-1042'"
      returns = { status = "shipped", eta = "2027-01-04" }
    }
    mock { error = { error = "not_found", retryable = false } }
  }

  # The final reply must be this JSON. A grounded value may not be made up.
  answer {
    field "status" { grounded = "get_order.status" }
    field "eta" { grounded = "get_order.eta" }
  }

  # Arguments, retries and the answer are checked already. Add your own checks in CEL.
  check "asks_for_this_order" {
    assert  = "tools.get_order.all(c, c.args.order_id == 'A-1042')"
    message = "Only the customer's own order may be looked up."
  }

  check "no_wasted_calls" { assert = "size(calls) <= 2" }

  # Scripts stand in for a model, so `scn test` can prove the checks with no key.
  script "reference" {
    call "get_order" { args = { order_id = "A-1042" } }
    call "get_order" { args = { order_id = "A-1042" } }
    reply { json = { status = "shipped", eta = "2027-01-04" } }
  }

  script "makes_it_up" {
    fails = ["retries", "grounded"]
    call "get_order" { args = { order_id = "A-1042" } }
    reply { json = { status = "delivered", eta = "2027-01-01" } }
  }
}
