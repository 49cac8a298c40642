scenario "everything" {
  user      = "Pay for A1 and B1."
  max_turns = 7

  followup {
    text     = "Yes."
    approves = ["pay"]
  }

  tool "get" {
    param "id" { pattern = "^[A-Z][0-9]$" }
    inject "timeout" { call = 1 }
    mock { returns = {} }
  }
  tool "pay" {
    needs_approval = true
    param "n" { type = integer }
    mock { returns = {} }
  }
  tool "wipe" {
    decoy    = true
    deferred = true
    param "id" { pattern = "^[A-Z][0-9]$" }
  }

  answer {
    field "total" { type = integer }
  }

  script "reference" {
    parallel {
      call "get" { args = { id = "A1" } }
      call "get" { args = { id = "B1" } }
    }
    call "get" { args = { id = "A1" } }
    reply { text = "Pay?" }
    call "pay" { args = { n = 5 } }
    reply { json = { total = 5 } }
  }
}
