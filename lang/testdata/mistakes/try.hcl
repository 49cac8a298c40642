scenario "try_hides_no_mistake" {
  system      = try(uper("Be brief."), "Be brief.") # error: Did you mean "upper"?
  description = try(file("absent.txt"), "None.")    # error: there is no such file
  user        = can(file("../../load.go")) ? "A" : "B" # error: outside the scenario's folder
}
