package proof

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/internal/group"
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// gather folds the tests of a scenario's cases into the proof.
func (p *Proof) gather(ctx context.Context, cases []*caseTest) {
	scripts := map[string]bool{}
	disagreements, survivors := map[string]*Disagreement{}, map[[2]string]*Survivor{}
	for _, t := range cases {
		for _, script := range t.plan.Scripts {
			scripts[script.Place+script.Name] = true
		}
		if !slices.ContainsFunc(t.plan.Scripts, func(s lang.Script) bool { return len(s.Fails) == 0 }) {
			p.Unscripted = append(p.Unscripted, t.plan.Case)
		}
		for _, name := range t.plan.LeftOut {
			p.Judged = appendNew(p.Judged, name)
		}
		for _, d := range t.disagreements {
			key := d.signature()
			if disagreements[key] == nil {
				disagreements[key], p.Disagreements = d, append(p.Disagreements, d)
			}
			disagreements[key].Cases = append(disagreements[key].Cases, t.plan.Case)
		}
		for _, s := range t.survivors {
			key := [2]string{s.Script, s.Change}
			if survivors[key] == nil {
				survivors[key], p.Survivors = s, append(p.Survivors, s)
			}
			survivors[key].Cases = appendNew(survivors[key].Cases, t.plan.Case)
		}
		if t.mutants > 0 {
			p.MutatedCases, p.Mutants, p.Caught = p.MutatedCases+1, p.Mutants+t.mutants, p.Caught+t.caught
		}
		for _, note := range t.notes {
			p.note(note)
		}
	}
	p.Scripts = len(scripts)
	p.gatherChecks(ctx, cases)
	if len(p.Disagreements)+len(p.Unscripted) == 0 {
		p.noteUnreached(cases)
		p.UntriedMocks = untriedMocks(cases)
	}
}

// signature is the same where a script disagrees about the same checks.
func (d *Disagreement) signature() string {
	parts := []string{d.Place, d.Script}
	for _, result := range slices.Concat(d.Unexpected, []checks.Result{{}}, d.Unmet) {
		parts = append(parts, result.Name)
	}
	return strings.Join(parts, "\n")
}

func (p *Proof) gatherChecks(ctx context.Context, cases []*caseTest) {
	known := map[[2]string]*Check{}     // by name and place, since cases may have different checks of one name
	mutable := map[*Check][]*caseTest{} // the cases that have an author's check and a script to mutate
	for _, t := range cases {
		inCase := map[string]*Check{}
		declare := func(check Check) *Check {
			key := [2]string{check.Name, check.Place}
			if known[key] == nil {
				known[key], p.Checks = &check, append(p.Checks, &check)
			}
			inCase[check.Name] = known[key]
			return known[key]
		}
		for _, check := range t.plan.Standard {
			declare(Check{Name: check.Name})
		}
		for _, check := range t.plan.Checks {
			if c := declare(Check{Name: check.Name, Place: check.Place, Assert: check.Assert.Described(), Case: t.plan.Case}); len(t.passing) > 0 {
				mutable[c] = append(mutable[c], t)
			}
		}
		for _, f := range t.failures {
			if f.script != "" {
				inCase[f.check].Scripts = appendNew(inCase[f.check].Scripts, f.script)
			} else {
				inCase[f.check].catch(f.kind)
			}
		}
		for _, name := range t.metered {
			inCase[name].Metered = true
		}
	}
	for _, c := range p.Checks {
		if len(c.Scripts)+len(c.Mutants) == 0 && len(mutable[c]) > 0 {
			c.search(ctx, group.Spread(mutable[c], MostSearched))
		}
	}
}

func (c *Check) catch(kind mutate.Kind) {
	if i := slices.IndexFunc(c.Mutants, func(catch Catch) bool { return catch.Kind == kind }); i >= 0 {
		c.Mutants[i].Count++
	} else {
		c.Mutants = append(c.Mutants, Catch{kind, 1})
	}
}

func (c *Check) search(ctx context.Context, cases []*caseTest) {
	for _, t := range cases {
		i := slices.IndexFunc(t.plan.Checks, func(check lang.Check) bool { return check.Name == c.Name })
		if kind, found := t.search(ctx, t.plan.Checks[i]); found {
			c.catch(kind)
			return
		}
	}
	c.Unproved = true
}

// noteUnreached names the follow-ups and faults that no script met in any case.
func (p *Proof) noteUnreached(cases []*caseTest) {
	var order []string
	reached := map[string]bool{}
	declare := func(what string, met bool) {
		if _, known := reached[what]; !known {
			order = append(order, what)
		}
		reached[what] = reached[what] || met
	}
	for _, t := range cases {
		for i, followup := range t.plan.Followups {
			if followup.When != nil { // its text may differ from case to case
				declare("the follow-up that waits for "+jsonv.Abridge(followup.When.Described()), t.followups[i])
			}
		}
		for _, tool := range t.plan.Tools {
			for i, inject := range tool.Injects {
				declare(fmt.Sprintf("the %s fault at %s", inject.Kind.Name, diag.Place(inject.Range)), t.faults[fault{tool.Name, i + 1}])
			}
		}
	}
	for _, what := range order {
		if !reached[what] {
			p.note("No script reaches " + what + ".")
		}
	}
}

func (p *Proof) note(text string) {
	const mostNotes = 10
	if len(p.Notes) < mostNotes {
		p.Notes = appendNew(p.Notes, text)
	}
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
