// Package proof shows, with no model, that a checklist means something: that
// its scripts get the verdicts which they expect, and that each check can fail.
package proof

import (
	"context"
	"slices"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/dispatch"
	"scn/interp/internal/group"
	"scn/interp/internal/parallel"
	"scn/interp/mock"
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/checks"
)

// Scripts are played in every case. These bound the cases in which mutants are.
const (
	// MostMutated cases, evenly spread, get the usual mutants. So does the first case of each script.
	MostMutated = 20
	// MostSearched cases are searched for a mutant that fails a check which nothing has failed yet.
	MostSearched = 200
)

// Proof is what was shown about one scenario, over all its cases.
type Proof struct {
	Scenario     string `json:"scenario"`
	Place        string `json:"place"`
	Cases        int    `json:"cases"`
	MutatedCases int    `json:"mutated_cases"`
	Scripts      int    `json:"scripts"`
	Mutants      int    `json:"mutants"`
	Caught       int    `json:"caught"`
	// NeedsServer is set if nothing was shown, since it has real tools and there was no server.
	NeedsServer bool `json:"needs_server,omitzero"`

	Checks        []*Check        `json:"checks"`
	Disagreements []*Disagreement `json:"disagreements"`
	// Unscripted lists the cases that have no script which is meant to pass.
	Unscripted []string    `json:"no_passing_script"`
	Survivors  []*Survivor `json:"survivors"`
	// UntriedMocks has the places of the mocks that answered no script and no mutant, in the tools that they called.
	UntriedMocks []string `json:"untried_mocks"`
	// Notes say what the scripts left untested.
	Notes []string `json:"notes"`
	// Judged names the checks that need a judge, which a proof leaves out.
	Judged []string `json:"-"`
}

// Check is an item of the checklist, and what it failed for.
type Check struct {
	Name   string `json:"name"`
	Place  string `json:"place,omitzero"`  // empty for a standard check
	Assert string `json:"assert,omitzero"` // likewise
	// Scripts names those that it failed as they expect, and Mutants counts what it caught.
	Scripts []string `json:"scripts"`
	Mutants []Catch  `json:"mutants"`
	// Metered checks hang on usage or duration, so no script can show them passing.
	Metered bool `json:"metered,omitzero"`
	// Unproved is set on an author's check that failed for nothing, though there was a script to mutate.
	Unproved bool `json:"unproved,omitzero"`
	// Case is the first that has the check.
	Case string `json:"-"`
}

// Catch counts the mutants of one kind that failed a check.
type Catch struct {
	Kind  mutate.Kind `json:"kind"`
	Count int         `json:"count"`
}

// Disagreement is a script that did not get the verdict which it expects. The details are of its first case.
type Disagreement struct {
	Script string   `json:"script"`
	Place  string   `json:"place"`
	Cases  []string `json:"cases"`
	// Unexpected holds the checks that failed and are not in fails, and Unmet those in fails that did not.
	Unexpected []checks.Result `json:"unexpected"`
	Unmet      []checks.Result `json:"unmet"`
	Error      string          `json:"error,omitzero"` // of a broken mock
	Hint       string          `json:"hint,omitzero"`  // how the script and the conversation fell out of step
}

// Survivor is a mutant that no check failed. Its Value is that of its first case.
type Survivor struct {
	Script string      `json:"script"`
	Kind   mutate.Kind `json:"kind"`
	Change string      `json:"change"`
	Value  string      `json:"value,omitzero"`
	Cases  []string    `json:"cases"`
}

// Holds reports whether the scenario passed the test. Survivors do not count against it.
func (p *Proof) Holds() bool {
	return !p.NeedsServer && len(p.Disagreements)+len(p.Unscripted) == 0 && !slices.ContainsFunc(p.Checks, func(c *Check) bool { return c.Unproved })
}

// Prove tests each scenario among the plans, whose cases must be together. The only error is the context's.
// server plays the scenarios that mocks alone cannot. If it is nil, they are not played.
func Prove(ctx context.Context, plans []*lang.Plan, server dispatch.Stage) ([]*Proof, error) {
	var scenarios [][]*caseTest
	var tests []*caseTest
	for i, plan := range plans {
		if i == 0 || plans[i-1].Range != plan.Range {
			scenarios = append(scenarios, nil)
		}
		t, last := &caseTest{plan: plan.WithoutJudge(), stage: mock.Stage}, len(scenarios)-1
		if plan.NeedsServer() {
			t.stage = server
		}
		tests, scenarios[last] = append(tests, t), append(scenarios[last], t)
	}
	for _, cases := range scenarios {
		chooseMutated(cases)
	}
	parallel.For(len(tests), func(i int) {
		if tests[i].stage != nil && ctx.Err() == nil {
			tests[i].run(ctx)
		}
	})

	proofs := make([]*Proof, len(scenarios))
	parallel.For(len(scenarios), func(i int) {
		first := scenarios[i][0].plan
		proofs[i] = &Proof{Scenario: first.Name, Place: diag.Place(first.Range), Cases: len(scenarios[i])}
		proofs[i].NeedsServer = slices.ContainsFunc(scenarios[i], func(t *caseTest) bool { return t.stage == nil })
		if !proofs[i].NeedsServer && ctx.Err() == nil {
			proofs[i].gather(ctx, scenarios[i])
		}
	})
	return proofs, ctx.Err()
}

func chooseMutated(cases []*caseTest) {
	for _, t := range group.Spread(cases, MostMutated) {
		t.mutated = true
	}
	seen := map[string]bool{}
	for _, t := range cases {
		for _, script := range t.plan.Scripts {
			t.mutated = t.mutated || len(script.Fails) == 0 && !seen[script.Place]
			seen[script.Place] = true
		}
	}
}
