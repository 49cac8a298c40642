locals {
  date  = 2026-01-15 # error: would be computed as arithmetic
  phone = 555-1234   # error: would be computed as arithmetic
  zip   = 02134      # error: lose its leading zero
  fine  = [555 - 1234, 0.5, 0, 10 / 2]
}
