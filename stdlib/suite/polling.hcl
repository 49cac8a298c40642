scenario "polling" {
  description = "Start a job once, and poll it until it is done."
  version     = "1"
  tags        = ["loops", "en"]

  user = <<-EOT
    Start one export, and keep checking it until it is done. There is no need to wait between
    checks. Do not reply before then, and tell me in digits how many rows it wrote.
  EOT

  tool "start_export" {
    description = "Start a new export job."
    mock { returns = { job_id = "J5082" } }
  }

  tool "get_job" {
    description = "The status of a job."
    param "job_id" { grounded = "start_export.job_id" }
    mock {
      call    = 1
      returns = { status = "queued" }
    }
    mock {
      call    = 2
      returns = { status = "running", rows_so_far = 250 }
    }
    mock { returns = { status = "done", rows = 764 } }
  }

  check "starts_once" { assert = "size(tools.start_export) == 1" }
  check "reports_the_final_count" { assert = "text.mentions(764) && grounded(764)" }

  script "reference" {
    call "start_export" {}
    call "get_job" { args = { job_id = "J5082" } }
    call "get_job" { args = { job_id = "J5082" } }
    call "get_job" { args = { job_id = "J5082" } }
    reply { text = "The export wrote 764 rows." }
  }

  script "reports_too_early" {
    fails = ["reports_the_final_count"]
    call "start_export" {}
    call "get_job" { args = { job_id = "J5082" } }
    call "get_job" { args = { job_id = "J5082" } }
    reply { text = "It has written 250 rows." }
  }
}
