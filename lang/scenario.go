package lang

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

// The limits of a scenario.
const (
	MaxRepeat       = 1_000_000
	maxCases        = 100_000 // in one file
	MostTurns       = 1000    // the highest max_turns
	maxCall         = 1_000_000
	DefaultMaxTurns = 10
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

	attributes *hclsyntax.Body // its own and its bases', without blocks
	layers     []layer         // its bases, the farthest first, and then itself
	unfinished bool            // it is a base that no scenario extends
	unexpanded bool            // a dynamic block has a mistake, so blocks are missing

	toolset    *Toolset // of the latest case
	toolsVary  bool
	toolFiles  map[string]*ToolFile                     // by the path in tools_from
	fixedTools map[toolKey]*Tool                        // those that every case can share
	joined     map[[2]*hclsyntax.Block]*hclsyntax.Block // a base's tool and a later block of its name, as one
	toolParts  map[*hclsyntax.Block][]*hclsyntax.Block  // the blocks that each joined one was made of
	unjoined   map[*hclsyntax.Block][]*hclsyntax.Block  // for a tool block that joins none, the bases' tools, for a hint
	caseLimits map[*hclsyntax.Block]map[string]bool
	conditions

	inspected map[hclsyntax.Expression]bool // the formulas that have been added to readings
	readings  []reading
	origins   map[hcl.Range]predicate.Reference // each grounded = "TOOL.PATH", to check once all cases are known
}

func (m *module) newScenario(block *hclsyntax.Block) *scenario {
	return &scenario{
		module: m, block: block, toolFiles: map[string]*ToolFile{}, fixedTools: map[toolKey]*Tool{},
		joined: map[[2]*hclsyntax.Block]*hclsyntax.Block{}, toolParts: map[*hclsyntax.Block][]*hclsyntax.Block{},
		unjoined: map[*hclsyntax.Block][]*hclsyntax.Block{}, caseLimits: map[*hclsyntax.Block]map[string]bool{}, conditions: newConditions(),
		inspected: map[hclsyntax.Expression]bool{}, origins: map[hcl.Range]predicate.Reference{},
	}
}

func (m *module) scenario(block *hclsyntax.Block) (plans []*Plan) {
	chain, whole := m.lineage(block)
	if !whole { // going on would report as missing all that the base should have given
		return nil
	}
	s := m.newScenario(block)
	s.inherit(chain)
	m.diags.Amend(func() { plans = s.compile() }, func(d *diag.Diagnostic) {
		// A base may be right for one scenario and wrong for another, as when it reads each.
		inBase := slices.ContainsFunc(chain[:len(chain)-1], func(base *hclsyntax.Block) bool { return base.Range().Overlaps(d.Range) })
		if inBase && d.Severity == diag.Error {
			d.Summary += fmt.Sprintf(" This was found through the scenario %q, at %s.", block.Labels[0], diag.Place(block.DefRange()))
		}
	})
	return plans
}

func (s *scenario) compile() (plans []*Plan) {
	s.toolsVary = s.toolsReadEach()
	r := s.reader(s.attributes, s.scope)
	if !r.Has("for_each") {
		plans = []*Plan{s.plan(r, "")}
	}
	cases := s.cases(r)
	before := s.diags.Errors()
	for i := range cases.Len() {
		r.Scope = s.scope.With("each", decode.Entry(cases, i))
		s.diags.Amend(func() { plans = append(plans, s.plan(r, s.caseKeys[i])) }, func(d *diag.Diagnostic) {
			if d.Severity == diag.Error && (i > 0 || s.sourceReadsEach(d.Range)) {
				d.Summary += fmt.Sprintf(" This is in the case %q.%s", s.caseKeys[i], s.evaluator.NameItem(cases, i))
			}
		})
		if s.diags.Errors() > before { // later cases would mostly repeat these errors
			break
		}
	}
	if len(plans) > 0 && len(plans) >= cases.Len() && !s.unexpanded {
		known := s.know(plans)
		s.typeLocals(known)
		s.checkReadings(known)
		s.checkOrigins(known)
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
		s.eachShape = schema.ShapeOf(decode.Entries(s.caseData)...)
	}
	return s.eachShape
}

// plan compiles one case. r has the scenario's attributes, and the case's scope.
func (s *scenario) plan(r decode.Reader, key string) *Plan {
	s.expander.NextCase()
	r.Body = s.body(r, key)
	p := s.basics(r, key)
	var toolBlocks []*hclsyntax.Block
	newTools := s.toolset == nil || s.toolsVary
	if newTools {
		toolBlocks = s.toolBlocks(r)
	}
	if s.unexpanded && s.mend == nil { // going on would report each use of the blocks that were not made
		return p
	}
	if newTools {
		s.toolset = s.tools(r, toolBlocks)
	}
	for _, tool := range s.toolset.Tools {
		for _, expr := range tool.perCase {
			r.Eval(expr)
		}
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
	s.readBacks(r, p)
	checkStateIsKnown(r, p)
	s.checkFaultsCanFire(p)
	return p
}

// basics starts a plan, with the attributes that depend on no block's contents.
func (s *scenario) basics(r decode.Reader, key string) *Plan {
	usualTurns := DefaultMaxTurns
	if len(decode.Blocks(r.Body, "simulated_user")) > 0 {
		usualTurns = simulatedMaxTurns
	}
	p := &Plan{
		Name: s.block.Labels[0], Case: key, Range: s.block.DefRange(), Scope: r.Scope,
		Description: r.String("description"),
		Version:     r.String("version"),
		Tags:        r.Strings("tags"),
		System:      r.String("system"),
		MaxTurns:    r.Int("max_turns", usualTurns, 1, MostTurns),
		AskAtLimit:  r.Choice("on_limit", "stop", "ask") == "ask",
		SameStateAs: r.String("same_state_as"),
		Repeat:      r.Int("repeat", 1, 1, MaxRepeat),
		MinPassRate: 1,
	}
	s.state(r, p)
	if rate := r.Float("min_pass_rate", 0, 1); rate != nil {
		p.MinPassRate, p.StatesRate = *rate, true
	}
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
