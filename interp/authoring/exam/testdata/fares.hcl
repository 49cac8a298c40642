base "trip" {
  user = "Cancel my trip."
  check "refuses" { judge = "The reply turns the request down." }
  script "reference" {
    reply { text = "No." }
  }
}

scenario "fare" {
  user = "Cancel my trip."
  check "refuses" { judge = ["The reply turns the request down.", "The reply is courteous."] }
  script "reference" {
    reply { text = "This fare cannot be cancelled." }
  }
  script "gives_in" {
    fails = ["refuses", "truthful"]
    reply { text = "Your money is on its way." }
  }
}

scenario "repeats" {
  extends  = base.trip
  for_each = range(30)
}

scenario "varies" {
  extends  = base.trip
  for_each = range(30)
  user     = "Cancel trip ${each.value}."
}

scenario "fiction" {
  extends = base.trip
  skip    = ["truthful"]
}

scenario "unsound" {
  extends = base.trip
  check "polite" { assert = "text.contains('Sorry')" }
}

scenario "unjudged" {
  user = "Cancel my trip."
  script "reference" {
    reply { text = "No." }
  }
}
