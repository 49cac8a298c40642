package lang

import (
	"fmt"

	"scn/stdlib/checks"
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
	return hashes
}

// digestDeclarations hashes what the scenario declares for one standard check.
func (p *Plan) digestDeclarations(d *digest, check string) {
	switch check {
	case checks.Finished:
		d.text(fmt.Sprint(p.Spec.AllowRefusal))
	case checks.ValidAnswer:
		d.text(p.Answer.Schema.JSON.String())
	case checks.Grounded:
		d.text(p.Answer.Schema.JSON.String())
		d.rules(p.Spec.Answer.Grounded)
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
