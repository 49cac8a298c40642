package predicate

import (
	"regexp"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"scn/stdlib/celfn"
)

// The checker gives types only in the text of its messages, so they are compared as text.
var (
	objectType   = regexp.MustCompile(typePrefix + `[^,()]*`)
	numberType   = regexp.MustCompile(`wrapper\(int\)|\b(int|uint|double)\b`)
	mapType      = regexp.MustCompile(`map\((string|dyn), `)
	objectInLoop = regexp.MustCompile(`^expression of type '` + typePrefix + `.*' cannot be range of a comprehension`)
)

// onlyTooStrict reports whether the checker objects to something that makes sense in JSON.
func onlyTooStrict(message string) bool {
	found := noOverload.FindStringSubmatch(message)
	if found == nil {
		return objectInLoop.MatchString(message)
	}
	function, operands := found[1], jsonTypes(found[2])
	if len(operands) < 2 {
		return function == "size" && len(operands) == 1 && operands[0] == "map(dyn)"
	}
	a, b := operands[len(operands)-2], operands[len(operands)-1]
	switch {
	case function == operators.Index || function == operators.OptIndex:
		return a == "map(dyn)" && alike(b, "string")
	case function == operators.In:
		return alike("list("+a+")", b) || b == "map(dyn)" && alike(a, "string")
	case function == "orValue":
		return alike(a, "optional_type("+b+")")
	case function == operators.Equals || function == operators.NotEquals || function == operators.Conditional && operands[0] == "bool":
		return alike(a, b)
	case strings.HasPrefix(a, "list("):
		return (function == operators.Add || strings.HasPrefix(function, "sets.")) && alike(a, b)
	}
	return celfn.IsArithmetic(function) && a == "number" && b == "number"
}

// jsonTypes reads "(a, b)" or "a.(b)" as JSON would have them: every number a number, and every object a map(T).
func jsonTypes(operands string) []string {
	operands = objectType.ReplaceAllStringFunc(operands, func(name string) string {
		if strings.HasSuffix(name, ".") { // the dot after a receiver
			return "map(dyn)."
		}
		return "map(dyn)"
	})
	operands = mapType.ReplaceAllString(numberType.ReplaceAllString(operands, "number"), "map(")
	operands = strings.Replace(strings.TrimPrefix(strings.TrimSuffix(operands, ")"), "("), ".(", ", ", 1)
	return strings.Split(strings.TrimSuffix(operands, ", "), ", ")
}

// alike reports whether two of jsonTypes can have the same value.
func alike(a, b string) bool {
	outerA, innerA, _ := strings.Cut(strings.TrimRight(a, ")"), "(")
	outerB, innerB, _ := strings.Cut(strings.TrimRight(b, ")"), "(")
	return outerA == "dyn" || outerB == "dyn" || outerA == outerB && (innerA == innerB || alike(innerA, innerB))
}

// loosen makes dyn the operands of the calls, and the ranges of the loops, that have these ids.
func loosen(tree *ast.AST, ids map[int64]bool) {
	factory, id := ast.NewExprFactory(), ast.MaxID(tree)
	dyn := func(e ast.Expr) ast.Expr {
		id++
		return factory.NewCall(id, "dyn", e)
	}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if loop := e.AsComprehension(); e.Kind() == ast.ComprehensionKind && ids[loop.IterRange().ID()] {
			e.SetKindCase(factory.NewComprehensionTwoVar(e.ID(), dyn(loop.IterRange()), loop.IterVar(), loop.IterVar2(),
				loop.AccuVar(), loop.AccuInit(), loop.LoopCondition(), loop.LoopStep(), loop.Result()))
		}
		if !ids[e.ID()] || e.Kind() != ast.CallKind || e.AsCall().FunctionName() == operators.OptSelect {
			return
		}
		call := e.AsCall()
		var args []ast.Expr
		for _, arg := range call.Args() {
			args = append(args, dyn(arg))
		}
		switch {
		case !call.IsMemberFunction():
			e.SetKindCase(factory.NewCall(e.ID(), call.FunctionName(), args...))
		case call.Target().AsIdent() == "sets": // a namespace, not a receiver
			e.SetKindCase(factory.NewMemberCall(e.ID(), call.FunctionName(), call.Target(), args...))
		default:
			e.SetKindCase(factory.NewMemberCall(e.ID(), call.FunctionName(), dyn(call.Target()), args...))
		}
	}))
}
