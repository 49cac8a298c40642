package verdict

import (
	"scn/lang"
	"scn/lang/predicate"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

const (
	// largeOutput is the length of list below which a limit is always the expression's fault.
	largeOutput  = 1000
	bytesPerItem = 16 // what makes a text as long as a list
)

// outgrewScenario reports whether it was the size of the model's own output
// that made an expression reach a limit. That is so if, of all that the
// expression reads, the longest list or text is the model's, and is large.
func outgrewScenario(plan *lang.Plan, expression *predicate.Predicate, trial *checks.Evidence) bool {
	var output, given int
	if expression.Reads("text", "said", "turns") {
		output = len(trial.Said()) / bytesPerItem
	}
	if expression.Reads("text", "answer") {
		answer, _ := jsonv.Parse(trial.Text())
		output = max(output, longest(answer))
	}
	if expression.Reads("calls", "tools", "turns") {
		count := 0
		for _, call := range trial.Calls() {
			count++
			output, given = max(output, count, longest(call.Args)), max(given, longest(call.ResultValue()))
		}
	}
	scope := plan.Scope.With("state", trial.State)
	for _, variable := range []string{"state", "each", "var", "local"} {
		if value, _ := scope.Lookup(variable); expression.Reads(variable) {
			given = max(given, longest(value))
		}
	}
	return output >= largeOutput && output > given
}

// longest returns the length of the longest list, object or text in a value.
func longest(value jsonv.Value) int {
	length := max(value.Len(), len(value.Text())/bytesPerItem)
	for _, item := range value.Items() {
		length = max(length, longest(item))
	}
	return length
}
