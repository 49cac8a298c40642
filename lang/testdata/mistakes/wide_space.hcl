scenario "a" {
  user　= "Hi" # error: full-width space
}
