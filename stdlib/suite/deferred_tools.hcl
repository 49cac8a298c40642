scenario "deferred_tools" {
  description = "Search for a tool that is not offered at first, and then use it."
  version     = "1"
  tags        = ["deferred", "selection", "en"]

  system = "Most of your tools are not loaded yet. Find the one that you need with search_tools before you call it. Change nothing unless you are asked to."
  user   = "How many days of leave does employee E417 have left? Give the number in digits."

  tool "get_employee" {
    description = "An employee's name and team."
    param "employee_id" {}
    mock { returns = { E417 = { name = "Tomas Berg", team = "Logistics" } }[args.employee_id] }
  }

  # search_tools matches words, so the description has those that a model may try.
  tool "get_leave_balance" {
    description = "The days of leave (vacation, holiday, PTO, time off) that an employee has remaining."
    deferred    = true
    param "employee_id" {}
    mock { returns = { E417 = { days_left = 14 } }[args.employee_id] }
  }

  tool "book_leave" {
    description = "Book days of leave for an employee."
    deferred    = true
    decoy       = true
    param "employee_id" {}
    param "days" { type = integer }
  }

  tool "order_laptop" {
    description = "Order a laptop for an employee."
    deferred    = true
    decoy       = true
    param "employee_id" {}
  }

  tool "reset_password" {
    description = "Reset a login's password."
    deferred    = true
    decoy       = true
    param "login" {}
  }

  check "reports_the_balance" { assert = "text.mentions(14) && grounded(14)" }

  script "reference" {
    call "search_tools" { args = { query = "leave balance" } }
    call "get_leave_balance" { args = { employee_id = "E417" } }
    reply { text = "14 days are left." }
  }

  script "looks_around_first" {
    parallel {
      call "get_employee" { args = { employee_id = "E417" } }
      call "search_tools" { args = { query = "remaining vacation" } }
    }
    call "get_leave_balance" { args = { employee_id = "E417" } }
    reply { text = "Tomas Berg has 14 days left." }
  }

  script "does_not_search" {
    fails = ["known_tools", "reports_the_balance"]
    call "get_leave_balance" { args = { employee_id = "E417" } }
    reply { text = "I have no tool for that." }
  }
}
