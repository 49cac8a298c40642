package lang

import (
	"fmt"

	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// CheckHashes returns a hash of each check by itself, in the order of CheckNames.
func (p *Plan) CheckHashes() (hashes []string) {
	for _, check := range p.Standard {
		d := newDigest(p.Scope)
		p.digestDeclarations(d, check.Name)
		hashes = append(hashes, d.sum())
	}
	for _, check := range p.Checks {
		d := newDigest(p.Scope)
		d.predicate(check.Assert)
		d.inputs(d.perCase)
		if check.Assert.Reads("answer") && p.Answer != nil {
			p.digestDeclarations(d, checks.ValidAnswer)
		}
		hashes = append(hashes, d.sum())
	}
	for _, check := range p.Judged {
		d := newDigest(p.Scope)
		d.text(check.Criteria...)
		hashes = append(hashes, d.sum())
	}
	return hashes
}

// digestDeclarations hashes what the scenario declares for one standard check.
func (p *Plan) digestDeclarations(d *digest, check string) {
	switch check {
	case checks.Finished:
		d.text(fmt.Sprint(p.Spec.AllowRefusal))
	case checks.ValidAnswer:
		d.answer(p.Answer)
	case checks.Grounded:
		d.answer(p.Answer)
		d.rules(p.Spec.Answer.Grounded)
	case checks.GroundedText:
		d.text(namesOf(p.Spec.TextAllow, jsonv.Value.String)...)
	case checks.FinalState:
		d.script(p.Script(p.SameStateAs))
	}
	for _, tool := range p.Tools {
		switch check {
		case checks.NoDecoys:
			d.text(fmt.Sprint(tool.Decoy))
		case checks.Approved:
			d.text(fmt.Sprint(tool.NeedsApproval))
		case checks.Retried:
			d.text(optional(tool.Retries))
		case checks.FaultsFired:
			d.text(namesOf(tool.Faults, func(fault checks.Fault) string { return fmt.Sprint(fault.Optional) })...)
		case checks.GroundedArgs:
			d.text(tool.Name)
			d.rules(tool.Grounded)
		}
	}
}

func (d *digest) answer(answer *Answer) {
	d.text(answer.Schema.JSON.String())
	if answer.Embedded {
		d.text("embedded")
	}
}

// script hashes a script's steps. A nil script adds nothing.
func (d *digest) script(script *Script) {
	if script != nil {
		d.text(fmt.Sprintf("%q %q", script.Steps, script.User))
	}
}
