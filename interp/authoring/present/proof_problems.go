package present

import (
	"cmp"
	"fmt"

	"scn/interp/authoring/proof"
	"scn/interp/internal/layout"
	"scn/interp/term"
	"scn/stdlib/checks"
)

// problems writes what keeps a scenario from being proved.
func (p *proofPage) problems(one *proof.Proof) {
	problem := p.Bad("  ✗ ")
	if one.NeedsServer {
		p.Line(problem, "It is not proved, since it has real tools or a read_back. Add --server NAME or, for an agent's own tools, run it with --agent-model script/NAME.")
	}
	for _, d := range one.Disagreements[:min(len(one.Disagreements), mostProblems)] {
		p.Line(problem, fmt.Sprintf("Script %s disagrees with the checklist%s.", p.Bold(term.Line(d.Script)), inCases(d.Cases)))
		p.disagreement(d)
	}
	if more := len(one.Disagreements) - mostProblems; more > 0 {
		p.Line(problem, fmt.Sprintf("And %d more, which --json lists.", more))
	}
	if len(one.Unscripted) > 0 {
		p.needsPassing = true
		p.Line(problem, fmt.Sprintf("There is no passing script%s, so nothing shows that a model can pass.", inCases(one.Unscripted)))
		p.Source("    ", checks.Result{Place: one.Place})
	}
	for _, check := range one.Checks {
		if check.Unproved {
			p.needsFailing = cmp.Or(p.needsFailing, check)
			p.Line(problem, fmt.Sprintf("Check %s failed for no script and no mutant, so it may check nothing.", p.Bold(term.Line(check.Name))))
			p.Source("    ", checks.Result{Place: check.Place, Assert: check.Assert})
		}
	}
}

func (p *proofPage) disagreement(d *proof.Disagreement) {
	const indent = "    "
	p.Source(indent, checks.Result{Place: d.Place})
	for _, text := range []string{d.Error, d.Hint} {
		if text != "" {
			p.Line(indent, term.Line(text))
		}
	}
	for _, result := range d.Unexpected {
		p.Line(indent, p.Bold(term.Line(result.Name))+" failed, and is not in fails:")
		p.Reasons(indent+"  ", result)
	}
	for _, result := range d.Unmet {
		outcome := "passed"
		if result.Status == checks.Blocked {
			outcome = "was blocked, which is not failing: " + layout.Brief(result.Detail)
		}
		p.Line(indent, p.Bold(term.Line(result.Name))+" is in fails, but "+outcome+".")
	}
}

// advice shows, once, how to write the scripts that are missing. They are not wrapped, so that they can be copied.
func (p *proofPage) advice() {
	const steps = "    call \"TOOL\" { args = { NAME = \"VALUE\" } }\n    reply { text = \"...\" }\n  }\n"
	if p.needsPassing {
		p.Paragraph()
		p.Line("", "Add a script to the scenario that does what a good model would:")
		p.Paragraph()
		p.Write("  script \"reference\" {\n" + steps)
	}
	if check := p.needsFailing; check != nil {
		p.Paragraph()
		p.Line("", "Fix such a check, or add a script that makes the mistake that it should catch, and list in fails every check that the script fails:")
		p.Paragraph()
		p.Write(fmt.Sprintf("  script %q {\n    fails = [%q]\n", "breaks_"+check.Name, check.Name))
		if check.Case != "" {
			p.Write(fmt.Sprintf("    cases = [%q]\n", check.Case))
		}
		p.Write(steps)
	}
}
