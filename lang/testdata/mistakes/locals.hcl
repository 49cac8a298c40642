locals {
  a    = local.b # error: depends on itself
  b    = local.a
  c    = local.citty # error: Did you mean "city"?
  city = local.later
}
locals {
  later = "Oslo"
  city  = "Bergen"       # error: already a local
  key   = file(".env")   # error: Cannot read
  zero  = 1 / 0          # error: divides by zero
}
