package lang

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/spec"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// checkUnused finds what mistakes it can in the file's shared blocks that none of its scenarios uses.
// It reports nothing that a scenario could mend, by adding cases, a state, tools or a message.
func (m *module) checkUnused(path string) {
	var unused []*hclsyntax.Block
	for _, block := range m.blocks.Blocks {
		if !m.used[block] && block.TypeRange.Filename == path && m.shared[block.Type] != nil {
			unused = append(unused, block)
		}
	}
	for _, block := range unused {
		s := m.newScenario(block)
		s.unfinished = block.Type == "base"
		r := m.reader(block.Body, m.scope.With("each", jsonv.Value{}))
		switch block.Type {
		case "base":
			s.checkBase(r)
		case "tool":
			s.checkTool(r, block)
		}
		s.checkExpressions(r, block, m.spec.Block(block.Type), false)
	}
}

func (s *scenario) checkTool(r decode.Reader, block *hclsyntax.Block) {
	if bodyReadsEach(block.Body) {
		return
	}
	for _, made := range s.expand(r, []*hclsyntax.Block{block}) {
		if !s.unexpanded {
			s.tool(r.In(made), made, nil, toolDefaults{})
		}
	}
}

func (s *scenario) checkBase(r decode.Reader) {
	chain, _ := s.lineage(s.block)
	s.inherit(chain)
	maps.DeleteFunc(s.attributes.Attributes, func(_ string, attr *hclsyntax.Attribute) bool { return attrReadsEach(attr) })
	r.Body = s.attributes
	s.cases(r)
	s.basics(r, "")
	s.toolFile(r)
	for _, block := range s.layers[len(s.layers)-1].tools {
		// A block with no parameters may be adding to a tool that is declared elsewhere.
		if len(chain) == 1 && !r.Has("tools_from") || len(decode.Blocks(block.Body, "param")) > 0 {
			s.checkTool(r, block)
		}
	}
	for _, block := range decode.Blocks(s.block.Body, "answer") {
		if !bodyReadsEach(block.Body) {
			r.Body = &hclsyntax.Body{Blocks: s.expand(r, []*hclsyntax.Block{block})}
			s.answer(r)
		}
	}
}

// needsScenario matches the CEL whose types depend on the scenario that uses it.
var needsScenario = lazy.Regexp(`\b(tools|calls|turns|answer|each|grounded)\b`)

// checkExpressions evaluates the HCL in a block that needs no case, and checks its CEL as far as it can.
// With syntaxOnly, as in a tool or a dynamic block, whose names are not all known, it only parses the CEL.
func (s *scenario) checkExpressions(r decode.Reader, block *hclsyntax.Block, kind *spec.Block, syntaxOnly bool) {
	syntaxOnly = syntaxOnly || slices.Contains([]string{"tool", "answer", spec.Dynamic}, block.Type)
	for _, described := range kind.Attrs {
		switch attr := block.Body.Attributes[described.Name]; {
		case attr == nil:
		case described.Type == spec.CEL:
			s.checkCEL(attr.Expr, syntaxOnly || !s.unfinished)
		case !syntaxOnly && s.unfinished && !attrReadsEach(attr) && !slices.Contains([]string{"extends", "tools", "checks"}, attr.Name):
			r.Eval(attr.Expr)
		}
	}
	for _, inner := range block.Body.Blocks {
		s.checkExpressions(r, inner, kind.Child(inner.Type, decode.Kind(inner)), syntaxOnly)
	}
}

func (s *scenario) checkCEL(expr hclsyntax.Expression, syntaxOnly bool) {
	switch source := s.embedded(expr); {
	case source == nil:
	case syntaxOnly || needsScenario().MatchString(source.Text):
		s.cel.CheckSyntax(source, &s.diags)
	default:
		s.trialEnv(&Plan{Toolset: &Toolset{}}).Compile(source, &s.diags)
	}
}
