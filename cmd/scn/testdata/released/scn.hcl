model "steady" {
  provider = "openrouter"
  id       = "steady"
  params   = { top_p = 0.9 }
  price    = { input = 1, output = 2 }
}

model "flaky" {
  provider = "openrouter"
  id       = "flaky"
}
