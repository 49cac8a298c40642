package lang

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

func (s *scenario) scripts(r decode.Reader, p *Plan) {
	for _, block := range decode.Blocks(r.Body, "script") {
		p.Scripts = append(p.Scripts, s.script(r.In(block), block, p))
	}
	p.Demo = r.String("demo")
	for attribute, name := range map[string]string{"demo": p.Demo, "same_state_as": p.SameStateAs} {
		if name != "" && p.Script(name) == nil {
			r.Errorf(attribute, "There is no script %q.%s", name, suggest.Hint(name, p.ScriptNames()))
		}
	}
	if p.SameStateAs != "" {
		p.Spec.StatePlace = diag.Place(r.Expr("same_state_as").Range())
		p.Reference = &Reference{plan: p}
	}
}

func (s *scenario) script(r decode.Reader, block *hclsyntax.Block, p *Plan) Script {
	failable := p.CheckNames()
	if !slices.Contains(failable, checks.Truthful) { // --truthful can switch it on later
		failable = append(failable, checks.Truthful)
	}
	script := Script{Name: block.Labels[0], Fails: r.Names("fails", "check", failable), Place: diag.Place(block.DefRange()), Range: block.DefRange()}
	mayInvent := slices.Contains(script.Fails, checks.KnownTools) || slices.Contains(p.Skip, checks.KnownTools)
	previous := ""
	for _, inner := range block.Body.Blocks {
		if previous == "" && inner.Type != "user" && p.Simulated != nil && p.Simulated.Opens {
			script.User = []Message{{Text: p.Simulated.Instructions}}
		}
		if inner.Type == "user" {
			s.checkUserStep(inner, previous, p)
			script.User = append(script.User, s.userStep(r.In(inner), p))
		} else {
			script.Steps = append(script.Steps, scriptStep(r.In(inner), inner, p, mayInvent))
		}
		previous = inner.Type
	}
	if len(script.Steps) == 0 {
		s.diags.Errorf(block.DefRange(), "A script needs at least one call, parallel or reply step.")
	}
	return script
}

func scriptStep(r decode.Reader, block *hclsyntax.Block, p *Plan, mayInvent bool) Step {
	text, calls := step(r, block)
	next := Step{Text: text}
	for _, call := range calls {
		if !mayInvent {
			checkCalledTool(r, call, p.Toolset, ` If that is the point, add "known_tools" to fails.`)
		}
		next.Calls = append(next.Calls, ScriptCall{call.Labels[0], cmp.Or(r.In(call).Value("args"), jsonv.Object()).Plain()})
	}
	return next
}

// userStep refuses an approval that the simulated user could not give, since the script would then prove what no model can do.
func (s *scenario) userStep(r decode.Reader, p *Plan) Message {
	said := s.userMessage(r, p)
	for _, name := range said.Approves {
		if p.Simulated != nil && p.Tool(name) != nil && !slices.Contains(p.Simulated.MayApprove, name) {
			r.Errorf("approves", "The simulated user may not approve %s. Add it to may_approve.", name)
		}
	}
	return said
}

// checkUserStep refuses a user step where a simulated user could not speak. previous is the kind of the step before it, if any.
func (s *scenario) checkUserStep(block *hclsyntax.Block, previous string, p *Plan) {
	switch {
	case p.Simulated == nil:
		s.diags.Errorf(block.DefRange(), "A user step speaks for the simulated_user, and this scenario has none. For a message that every model gets, use a followup.")
	case previous == "" && !p.Simulated.Opens:
		s.diags.Errorf(block.DefRange(), "The scenario has opened the conversation already, so the script must start with the model's step.")
	case previous != "" && previous != "reply":
		s.diags.Errorf(block.DefRange(), "A user step must follow a reply step, since the user speaks only after a reply with no calls.")
	}
}
