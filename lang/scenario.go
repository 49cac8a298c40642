package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/lang/tooldefs"
	"scn/stdlib/jsonv"
)

// The limits of a scenario.
const (
	MaxRepeat       = 1_000_000
	maxCases        = 100_000 // in one file
	maxTurns        = 1000
	maxCall         = 1_000_000
	defaultMaxTurns = 10
	// simulatedMaxTurns is the default with a simulated user, whose conversations are longer.
	simulatedMaxTurns = 50
)

// scenario compiles one scenario block. What does not differ between its cases is compiled once.
type scenario struct {
	*module
	block     *hclsyntax.Block
	caseKeys  []string
	caseData  jsonv.Value   // what for_each gave
	eachShape *schema.Shape // nil until needed

	toolBlocks, checkBlocks []*hclsyntax.Block // the shared ones, then its own

	toolset    *Toolset // of the latest case
	toolsVary  bool
	toolFiles  map[string][]tooldefs.Definition // by the path in tools_from
	fixedTools map[toolKey]*Tool                // those that every case can share
	// Environments, and with them the compiled expressions, are shared by the cases whose schemas give the same types.
	trialEnvs  map[[2]string]*predicate.Env
	mockEnvs   map[string]*predicate.Env
	predicates map[predicateKey]*predicate.Predicate
	caseLimits map[*hclsyntax.Block]map[string]bool

	// perCase holds the mocks' expressions that read each, but nothing of a call.
	// They can be evaluated for every case at once, which finds their mistakes before a trial does.
	perCase    []hclsyntax.Expression
	inspected  map[hclsyntax.Expression]bool // the mocks' expressions that have been added to perCase and references
	references []predicate.Reference
	origins    map[hcl.Range]predicate.Reference // of grounded = "TOOL.PATH"
}

type predicateKey struct {
	expr hclsyntax.Expression
	env  *predicate.Env
}

func (m *module) newScenario(block *hclsyntax.Block) *scenario {
	return &scenario{
		module: m, block: block, toolFiles: map[string][]tooldefs.Definition{}, fixedTools: map[toolKey]*Tool{},
		trialEnvs: map[[2]string]*predicate.Env{}, mockEnvs: map[string]*predicate.Env{},
		predicates: map[predicateKey]*predicate.Predicate{}, caseLimits: map[*hclsyntax.Block]map[string]bool{},
		inspected: map[hclsyntax.Expression]bool{}, origins: map[hcl.Range]predicate.Reference{},
	}
}

func (m *module) scenario(block *hclsyntax.Block) (plans []*Plan) {
	s := m.newScenario(block)
	s.toolBlocks = decode.Unique(append(m.sharedBlocks(block.Body, "tool"), decode.Blocks(block.Body, "tool")...), &m.diags)
	s.checkBlocks = append(m.sharedBlocks(block.Body, "check"), decode.Blocks(block.Body, "check")...)
	s.toolsVary = s.toolsReadEach()

	r := m.reader(block.Body, m.scope)
	if !r.Has("for_each") {
		plans = []*Plan{s.plan(r, "")}
	}
	cases := s.cases(r)
	before := m.diags.Errors()
	for i := range cases.Len() {
		r.Scope = m.scope.With("each", s.each(i))
		plans = append(plans, s.plan(r, s.caseKeys[i]))
		if m.diags.Errors() > before { // later cases would mostly repeat these errors
			if i > 0 {
				m.diags.Warnf(r.Expr("for_each").Range(), "The errors in this scenario came with the case %q.", s.caseKeys[i])
			}
			break
		}
	}
	if len(plans) > 0 && len(plans) >= cases.Len() {
		s.checkReferences(plans)
	}
	return plans
}

func (s *scenario) cases(r decode.Reader) jsonv.Value {
	if !r.Has("for_each") {
		return jsonv.Value{}
	}
	cases, ok := r.Eval(r.Expr("for_each"))
	switch {
	case !ok:
	case cases.Depth() == 0:
		r.Errorf("for_each", "for_each must be a list or an object, not %s.", cases.Kind())
	case cases.Len() == 0:
		r.Errorf("for_each", "for_each is empty, so this scenario would test nothing.")
	case cases.Len()+len(s.plans) > maxCases:
		r.Errorf("for_each", "for_each has %d items, and a file may have at most %d cases.", cases.Len(), maxCases)
	default:
		s.caseData = cases
		for i := range cases.Len() {
			s.caseKeys = append(s.caseKeys, cases.KeyAt(i).Text())
		}
		return cases
	}
	return jsonv.Value{}
}

// each is what a case sees under that name.
func (s *scenario) each(i int) jsonv.Value {
	return jsonv.Object(jsonv.Pair("key", s.caseData.KeyAt(i)), jsonv.Pair("value", s.caseData.Items()[i]))
}

