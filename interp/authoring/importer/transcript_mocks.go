package importer

import (
	"regexp"
	"slices"

	"scn/interp/authoring/internal/hclout"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// writeMocks answers a tool's calls by their count. The last result also answers any later call.
func (r *replay) writeMocks(block *hclout.Block, t *tool) {
	var groups [][]trace.Call
	for _, turn := range r.wanted {
		if calls := slices.DeleteFunc(slices.Clone(turn.Calls), func(call trace.Call) bool { return call.Name != t.Name }); len(calls) > 0 {
			groups = append(groups, calls)
		}
	}
	switch {
	case len(groups) > 0:
	case !transcript.Replied(r.wanted[0]) || slices.ContainsFunc(callsOf(r.logged), func(call trace.Call) bool { return call.Name == t.Name }):
		mockToDo(block) // the log does not show that it is the wrong tool, nor what a valid call gets
	default:
		block.Flag("decoy", true)
	}
	count := 0
	for g, calls := range groups {
		numbers := make([]jsonv.Value, len(calls))
		for i := range calls {
			count++
			numbers[i] = jsonv.Int(count)
		}
		conditions := tellApart(calls, t)
		for i, call := range calls {
			mock := block.Block("mock")
			switch {
			case g == len(groups)-1 && i == len(calls)-1:
			case conditions != nil:
				mock.Set("call", jsonv.Array(numbers...)).Text("when", conditions[i])
			default:
				mock.Set("call", numbers[i])
			}
			writeOutcome(mock, "returns", call)
		}
	}
}

var (
	plainText    = regexp.MustCompile(`^[^'\\\pC]*$`)
	plainInteger = regexp.MustCompile(`^-?[0-9]{1,15}$`)
)

// tellApart returns a condition for each of the calls that were made at once,
// if one argument separates them. A model may make them in another order, and each must still get its own result.
func tellApart(calls []trace.Call, t *tool) []string {
	const most = 100 // each mock lists the numbers of them all
	if len(calls) == 1 || len(calls) > most {
		return nil
	}
	for _, key := range calls[0].Args.Keys() {
		if t.compiled.Shape.Field(key) == nil || !plainText.MatchString(key) {
			continue
		}
		var conditions []string
		for _, call := range calls {
			literal, ok := celLiteral(call.Args.Get(key))
			if condition := "args['" + key + "'] == " + literal; ok && !slices.Contains(conditions, condition) {
				conditions = append(conditions, condition)
			}
		}
		if len(conditions) == len(calls) {
			return conditions
		}
	}
	return nil
}

func celLiteral(v jsonv.Value) (literal string, ok bool) {
	if v.Kind() == jsonv.KindString {
		return "'" + v.Text() + "'", len(v.Text()) <= 200 && plainText.MatchString(v.Text())
	}
	return v.Text(), plainInteger.MatchString(v.Text())
}
