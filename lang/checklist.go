package lang

import (
	"cmp"
	"slices"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// checklist compiles the standard checks that are on, and the author's.
func (s *scenario) checklist(r decode.Reader, p *Plan) {
	reserved := namesOf(checks.Standard(), func(c checks.Check) string { return c.Name })
	p.Skip = r.Names("skip", "standard check", reserved)
	p.declareChecks()
	for _, block := range decode.Unique(s.forCase(s.checkBlocks, p.Case), &s.diags) {
		inner := r.In(block)
		check := Check{Name: block.Labels[0], Assert: s.condition(inner, "assert", p.Env), Message: inner.String("message"), Place: diag.Place(block.DefRange())}
		if slices.Contains(reserved, check.Name) {
			s.diags.Errorf(block.LabelRanges[0], "%s is a standard check. Give this one another name.", check.Name)
		}
		if check.Assert != nil && !check.Assert.ReadsTrial() {
			inner.Errorf("assert", "This assertion reads nothing from the trial, so no model can change its result.")
		}
		p.Checks = append(p.Checks, check)
	}
	if len(p.Standard)+len(p.Checks) == 0 {
		r.Errorf("skip", "This skips every check, so any model would pass.")
	}
}

func (s *scenario) scripts(r decode.Reader, p *Plan) {
	for _, block := range decode.Unique(s.forCase(decode.Blocks(r.Body, "script"), p.Case), &s.diags) {
		script := Script{Name: block.Labels[0], Fails: r.In(block).Names("fails", "check", p.CheckNames()), Place: diag.Place(block.DefRange())}
		mayInvent := slices.Contains(script.Fails, checks.KnownTools) || slices.Contains(p.Skip, checks.KnownTools)
		for _, inner := range block.Body.Blocks {
			text, calls := step(r.In(inner), inner)
			next := Step{Text: text}
			for _, call := range calls {
				if !mayInvent {
					checkCalledTool(r, call, p.Toolset, ` If that is the point, add "known_tools" to fails.`)
				}
				next.Calls = append(next.Calls, ScriptCall{call.Labels[0], cmp.Or(r.In(call).Value("args"), jsonv.Object()).Plain()})
			}
			script.Steps = append(script.Steps, next)
		}
		if len(script.Steps) == 0 {
			s.diags.Errorf(block.DefRange(), "A script needs at least one call, parallel or reply step.")
		}
		p.Scripts = append(p.Scripts, script)
	}
	p.Demo = r.String("demo")
	if p.Demo != "" && p.Script(p.Demo) == nil {
		r.Errorf("demo", "There is no script %q.%s", p.Demo, suggest.Hint(p.Demo, p.ScriptNames()))
	}
}
