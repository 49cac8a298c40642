scenario "a" {
  user = "Hi” # error at `”`: curly quote
}
