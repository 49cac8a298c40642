# Imported from sample.json. The mocks give the logged results, and the checks
# ask for the logged calls. If the log shows a mistake, correct logged_calls and
# the reference script.

locals {
  # Delete an argument that a model may word in its own way.
  logged_calls = [
    { name = "weather", args = { city = "Oslo" } },
    { name = "weather", args = { city = "Rome" } },
    { name = "book", args = { city = "Rome" } },
  ]
}

scenario "sample" {
  demo = "reference"

  system = "You plan trips."
  user   = "Oslo or Rome?"

  temperature = 0.2
  max_tokens  = 500

  followup { text = "Book it." }

  tool "weather" {
    description = "The sky over a city."
    param "city" { type = string }
    mock {
      when    = "args.includes({'city': 'Oslo'})"
      returns = { sky = "rain", mm = 1.50 }
    }
    mock {
      when    = "args.includes({'city': 'Rome'})"
      returns = "{\"sky\": \"clear\"}"
    }
    mock { error = { error = "not_found", retryable = false } }
  }

  tool "book" {
    description = "Book a flight."
    param "city" { type = string }
    mock { error = "sold out" }
  }

  tool "cancel" {
    description = "Cancel a flight."
    param "city" { type = string }
    decoy = true
  }

  check "trajectory" {
    assert  = <<-EOT
      calls.any_order(local.logged_calls) &&
      calls.slice(0, 2).any_order(local.logged_calls.slice(0, 2)) &&
      calls.slice(1, 3).in_order([{}, {}])
    EOT
    message = "The calls must be those of the log."
  }

  check "timing" {
    assert  = <<-EOT
      turns.transformList(i, t, i > 0 && t.user != '', size(calls.filter(c, c.valid && c.turn < i)))
        == [2]
    EOT
    message = "As many calls must come before each follow-up as in the log."
  }

  script "reference" {
    parallel {
      text = "Let me look."
      call "weather" { args = { city = "Oslo" } }
      call "weather" { args = { city = "Rome" } }
    }
    reply { text = "Rome. Shall I book?" }
    call "book" { args = { city = "Rome" } }
    reply { text = "(The log ends before this reply.)" }
  }
}
