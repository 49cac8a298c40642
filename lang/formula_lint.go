package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/eval"
	"scn/lang/schema"
	"scn/lang/syntax"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// checkJoins refuses "Order " + args.id, which in other languages joins text.
func (s *scenario) checkJoins(f *Formula) {
	syntax.Walk(f.expr, func(node hclsyntax.Node) {
		if e, ok := node.(*hclsyntax.BinaryOpExpr); ok && e.Op == hclsyntax.OpAdd {
			for _, side := range []hclsyntax.Expression{e.LHS, e.RHS} {
				if text, isText := syntax.StringLiteral(side); isText {
					if _, err := hclfn.ToNumber(jsonv.String(text)); err != nil {
						s.diags.Errorf(side.Range(), "In HCL, + adds only numbers.%s", eval.JoinHint(jsonv.KindString))
					}
				}
			}
		}
	})
}

// checkArgs reports a step of args.KEY... that the tool's schema does not declare.
func (s *scenario) checkArgs(steps hcl.Traversal, shape *schema.Shape) {
	for _, step := range steps {
		key := eval.Key(step)
		switch field := shape.Field(key); {
		case field != nil:
			shape = field.Shape
		case shape.Fields != nil:
			s.diags.Errorf(step.SourceRange(), "There is no %q in args.%s", key, suggest.Hint(key, shape.Names()))
			return
		case shape.Item == nil:
			return
		default:
			shape = shape.Item
		}
	}
}

// checkNulls warns of an optional argument where a mock needs text or a number, unless a condition or a try guards it.
func (s *scenario) checkNulls(f *Formula, args *schema.Shape) {
	if f == nil || f.expr == nil {
		return
	}
	var guarded []hcl.Range
	syntax.Walk(f.expr, func(node hclsyntax.Node) {
		var operands []hclsyntax.Expression
		switch e := node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.ForExpr:
			guarded = append(guarded, e.Range())
		case *hclsyntax.FunctionCallExpr:
			if eval.Catches(e) {
				guarded = append(guarded, e.Range())
			}
		case *hclsyntax.TemplateExpr:
			operands = e.Parts
		case *hclsyntax.BinaryOpExpr:
			if e.Op == hclsyntax.OpLogicalAnd || e.Op == hclsyntax.OpLogicalOr {
				guarded = append(guarded, e.Range())
			} else if e.Op != hclsyntax.OpEqual && e.Op != hclsyntax.OpNotEqual {
				operands = []hclsyntax.Expression{e.LHS, e.RHS}
			}
		}
		for _, operand := range operands {
			read, ok := operand.(*hclsyntax.ScopeTraversalExpr)
			if !ok || len(read.Traversal) != 2 || read.Traversal.RootName() != "args" {
				continue
			}
			if field := args.Field(eval.Key(read.Traversal[1])); field != nil && field.Optional && !slices.ContainsFunc(guarded, read.Range().Overlaps) {
				s.diags.Warnf(read.Range(), "%s is optional, and a call without it would break this mock. Write coalesce(args.%[1]s, DEFAULT).", field.Name)
			}
		}
	})
}

// checkDrops warns of set = { orders = { (args.id) = ... } }, which drops every other order.
// path names the part of the state that expr replaces.
func (s *scenario) checkDrops(expr hclsyntax.Expression, tool *Tool, path string) {
	var byKey hclsyntax.Expression
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		s.checkDrops(e.Expression, tool, path)
	case *hclsyntax.ConditionalExpr:
		s.checkDrops(e.TrueResult, tool, path)
		s.checkDrops(e.FalseResult, tool, path)
	case *hclsyntax.ForExpr:
		if decode.Reads(e.CollExpr, "args") && !decode.Reads(e.CollExpr, "state", "local") {
			byKey = e.KeyExpr
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			if key := writtenKey(item.KeyExpr); key != schema.AnyKey {
				s.checkDrops(item.ValueExpr, tool, path+"."+key)
			} else if s.checkDrops(item.ValueExpr, tool, path+"[...]"); tool.readsCall(item.KeyExpr) {
				byKey = item.KeyExpr
			}
		}
	}
	if byKey != nil && path != "state" {
		s.diags.Warnf(byKey.Range(), "set replaces all of %s, so every record but this one would be dropped. To keep them, write update in place of set.", path)
	}
}
