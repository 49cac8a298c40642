package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/syntax"
	"scn/stdlib/jsonv"
)

const maxBases = 100 // in one chain

// lineage returns the bases that a scenario or a base extends, the farthest first, and then the block itself.
// If the chain is broken, it reports false and returns what it has of it.
func (m *module) lineage(block *hclsyntax.Block) (chain []*hclsyntax.Block, whole bool) {
	chain = []*hclsyntax.Block{block}
	for {
		attr := chain[0].Body.Attributes["extends"]
		if attr == nil {
			return chain, true
		}
		name, ok := sharedName(attr.Expr, "base")
		if !ok {
			m.diags.Errorf(attr.Expr.Range(), "This must be one reference, such as base.NAME.")
			return chain, false
		}
		base := m.sharedBlock("base", name, attr.Expr.Range())
		switch again := slices.Index(chain, base); {
		case base == nil:
			return chain, false
		case again >= 0: // reported at the base whose name sorts first, so that every way into the cycle gives one error
			names := namesOf(chain[:again+1], labelOf)
			slices.Reverse(names)
			first := slices.Min(names)
			m.diags.Errorf(m.shared["base"][first].Body.Attributes["extends"].Expr.Range(),
				"The base %q extends itself, which makes a cycle: %s. Remove one extends.", first, cycle(slices.Concat(names, names)[slices.Index(names, first):][:len(names)]))
			return chain, false
		case len(chain) > maxBases:
			m.diags.Errorf(block.DefRange(), "This extends a chain of more than %d bases.", maxBases)
			return chain, false
		}
		chain = slices.Insert(chain, 0, base)
	}
}

// cycle shows names of which each leads to the next, and the last to the first.
func cycle(names []string) string {
	return jsonv.Abridge(strings.Join(names, " → ") + " → " + names[0])
}

// layer is what a scenario, or one of its bases, adds.
type layer struct {
	tools  []*hclsyntax.Block // the shared ones, then its own
	others []*hclsyntax.Block
}

// inherit sets the scenario's attributes and layers from its lineage.
func (s *scenario) inherit(chain []*hclsyntax.Block) {
	s.attributes = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: s.block.Body.SrcRange, EndRange: s.block.Body.EndRange}
	listed := map[*hclsyntax.Block]bool{}
	for _, block := range chain {
		for name, attr := range block.Body.Attributes {
			if literal, ok := attr.Expr.(*hclsyntax.LiteralValueExpr); ok && syntax.Literal(literal).IsNull() && s.attributes.Attributes[name] != nil {
				delete(s.attributes.Attributes, name)
			} else {
				s.attributes.Attributes[name] = attr
			}
		}
		var own layer
		for _, inner := range slices.Concat(s.sharedBlocks(block.Body, "tool"), s.sharedBlocks(block.Body, "check"), block.Body.Blocks) {
			switch {
			case listed[inner]:
			case decode.Kind(inner) == "tool":
				own.tools = append(own.tools, inner)
			default:
				own.others = append(own.others, inner)
			}
			listed[inner] = true
		}
		s.layers = append(s.layers, own)
	}
}

// body returns what the scenario holds in one case, its tools aside: with its bases' blocks,
// with dynamic blocks expanded, and without the blocks that are limited to other cases.
func (s *scenario) body(r decode.Reader, key string) *hclsyntax.Body {
	body := *s.attributes
	places := map[[2]string]int{} // where in body each block stands that a later layer can replace
	for _, layer := range s.layers {
		own := map[[2]string]*hclsyntax.Block{}
		for _, block := range s.forCase(s.expand(r, layer.others), key) {
			id := [2]string{block.Type, strings.Join(block.Labels, "")}
			place, replaces := places[id]
			switch earlier := own[id]; {
			case len(block.Labels) == 0 && !s.spec.Block("scenario").Block(block.Type).Single:
				body.Blocks = append(body.Blocks, block)
			case earlier != nil:
				decode.ReportRepeated(block, earlier, &s.diags)
			case replaces:
				body.Blocks[place], own[id] = block, block
			default:
				places[id], own[id], body.Blocks = len(body.Blocks), block, append(body.Blocks, block)
			}
		}
	}
	return &body
}

func (s *scenario) expand(r decode.Reader, blocks []*hclsyntax.Block) []*hclsyntax.Block {
	before := s.diags.Errors()
	expanded := s.expander.Expand(r, blocks, s.spec.Block("scenario"))
	s.unexpanded = s.unexpanded || s.diags.Errors() > before
	return expanded
}

// toolBlocks returns one block for each tool of a case, in the order in which they are first declared.
func (s *scenario) toolBlocks(r decode.Reader) (blocks []*hclsyntax.Block) {
	places := map[string]int{}
	for _, layer := range s.layers {
		if s.toolset == nil {
			s.checkLoopsOfTools(layer.tools)
		}
		inherited := len(blocks)
		for _, block := range decode.Unique(s.expand(r, layer.tools), &s.diags) {
			name := block.Labels[0]
			if place, known := places[name]; known {
				blocks[place] = s.joinTool(blocks[place], block)
				continue
			}
			if inherited > 0 && !r.Has("tools_from") {
				s.unjoined[block] = blocks[:inherited]
			}
			places[name], blocks = len(blocks), append(blocks, block)
		}
	}
	return blocks
}

// joinHint is for a tool with no mock, which may be meant to add to a base's.
func (s *scenario) joinHint(tool *hclsyntax.Block) string {
	if s.unjoined[tool] == nil {
		return ""
	}
	return " No base has a tool of this name." + s.diags.Hint(tool.Labels[0], namesOf(s.unjoined[tool], labelOf))
}

func labelOf(block *hclsyntax.Block) string { return block.Labels[0] }

// joinTool returns a base's tool, as a later block of the same name changes it.
func (s *scenario) joinTool(base, own *hclsyntax.Block) *hclsyntax.Block {
	key := [2]*hclsyntax.Block{base, own}
	if s.joined[key] != nil {
		return s.joined[key]
	}
	if own.Body.Attributes["schema"] != nil || len(decode.Blocks(own.Body, "param")) > 0 {
		s.diags.Errorf(own.DefRange(), "%s takes its parameters from its base, at %s, so this block cannot declare them.", own.Labels[0], diag.Place(base.DefRange()))
		return base
	}
	joined, body := *base, *base.Body
	joined.Body, body.Attributes, body.Blocks = &body, maps.Clone(body.Attributes), slices.Concat(body.Blocks, own.Body.Blocks)
	maps.Copy(body.Attributes, own.Body.Attributes)
	s.joined[key], s.toolParts[&joined] = &joined, append([]*hclsyntax.Block{own}, s.partsOf(base)...)
	return &joined
}

// partsOf returns the blocks that a tool was joined from, in the order in which their faults and mocks are tried.
func (s *scenario) partsOf(tool *hclsyntax.Block) []*hclsyntax.Block {
	if parts := s.toolParts[tool]; parts != nil {
		return parts
	}
	return []*hclsyntax.Block{tool}
}
