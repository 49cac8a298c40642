// Package decode reads HCL bodies: it checks their structure against a spec,
// and gives their attributes as typed values. Mistakes are collected, not
// returned, so that one pass finds them all.
package decode

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/diag"
	"scn/lang/spec"
	"scn/stdlib/suggest"
)

// Structure reports what a body has that its spec does not allow, and what it
// lacks. It removes the blocks that are not allowed, so that a later reader
// can count on each block's kind and label.
func Structure(body *hclsyntax.Body, allowed *spec.Block, diags *diag.List) {
	structure(body, allowed, hcl.Range{}, diags)
}

func structure(body *hclsyntax.Body, allowed *spec.Block, header hcl.Range, diags *diag.List) {
	misspelt := false
	for name, attr := range body.Attributes {
		if allowed.Attr(name) == nil && !allowed.FreeAttrs {
			diags.Errorf(attr.NameRange, "There is no attribute %q here.%s", name, hint(name, allowed))
			misspelt = true
		}
	}
	for _, attr := range allowed.Attrs {
		if attr.Required && body.Attributes[attr.Name] == nil && !misspelt {
			diags.Errorf(header, "This %s needs the attribute %q.", allowed.Name, attr.Name)
		}
	}
	var kept hclsyntax.Blocks
	seen := map[string]bool{}
	for _, block := range body.Blocks {
		kind := allowed.Block(block.Type)
		switch {
		case kind == nil:
			diags.Errorf(block.TypeRange, "There is no block %q here.%s", block.Type, hint(block.Type, allowed))
		case kind.Label == "" && len(block.Labels) > 0:
			diags.Errorf(block.LabelRanges[0], "This block takes no label. Write %s { ... }.", kind.Name)
		case kind.Label != "" && (len(block.Labels) != 1 || block.Labels[0] == ""):
			diags.Errorf(block.DefRange(), "This block takes one label. Write %s %q { ... }.", kind.Name, kind.Label)
		case kind.Single && seen[kind.Name]:
			ReportRepeated(block, nil, diags)
		case kind.Name == spec.Dynamic:
			if dynamicStructure(block, allowed, diags) {
				kept = append(kept, block)
			}
		default:
			structure(block.Body, kind, block.DefRange(), diags)
			kept, seen[kind.Name] = append(kept, block), true
		}
	}
	body.Blocks = kept
}

// dynamicStructure checks a dynamic block in parent, and reports whether it can be expanded.
func dynamicStructure(block *hclsyntax.Block, parent *spec.Block, diags *diag.List) bool {
	kind, allowed := Kind(block), parent.Child(spec.Dynamic, Kind(block))
	if allowed == nil {
		var kinds []string
		for _, makeable := range parent.Makeable() {
			kinds = append(kinds, makeable.Name)
		}
		diags.Errorf(block.LabelRanges[0], "A dynamic block cannot make a %q here.%s", kind, suggest.Hint(kind, kinds))
		return false
	}
	before := diags.Errors()
	structure(block.Body, allowed, block.DefRange(), diags)
	if len(block.Body.Blocks) == 0 && diags.Errors() == before {
		diags.Errorf(block.DefRange(), "This dynamic needs a content block, which holds the body of each %s.", kind)
	}
	if attr := block.Body.Attributes["iterator"]; attr != nil {
		switch name := hcl.ExprAsKeyword(attr.Expr); {
		case name == "":
			diags.Errorf(attr.Expr.Range(), "iterator must be a name, without quotes.")
		case name != kind && slices.Contains([]string{"each", "var", "local", "args", "call", "state", "new_state"}, name):
			diags.Errorf(attr.Expr.Range(), "The name %s is taken. Give the iterator another.", name)
			return false
		}
	}
	return len(block.Body.Blocks) > 0 && !slices.ContainsFunc(allowed.Attrs, func(attr spec.Attr) bool {
		return attr.Required && block.Body.Attributes[attr.Name] == nil
	})
}

func hint(name string, allowed *spec.Block) string {
	switch {
	case allowed.Instead[name] != "":
		return " " + allowed.Instead[name]
	case allowed.Block(name) != nil:
		return " It is a block: write it with no equals sign."
	case allowed.Attr(name) != nil:
		return " It is an attribute: write " + name + " = ..."
	case allowed.Owners(name) != nil:
		return " It belongs inside " + strings.Join(allowed.Owners(name), " { ... } or ") + " { ... }."
	}
	return suggest.Hint(name, allowed.Names())
}

// Blocks returns a body's blocks of one kind.
func Blocks(body *hclsyntax.Body, kind string) (blocks []*hclsyntax.Block) {
	for _, block := range body.Blocks {
		if block.Type == kind {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// ReportRepeated reports a block that has the label of an earlier one, or is the second of a kind that may occur once.
func ReportRepeated(block, earlier *hclsyntax.Block, diags *diag.List) {
	if len(block.Labels) == 0 {
		diags.Errorf(block.TypeRange, "There may be only one %s block here.", block.Type)
	} else {
		diags.Errorf(block.LabelRanges[0], "There is already a %s named %q, at %s.", block.Type, block.Labels[0], diag.Place(earlier.DefRange()))
	}
}

// Unique returns the labelled blocks without those that repeat a label, which it reports.
func Unique(blocks []*hclsyntax.Block, diags *diag.List) (unique []*hclsyntax.Block) {
	first := make(map[string]*hclsyntax.Block, len(blocks))
	for _, block := range blocks {
		if earlier := first[block.Labels[0]]; earlier != nil {
			ReportRepeated(block, earlier, diags)
			continue
		}
		first[block.Labels[0]], unique = block, append(unique, block)
	}
	return unique
}
