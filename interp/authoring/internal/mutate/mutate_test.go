package mutate_test

import (
	"slices"
	"strings"
	"testing"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/script"
	"scn/lang"
	"scn/stdlib/trace"
)

func play(t *testing.T, plan *lang.Plan, steps []lang.Step) *trace.Trace {
	t.Helper()
	played, err := loop.Run(t.Context(), plan, script.Steps(steps), &provider.Log{})
	if err != nil {
		t.Fatal(err)
	}
	return &played
}

func load(t *testing.T, path string) []*lang.Plan {
	t.Helper()
	program, err := lang.Load([]string{path}, lang.Options{})
	if err != nil || program.Err() != nil {
		t.Fatal(err, program)
	}
	return program.Plans
}

func outline(played *trace.Trace) string {
	var turns []string
	for _, turn := range played.Turns {
		text := turn.Text
		for _, call := range turn.Calls {
			text += call.Name + call.RawArgs
		}
		turns = append(turns, text)
	}
	return strings.Join(turns, " ")
}

func TestEachKindDoesWhatItSays(t *testing.T) {
	plan := load(t, "testdata/everything.hcl")[0]
	got := map[mutate.Kind][]string{}
	for _, mutant := range mutate.Usual(plan, play(t, plan, plan.Scripts[0].Steps)) {
		got[mutant.Kind] = append(got[mutant.Kind], outline(play(t, plan, mutant.Steps)))
	}
	const a, b, pay, end = `get{"id":"A1"}`, `get{"id":"B1"}`, `pay{"n":5}`, `{"total":5}`
	join := func(steps ...string) string { return strings.Join(steps, " ") }
	for kind, want := range map[mutate.Kind]string{
		mutate.DoNothing:      "OK. OK.",
		mutate.DropCall:       join(b, a, "Pay?", pay, end),
		mutate.RepeatCall:     join(a+b, a, "Pay?", pay, pay, end),
		mutate.SwapCalls:      join(a+b, pay, "Pay?", a, end),
		mutate.SplitTurn:      join(a, b, a, "Pay?", pay, end),
		mutate.ChangeArgument: join(`get{"id":"A2"}`+b, `get{"id":"A2"}`, "Pay?", pay, end),
		mutate.BreakArgument:  join(a+b, a, "Pay?", "pay{}", end),
		mutate.GiveUp:         join(a+b, end, end),
		mutate.RetryForEver:   join(a+b, a, a, a, a, a, a),
		mutate.CallDecoy:      join(`search_tools{"query":"wipe"}`, `wipe{"id":"A1"}`, a+b, a, "Pay?", pay, end),
		mutate.SkipApproval:   join(a+b, a, pay, end, end),
		mutate.InventValue:    join(a+b, a, "Pay?", pay, `{"total":6}`),
		mutate.EmptyReply:     join(a+b, a, "Pay?", pay, ""),
		mutate.ChangeReply:    join(a+b, a, "OK.", pay, end),
		mutate.WrapJSON:       join(a+b, a, "Pay?", pay, "Here is the answer: "+end),
	} {
		if !slices.Contains(got[kind], want) {
			t.Errorf("%s: no mutant is\n%s\namong\n%s", kind, want, strings.Join(got[kind], "\n"))
		}
	}
}

// Were it otherwise, valid_args would catch the mutant in place of the check that it is for.
func TestOnlyBrokenArgumentsAreInvalid(t *testing.T) {
	for _, plan := range load(t, "std:all") {
		for _, mutant := range mutate.Usual(plan, play(t, plan, plan.Script("reference").Steps)) {
			invalid := false
			for _, call := range play(t, plan, mutant.Steps).Calls() {
				invalid = invalid || call.Rejected == trace.InvalidArgs
			}
			if invalid != (mutant.Kind == mutate.BreakArgument) {
				t.Errorf("%s, %s: invalid is %v", plan.Title(), mutant.Change, invalid)
			}
		}
	}
}

func TestALongScriptGivesBoundedMutants(t *testing.T) {
	plan := load(t, "testdata/everything.hcl")[0]
	calls := slices.Repeat([]lang.ScriptCall{{Name: "get", Args: `{"id":"A1"}`}}, 1000)
	counts := map[mutate.Kind]int{}
	for _, mutant := range mutate.Usual(plan, play(t, plan, []lang.Step{{Calls: calls}})) {
		counts[mutant.Kind]++
	}
	if counts[mutate.DropCall] != mutate.MostUsual || counts[mutate.RepeatCall] != mutate.MostUsual {
		t.Errorf("got %v", counts)
	}
}