// dataShape implements predicate.Data. The shapes are kept, since a table may be large and the environments many.
func (s *scenario) dataShape(variable string) *schema.Shape {
	if variable != "each" {
		if s.valueShapes[variable] == nil {
			value, _ := s.scope.Lookup(variable)
			s.valueShapes[variable] = schema.ShapeOf(value)
		}
		return s.valueShapes[variable]
	}
	if s.eachShape == nil {
		all := make([]jsonv.Value, s.caseData.Len())
		for i := range all {
			all[i] = s.each(i)
		}
		s.eachShape = schema.ShapeOf(all...)
	}
	return s.eachShape
}

func (s *scenario) plan(r decode.Reader, key string) *Plan {
	usualTurns := defaultMaxTurns
	if len(decode.Blocks(r.Body, "simulated_user")) > 0 {
		usualTurns = simulatedMaxTurns
	}
	p := &Plan{
		Name: s.block.Labels[0], Case: key, Range: s.block.DefRange(), Scope: r.Scope,
		Description: r.String("description"),
		Version:     r.String("version"),
		Tags:        r.Strings("tags"),
		System:      r.String("system"),
		MaxTurns:    r.Int("max_turns", usualTurns, 1, maxTurns),
		AskAtLimit:  r.Choice("on_limit", "stop", "ask") == "ask",
		State:       r.Of("state", jsonv.KindObject),
		SameStateAs: r.String("same_state_as"),
		Repeat:      r.Int("repeat", 1, 1, MaxRepeat),
		MinPassRate: 1,
	}
	if p.State.IsNull() {
		p.State = jsonv.Object()
	}
	if rate := r.Float("min_pass_rate", 0, 1); rate != nil {
		p.MinPassRate = *rate
	}
	if s.toolset == nil || s.toolsVary {
		s.toolset = s.tools(r)
	}
	for _, expr := range s.perCase {
		r.Eval(expr)
	}
	p.Toolset = s.toolset
	p.Spec.Place, p.Spec.AllowRefusal = diag.Place(p.Range), r.Bool("allow_refusal")
	p.Answer, p.Spec.Answer = s.answer(r)
	p.Env = s.trialEnv(p)
	p.Settings = settings(r, p)
	p.StopWhen = s.condition(r, "stop_when", p.Env)
	s.conversation(r, p)
	s.checklist(r, p)
	s.scripts(r, p)
	s.checkFaultsCanFire(p)
	return p
}

func settings(r decode.Reader, p *Plan) Settings {
	settings := Settings{Temperature: r.Float("temperature", 0, 10), MaxTokens: r.Int("max_tokens", 0, 1, 100_000_000)}
	if parallel := r.Of("parallel_calls", jsonv.KindBool); !parallel.IsNull() {
		settings.ParallelCalls = new(parallel.IsTrue())
	}
	if r.Has("tool_choice") {
		settings.ToolChoice = r.Choice("tool_choice", append([]string{"auto", "none", "required"}, p.ToolNames()...)...)
		if tool := p.Tool(settings.ToolChoice); tool != nil && tool.Deferred {
			r.Errorf("tool_choice", "%s is deferred, so the first request cannot force it.", tool.Name)
		} else if len(p.Tools) == 0 && settings.ToolChoice == "required" {
			r.Errorf("tool_choice", "This scenario has no tools to choose from.")
		}
	}
	return settings
}

func (s *scenario) trialEnv(p *Plan) *predicate.Env {
	key := [2]string{p.signature}
	var answer *schema.Schema
	if p.Answer != nil {
		answer, key[1] = p.Answer.Schema, p.Answer.Schema.Signature
	}
	if s.trialEnvs[key] == nil {
		tools := make([]predicate.Signature, len(p.Tools))
		for i, tool := range p.Tools {
			tools[i] = predicate.Signature{Name: tool.Name, Description: tool.Description, Schema: tool.Schema, Strict: tool.Strict}
		}
		s.trialEnvs[key] = s.cel.ForTrial(tools, answer, s.dataShape)
	}
	return s.trialEnvs[key]
}

// condition compiles an attribute that holds CEL. It gives nil if there is none, or it is wrong.
func (s *scenario) condition(r decode.Reader, name string, env *predicate.Env) *predicate.Predicate {
	if !r.Has(name) {
		return nil
	}
	key := predicateKey{r.Expr(name), env}
	compiled, known := s.predicates[key]
	if !known {
		if source := s.embedded(key.expr); source != nil {
			compiled = env.Compile(source, &s.diags)
		}
		s.predicates[key] = compiled
		if compiled != nil {
			s.references = append(s.references, compiled.References...)
		}
	}
	return compiled
}

// forCase returns the blocks that are not limited to other cases.
func (s *scenario) forCase(blocks []*hclsyntax.Block, key string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(block *hclsyntax.Block) bool {
		r := s.reader(block.Body, s.scope)
		if r.Has("cases") && s.caseLimits[block] == nil {
			s.caseLimits[block] = map[string]bool{}
			for _, name := range r.Names("cases", "case", s.caseKeys) {
				s.caseLimits[block][name] = true
			}
			if len(s.caseLimits[block]) == 0 {
				r.Errorf("cases", "cases is empty, so this %s would never apply.", block.Type)
			}
		}
		return r.Has("cases") && !s.caseLimits[block][key]
	})
}
