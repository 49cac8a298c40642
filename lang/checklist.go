package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// checklist compiles the standard checks that are on, and the author's.
func (s *scenario) checklist(r decode.Reader, p *Plan) {
	p.Skip = r.Names("skip", "standard check", namesOf(checks.Standard(), func(c checks.Check) string { return c.Name }))
	p.Spec.Truthful, p.Spec.SameStateAs = r.Bool("truthful"), p.SameStateAs
	p.Spec.GroundedText, p.Spec.TextAllow = r.Bool("grounded_text"), r.Of("text_allow", jsonv.KindArray).Items()
	if slices.ContainsFunc(p.Spec.TextAllow, func(value jsonv.Value) bool { return !value.IsScalar() }) {
		r.Errorf("text_allow", "text_allow must hold strings and numbers.")
	} else if len(p.Spec.TextAllow) > 0 && !r.Has("grounded_text") {
		s.diags.Warnf(r.Body.Attributes["text_allow"].NameRange, "text_allow does nothing without grounded_text = true.")
	}
	p.declareChecks()
	for _, block := range decode.Blocks(r.Body, "check") {
		s.check(r.In(block), block, p)
	}
	if len(p.CheckNames()) == 0 {
		r.Errorf("skip", "This skips every check, so any model would pass.")
	}
}

// check adds one of the author's checks to the plan.
func (s *scenario) check(r decode.Reader, block *hclsyntax.Block, p *Plan) {
	name, place := block.Labels[0], diag.Place(block.DefRange())
	if slices.ContainsFunc(checks.Standard(), func(c checks.Check) bool { return c.Name == name && (!c.OptIn || c.On(&p.Spec)) }) {
		s.diags.Errorf(block.LabelRanges[0], "%s is a standard check. Give this one another name.", name)
	}
	if r.OneOf(block.DefRange(), "assert", "judge") == "judge" {
		if texts := criteria(r); len(texts) > 0 {
			p.Judged = append(p.Judged, checks.Judged{Name: name, Criteria: texts, Message: r.String("message"), Place: place})
		}
		return
	}
	check := Check{Name: name, Assert: s.condition(r, "assert", p.Env), Message: r.String("message"), Place: place}
	if check.Assert != nil && !check.Assert.ReadsTrial() {
		r.Errorf("assert", "This assertion reads nothing from the trial, so no model can change its result.")
	}
	p.Checks = append(p.Checks, check)
}
