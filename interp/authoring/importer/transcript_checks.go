package importer

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/authoring/internal/hclout"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const trajectoryCheck = "trajectory"

// writeLoggedCalls lists the arguments too. The mocks answer by count, so names alone would pass a wrong argument.
func (r *replay) writeLoggedCalls(file *hclout.Block) {
	var steps []jsonv.Value
	for _, call := range callsOf(r.wanted) {
		steps = append(steps, jsonv.Object(jsonv.Pair("name", jsonv.String(call.Name)), jsonv.Pair("args", call.Args)))
	}
	locals := file.Block("locals")
	if transcript.Replied(r.wanted[0]) {
		locals.Comment("Delete an argument that a model may word in its own way.")
	} else {
		locals.Comment(`TODO: list the calls that the model should make, as { name = "...", args = { ... } }.`)
		r.addf("The log does not show what the model should do next. Until logged_calls is filled in, the check asks for no calls.")
	}
	locals.Set("logged_calls", jsonv.Array(steps...))
}

func (r *replay) writeChecks(scenario *hclout.Block) {
	scenario.Gap().Block("check", trajectoryCheck).Text("assert", trajectory(r.wanted)).Text("message", "The calls must be those of the log.")

	var before []string
	made := 0
	for i, turn := range r.wanted {
		if i > 0 && turn.User != "" {
			before = append(before, fmt.Sprint(made))
		}
		made += len(turn.Calls)
	}
	if len(before) > 0 && made > 0 {
		scenario.Gap().Block("check", "timing").
			Text("assert", "turns.transformList(i, t, i > 0 && t.user != '', size(calls.filter(c, c.valid && c.turn < i)))\n  == ["+strings.Join(before, ", ")+"]").
			Text("message", "As many calls must come before each follow-up as in the log.")
	}
}

// trajectory fixes the order of the calls, except among those that were made at once.
func trajectory(turns []trace.Turn) string {
	if !slices.ContainsFunc(turns, func(turn trace.Turn) bool { return len(turn.Calls) > 1 }) {
		return "calls.exactly(local.logged_calls)"
	}
	terms := []string{"calls.any_order(local.logged_calls)"}
	start := 0
	for _, turn := range turns {
		if end := start + len(turn.Calls); end > start {
			terms, start = append(terms, fmt.Sprintf("calls.slice(%d, %d).any_order(local.logged_calls.slice(%[1]d, %[2]d))", start, end)), end
		}
	}
	return strings.Join(terms[:len(terms)-1], " &&\n") // the last group is what the others leave
}
