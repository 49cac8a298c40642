package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/proof"
	"scn/interp/summary"
	"scn/interp/term"
)

const (
	mostProofsInFull = 8 // with more scenarios, each gets a line and its problems
	mostSurvivors    = 8
	mostProblems     = 5 // of one sort, in one scenario
)

// Proofs shows what `scn test` found: which check caught what, then what is wrong.
func Proofs(w io.Writer, proofs []*proof.Proof, style term.Style) error {
	p := proofPage{page: page{Style: style}}
	inFull := len(proofs) <= mostProofsInFull
	if !inFull {
		p.overview(proofs)
	}
	for _, one := range proofs {
		if inFull || !one.Holds() || len(one.Notes) > 0 {
			p.scenario(one, inFull)
		}
	}
	p.advice()
	p.total(proofs, inFull)
	return p.flush(w)
}

// ProofsJSON writes a line for each scenario.
func ProofsJSON(w io.Writer, proofs []*proof.Proof) error {
	type line struct {
		*proof.Proof
		Proved bool `json:"proved"`
	}
	encoder := jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true))
	for _, one := range proofs {
		if err := json.MarshalEncode(encoder, line{one, one.Holds()}); err != nil {
			return err
		}
	}
	return nil
}

type proofPage struct {
	page
	// What the advice at the end is about, if anything.
	needsPassing bool
	needsFailing *proof.Check
}

func (p *proofPage) markOf(one *proof.Proof) string {
	if one.Holds() {
		return p.mark(summary.Passed) + " "
	}
	return p.mark(summary.FellShort) + " "
}

func (p *proofPage) overview(proofs []*proof.Proof) {
	table := term.Table{Header: []string{"  scenario", "caught", "possible holes"}, Right: []int{1}}
	for _, one := range proofs {
		kinds := summary.Unique(one.Survivors, func(s *proof.Survivor) string { return string(s.Kind) })
		table.Add(p.markOf(one)+term.Line(one.Scenario), fmt.Sprintf("%d/%d", one.Caught, one.Mutants), p.Dim(list(kinds, 1)))
	}
	p.write(table.Render(p.Style))
}

func (p *proofPage) total(proofs []*proof.Proof, inFull bool) {
	var failed, mutants, caught int
	var metered []*proof.Check
	for _, one := range proofs {
		mutants, caught = mutants+one.Mutants, caught+one.Caught
		if !one.Holds() {
			failed++
		}
		for _, check := range one.Checks {
			if check.Metered {
				metered = append(metered, check)
			}
		}
	}
	outcome, text := summary.Passed, count(len(proofs), "scenario")+" proved, by scripts and with no model."
	if failed > 0 {
		outcome, text = summary.FellShort, fmt.Sprintf("%d of %s not proved.", failed, count(len(proofs), "scenario"))
	}
	if caught < mutants {
		text += fmt.Sprintf(" %d of %s survived.", mutants-caught, count(mutants, "mutant"))
	}
	if names := summary.Unique(metered, func(c *proof.Check) string { return term.Line(c.Name) }); len(names) > 0 {
		text += fmt.Sprintf(" Scripts have no usage or duration, so only a model can show that %s can pass.", list(names, 3))
	}
	if !inFull {
		text += " For the details of a scenario, add --run NAME."
	}
	p.paragraph()
	p.line(p.mark(outcome)+" ", text)
}

func (p *proofPage) scenario(one *proof.Proof, inFull bool) {
	facts := []string{count(one.Scripts, "script")}
	if one.Cases > 1 {
		facts = append(facts, count(one.Cases, "case"))
	}
	if one.Mutants > 0 {
		caught := fmt.Sprintf("%d of %s caught", one.Caught, count(one.Mutants, "mutant"))
		if one.MutatedCases < one.Cases {
			caught += ", in " + count(one.MutatedCases, "case")
		}
		facts = append(facts, caught)
	}
	p.paragraph()
	p.line(p.markOf(one), p.Bold(term.Line(one.Scenario))+"  "+p.Dim(strings.Join(facts, " · ")))
	if inFull && one.Mutants > 0 {
		p.catches(one.Checks)
		p.survivors(one)
	}
	for _, note := range one.Notes {
		p.line(p.Dim("  note: "), term.Line(note))
	}
	p.problems(one)
}

func (p *proofPage) catches(all []*proof.Check) {
	table := term.Table{Indent: 2}
	for _, check := range all {
		var caught []string
		for _, catch := range check.Mutants {
			caught = append(caught, string(catch.Kind))
		}
		if len(check.Scripts) > 0 {
			caught = append(caught, "script "+term.Line(list(check.Scripts, 2)))
		}
		if len(caught) > 0 {
			table.Add(term.Line(check.Name), p.Dim(strings.Join(caught, ", ")))
		}
	}
	p.write(table.Render(p.Style))
}

// survivors folds those that several scripts share.
func (p *proofPage) survivors(one *proof.Proof) {
	groups := summary.GroupBy(one.Survivors, func(s *proof.Survivor) string { return s.Change })
	if len(groups) > 0 {
		p.line("  ", p.Warn("Possible holes.")+" No check fails a model that would:")
	}
	for _, group := range groups[:min(len(groups), mostSurvivors)] {
		s := group[0]
		from := summary.Unique(group, func(s *proof.Survivor) string { return s.Script })
		origin := list(from, 2)
		if len(s.Cases) < one.MutatedCases {
			origin += inCases(s.Cases)
		}
		p.line("  - ", brief(s.Change+clause(" to ", s.Value, ""))+p.Dim("  from "+term.Line(origin)))
	}
	if len(groups) > mostSurvivors {
		p.line("    ", p.Dim(fmt.Sprintf("and %d more, which --json lists", len(groups)-mostSurvivors)))
	}
}

// inCases is empty for a scenario without for_each.
func inCases(cases []string) string {
	switch {
	case slices.Equal(cases, []string{""}):
		return ""
	case len(cases) == 1:
		return " in case " + term.Line(cases[0])
	}
	return " in cases " + term.Line(list(cases, 3))
}
