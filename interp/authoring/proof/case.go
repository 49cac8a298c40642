package proof

import (
	"context"
	"fmt"
	"slices"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/dispatch"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// extremeCost stands for the kind of mutant when a check fails by usage or duration.
const extremeCost mutate.Kind = "extreme usage or duration"

// caseTest is the test of one case. It keeps no trace, since there may be very many cases.
type caseTest struct {
	plan    *lang.Plan
	stage   dispatch.Stage
	mutated bool // whether to play the usual mutants

	passing       []*lang.Script // those that passed, as they should
	disagreements []*Disagreement
	failures      []failure
	metered       []string // the checks that stayed blocked for a passing script
	mutants       int
	caught        int
	survivors     []*Survivor
	notes         []string
	followups     map[int]bool   // those that a script was sent
	faults        map[fault]bool // those that a script met
	mocks         mockCoverage
}

// failure is a check failing as it should: for a script, or else for a kind of mutant.
type failure struct {
	check, script string
	kind          mutate.Kind
}

type fault struct {
	tool   string
	inject int // from 1
}

func (t *caseTest) run(ctx context.Context) {
	var originals []*trace.Trace
	seen := map[string]bool{} // by conduct, to skip a mutant that repeats a passing script or another mutant
	for i := range t.plan.Scripts {
		script := &t.plan.Scripts[i]
		if played, agrees := t.runScript(ctx, script); agrees && len(script.Fails) == 0 {
			t.passing, originals, seen[conduct(played)] = append(t.passing, script), append(originals, played), true
		}
	}
	if !t.mutated {
		return
	}
	for i, original := range originals {
		for _, mutant := range mutate.Usual(t.plan, original) {
			played, err := t.play(ctx, t.passing[i], mutant.Steps)
			if err != nil {
				t.notes = append(t.notes, fmt.Sprintf("A model that would %s gets no verdict: %v", mutant.Change, err))
			} else if key := conduct(played); !seen[key] {
				seen[key] = true
				t.score(t.passing[i], mutant, played)
			}
		}
	}
}

func (t *caseTest) runScript(ctx context.Context, script *lang.Script) (played *trace.Trace, agrees bool) {
	played, err := t.play(ctx, script, script.Steps)
	d := &Disagreement{Script: script.Name, Place: script.Place}
	if err != nil {
		d.Error, t.disagreements = err.Error(), append(t.disagreements, d)
		return played, false
	}
	t.noteReached(played)
	results := verdict.Judge(t.plan, played)
	atExtremes := failingAtExtremes(t.plan, played, results)
	for _, result := range results {
		failed, expected := result.Status == checks.Fail, slices.Contains(script.Fails, result.Name)
		switch {
		case failed && expected:
			t.failures = append(t.failures, failure{check: result.Name, script: script.Name})
		case failed:
			d.Unexpected = append(d.Unexpected, result)
		case slices.Contains(atExtremes, result.Name):
			t.failures = append(t.failures, failure{check: result.Name, kind: extremeCost})
		case expected:
			d.Unmet = append(d.Unmet, result)
		}
	}
	if len(d.Unexpected)+len(d.Unmet) > 0 {
		d.Hint, t.disagreements = outOfStep(script, played), append(t.disagreements, d)
		return played, false
	}
	if len(script.Fails) == 0 {
		t.metered = append(t.metered, results.Having(checks.Blocked)...)
		if hint := outOfStep(script, played); hint != "" {
			t.notes = append(t.notes, fmt.Sprintf("Script %s passes. %s", script.Name, hint))
		}
	}
	return played, true
}

func (t *caseTest) score(script *lang.Script, mutant mutate.Mutant, played *trace.Trace) {
	failed := verdict.Judge(t.plan, played).Having(checks.Fail)
	for _, name := range failed {
		t.failures = append(t.failures, failure{check: name, kind: mutant.Kind})
	}
	t.mocks.add(t.plan, played)
	t.mutants++
	if len(failed) > 0 {
		t.caught++
	} else {
		t.survivors = append(t.survivors, &Survivor{Script: script.Name, Kind: mutant.Kind, Change: mutant.Change, Value: mutant.Value})
	}
}

// search looks for any mutant that fails one check.
func (t *caseTest) search(ctx context.Context, check lang.Check) (kind mutate.Kind, found bool) {
	alone := *t.plan
	alone.Standard, alone.Checks = nil, []lang.Check{check}
	for _, script := range t.passing {
		original, err := t.play(ctx, script, script.Steps)
		if err != nil {
			break
		}
		for _, mutant := range append(mutate.Usual(t.plan, original), mutate.Aimed(t.plan, original, check.Assert)...) {
			if played, err := t.play(ctx, script, mutant.Steps); err == nil && verdict.Judge(&alone, played)[0].Status == checks.Fail {
				return mutant.Kind, true
			}
		}
	}
	return "", false
}

func (t *caseTest) noteReached(played *trace.Trace) {
	if t.followups == nil {
		t.followups, t.faults = map[int]bool{}, map[fault]bool{}
	}
	t.mocks.add(t.plan, played)
	sent := map[int]bool{}
	for _, turn := range played.Turns[1:] {
		for i, followup := range t.plan.Followups {
			if !sent[i] && !turn.Simulated && followup.Text == turn.User {
				sent[i], t.followups[i] = true, true
				break
			}
		}
	}
	for _, call := range played.Calls() {
		if call.Inject > 0 {
			t.faults[fault{call.Name, call.Inject}] = true
		}
	}
}

// outOfStep says how a script had too few steps for its conversation, or too many.
func outOfStep(script *lang.Script, played *trace.Trace) string {
	steps, turns := len(script.Steps), len(played.Turns)
	switch {
	case turns > steps && played.Turns[steps].User != "":
		return fmt.Sprintf("It has no step left to answer %s, so it gave an empty reply.", jsonv.String(played.Turns[steps].User).Brief())
	case turns > steps:
		return "It has no reply step after its last call, so it gave an empty reply."
	case turns == steps:
		return ""
	}
	why := map[trace.Stop]string{trace.StopReply: "no follow-up applied", trace.StopCondition: "stop_when held", trace.StopTurnLimit: "max_turns was reached", trace.StopUserLimit: "max_turns was reached"}
	if len(script.User) > 0 {
		why[trace.StopReply] = "no follow-up applied and no user step was left"
	}
	return fmt.Sprintf("Only %d of its %d steps were played, because %s.", turns, steps, why[played.Stop])
}
