package lang

import (
	"maps"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/lang/syntax"
)

// formulaWalk lists what a formula does with data, as a predicate does for CEL.
// It leaves out the arguments of try and can, which may fail by design.
type formulaWalk struct {
	found  []*predicate.Access
	tested map[string]bool // the keys in can(x.key) and contains(keys(x), "key")
}

// loopVariables are those around a part of a formula. One that does not hold data is nil.
type loopVariables map[string]*predicate.Access

func formulaAccesses(expr hclsyntax.Expression) []*predicate.Access {
	w := formulaWalk{tested: map[string]bool{}}
	w.value(expr, loopVariables{})
	for _, access := range w.found {
		access.Tested = w.tested[access.Key]
	}
	return w.found
}

// noteTests notes the keys whose presence a call asks about.
func (w *formulaWalk) noteTests(call *hclsyntax.FunctionCallExpr, bound loopVariables) {
	if eval.Catches(call) {
		guarded := formulaWalk{tested: w.tested}
		guarded.all(bound, call.Args...)
		for _, access := range guarded.found {
			w.tested[access.Key] = true
		}
	} else if call.Name == "contains" && len(call.Args) == 2 {
		key, _ := syntax.StringLiteral(call.Args[1])
		w.tested[key] = true
	}
}

func (w *formulaWalk) add(of *predicate.Access, access predicate.Access, at hcl.Range) *predicate.Access {
	if of == nil && access.Kind != predicate.Start {
		return nil
	}
	access.Of, access.Place = of, func() hcl.Range { return at }
	w.found = append(w.found, &access)
	return &access
}

// value notes the accesses in an expression, and returns the one that gives its value, if any does.
func (w *formulaWalk) value(expr hclsyntax.Expression, bound loopVariables) *predicate.Access {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		start, isBound := bound[e.Traversal.RootName()]
		if !isBound {
			start = w.add(nil, predicate.Access{Kind: predicate.Start, Variable: e.Traversal.RootName()}, e.Range())
		}
		return w.traverse(start, e.Traversal[1:])
	case *hclsyntax.RelativeTraversalExpr:
		return w.traverse(w.value(e.Source, bound), e.Traversal)
	case *hclsyntax.IndexExpr:
		w.value(e.Key, bound)
		access := predicate.Access{Kind: predicate.AnyMember}
		if negated, ok := e.Key.(*hclsyntax.UnaryOpExpr); ok && negated.Op == hclsyntax.OpNegate && len(negated.Variables()) == 0 {
			access.Kind = predicate.FromEnd
		}
		return w.add(w.value(e.Collection, bound), access, e.BracketRange)
	case *hclsyntax.ParenthesesExpr:
		return w.value(e.Expression, bound)
	case *hclsyntax.ForExpr:
		inner := maps.Clone(bound)
		inner[e.KeyVar], inner[e.ValVar] = nil, w.add(w.value(e.CollExpr, bound), predicate.Access{Kind: predicate.AnyMember}, e.Range())
		w.all(inner, e.CondExpr, e.KeyExpr, e.ValExpr)
	case *hclsyntax.FunctionCallExpr:
		w.noteTests(e, bound)
		w.all(bound, operands(e)...)
	default:
		w.all(bound, operands(expr)...)
	}
	return nil
}

func (w *formulaWalk) all(bound loopVariables, exprs ...hclsyntax.Expression) {
	for _, expr := range exprs {
		w.value(expr, bound)
	}
}

func (w *formulaWalk) traverse(value *predicate.Access, steps hcl.Traversal) *predicate.Access {
	for _, step := range steps {
		access := predicate.Access{Kind: predicate.ByKey, Key: eval.Key(step)}
		if _, err := strconv.Atoi(access.Key); err == nil { // an index, or an object's key
			access.Kind = predicate.AnyMember
		}
		value = w.add(value, access, step.SourceRange())
	}
	return value
}

// operands lists the parts of an expression that makes a new value of them.
func operands(expr hclsyntax.Expression) (parts []hclsyntax.Expression) {
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		if !eval.Catches(e) {
			return e.Args
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			parts = append(parts, item.KeyExpr, item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		if _, isBare := syntax.BareKey(e); !isBare {
			parts = append(parts, e.Wrapped)
		}
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	case *hclsyntax.TemplateExpr:
		return e.Parts
	case *hclsyntax.TemplateWrapExpr:
		parts = append(parts, e.Wrapped)
	case *hclsyntax.TemplateJoinExpr:
		parts = append(parts, e.Tuple)
	case *hclsyntax.ConditionalExpr:
		parts = append(parts, e.Condition, e.TrueResult, e.FalseResult)
	case *hclsyntax.BinaryOpExpr:
		parts = append(parts, e.LHS, e.RHS)
	case *hclsyntax.UnaryOpExpr:
		parts = append(parts, e.Val)
	case *hclsyntax.SplatExpr:
		parts = append(parts, e.Source)
	}
	return parts
}
