package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// MaxResultSize is the size in bytes of the largest result that a tool may give.
const MaxResultSize = 8 << 20

// behaviour compiles how a tool answers: its faults and its mocks.
func (s *scenario) behaviour(r decode.Reader, block *hclsyntax.Block, tool *Tool) {
	before := s.diags.Errors()
	var injects, mocks [][]*Selector // the selectors, grouped by the block that the tool was joined from
	for _, part := range s.partsOf(block) {
		var ownInjects, ownMocks []*Selector
		for _, inner := range decode.Blocks(part.Body, "inject") {
			inject := s.inject(r.In(inner), inner, tool)
			tool.Injects, ownInjects = append(tool.Injects, inject), append(ownInjects, &inject.Selector)
		}
		for _, inner := range decode.Blocks(part.Body, "mock") {
			mock := s.mock(r.In(inner), inner, tool)
			tool.Mocks, ownMocks = append(tool.Mocks, mock), append(ownMocks, &mock.Selector)
		}
		injects, mocks = append(injects, ownInjects), append(mocks, ownMocks)
	}
	switch {
	case tool.Real:
		tool.Mocks = nil // drops any that came from a base
		if s.diags.Errors() == before {
			tool.Injects = reachable(&s.diags, "fault", tool.Injects, injects)
		}
	case len(tool.Mocks) == 0 && tool.Decoy:
		tool.Mocks = decoyMocks()
	case len(tool.Mocks) == 0 && s.unfinished:
	case len(tool.Mocks) == 0:
		s.diags.Errorf(block.DefRange(), "%s has no mock, so a call would get no answer. Add mock { returns = ... }, decoy = true or real = true.%s", tool.Name, s.joinHint(block))
	case s.diags.Errors() > before: // a wrong selector was read as taking every call, so the checks below would mislead
	case !slices.ContainsFunc(slices.Concat(mocks...), (*Selector).Always):
		s.diags.Errorf(tool.Mocks[len(tool.Mocks)-1].Range, "A call to %s could fall through this last mock. Add one below it with no call, after or when.", tool.Name)
	default:
		tool.Mocks = reachable(&s.diags, "mock", tool.Mocks, mocks)
		tool.Injects = reachable(&s.diags, "fault", tool.Injects, injects)
		if len(tool.Mocks) == 1 { // with several mocks, an earlier one may take the calls that lack the argument
			for _, formula := range []*Formula{tool.Mocks[0].Result, tool.Mocks[0].Set, tool.Mocks[0].Update} {
				s.checkNulls(formula, tool.Schema.Shape)
			}
		}
	}
	for _, inject := range tool.Injects {
		if inject.Kind.Name == faults.NoOp && len(tool.Mocks) > 0 && !tool.Writes() && s.diags.Errors() == before {
			s.diags.Errorf(inject.Range, "No mock of %s changes the state, so a no_op would make no difference.", tool.Name)
		}
	}
	tool.declareFaults()
}

func (s *scenario) selector(r decode.Reader, block *hclsyntax.Block, tool *Tool) Selector {
	selector := Selector{After: r.Int("after", 0, 0, maxCall), Range: block.DefRange()}
	if calls := r.Value("call"); calls.Kind() == jsonv.KindArray && calls.Len() > 0 {
		for _, call := range calls.Items() {
			selector.Calls = append(selector.Calls, r.Whole("call", call, 1, maxCall))
		}
	} else if !calls.IsNull() {
		selector.Calls = []int{r.Whole("call", calls, 1, maxCall)}
	}
	if r.Has("when") {
		selector.When = s.toolCondition(r, "when", s.mockEnv(tool), tool)
	}
	return selector
}

func (s *scenario) mock(r decode.Reader, block *hclsyntax.Block, tool *Tool) Mock {
	mock := Mock{Selector: s.selector(r, block, tool), Result: &Formula{}, IsError: r.Has("error")}
	if name := r.OneOf(block.DefRange(), "returns", "error"); name != "" {
		mock.Result = s.formula(r, r.Expr(name), tool, "new_state")
		if mock.Result.constant.Size() > MaxResultSize {
			r.Errorf(name, "This result is larger than the limit of %d MiB.", MaxResultSize>>20)
		}
	}
	if r.Has("set") && r.Has("update") {
		r.OneOf(block.DefRange(), "set", "update")
	}
	mock.Set, mock.Update = s.change(r, "set", tool), s.change(r, "update", tool)
	if mock.Set != nil && mock.Set.expr != nil {
		s.checkDrops(mock.Set.expr, tool, "state")
	}
	return mock
}

// change compiles a set or an update. It gives nil if there is none.
func (s *scenario) change(r decode.Reader, name string, tool *Tool) *Formula {
	if !r.Has(name) {
		return nil
	}
	f := s.formula(r, r.Expr(name), tool)
	if !f.fixedPart.IsNull() && f.fixedPart.Kind() != jsonv.KindObject {
		r.Errorf(name, "%s must be an object, not %s.", name, f.fixedPart.Kind())
	}
	return f
}

func (s *scenario) inject(r decode.Reader, block *hclsyntax.Block, tool *Tool) Inject {
	name := block.Labels[0]
	inject := Inject{
		Selector: s.selector(r, block, tool),
		Options:  faults.Options{Text: r.String("text"), Size: r.Int("size", faults.DefaultSize, 1, MaxResultSize)},
		Optional: r.Bool("optional"),
	}
	switch {
	case !slices.Contains(faults.Names(), name):
		s.diags.Errorf(block.LabelRanges[0], "There is no fault %q.%s", name, suggest.Hint(name, faults.Names()))
	case name == faults.PromptInjection && !r.Has("text"):
		s.diags.Errorf(block.DefRange(), "A %s needs the text to inject.", name)
	case name != faults.PromptInjection && r.Has("text"):
		r.Errorf("text", "Only a %s has a text.", faults.PromptInjection)
	case name != faults.Oversized && r.Has("size"):
		r.Errorf("size", "Only an %s fault has a size.", faults.Oversized)
	case tool.Real && faults.Named(name).Silent:
		s.diags.Errorf(block.DefRange(), "%s works on the state of mocks, and %s is real.", name, tool.Name)
	default:
		inject.Kind = faults.Named(name)
	}
	return inject
}
