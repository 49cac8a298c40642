package predicate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"scn/lang/schema"
)

// Data gives the shape of each, var or local, over all the cases of a scenario. It is asked only when needed.
type Data func(variable string) *schema.Shape

func (d Data) with(name string, shape *schema.Shape) Data {
	return func(variable string) *schema.Shape {
		if variable == name {
			return shape
		}
		return d(variable)
	}
}

// WithShape returns an environment in which one of the variables that Data describes has another shape.
func (e *Env) WithShape(variable string, shape *schema.Shape) *Env {
	return e.compiler.twice(e.data.with(variable, shape), e.declare)
}

// fixedVariables names the variables that Data describes, whose values no trial can change.
func fixedVariables() []string { return []string{"each", "var", "local"} }

// typedByData names those, and the iterators.
func (e *Env) typedByData() []string { return append(fixedVariables(), e.iterators...) }

// checkData types an expression a second time, with each, var and local typed
// by their values. A CSV's "12" is never equal to 12, so a check that negates
// such a comparison would pass any model. The program that runs keeps the first
// typing, in which data is dyn, since one case's number may be an int and the next one's a double.
func (c *compilation) checkData() {
	exact := &compilation{Env: c.exact(), source: c.source, diags: c.diags}
	if exact.check() == nil {
		return
	}
	ast.PreOrderVisit(exact.tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		call := e.AsCall()
		switch function, args := call.FunctionName(), call.Args(); {
		case function == operators.Equals || function == operators.NotEquals || strings.HasPrefix(function, "sets."):
			before := c.diags.Errors()
			exact.checkKinds(exact.typeOf(args[0]), args[1])
			if c.diags.Errors() == before { // the literals may be on either side
				exact.checkKinds(exact.typeOf(args[1]), args[0])
			}
		case function == operators.In && exact.typeOf(args[1]).Kind() == types.ListKind:
			exact.checkKinds(types.NewListType(exact.typeOf(args[0])), args[1])
		case function == "includes" || isTrajectory(call):
			exact.checkKinds(exact.typeOf(call.Target()), args[0])
		}
	}))
}

// isDataMismatch reports whether a complaint of the second typing is of an operation that can never work.
// A test for null can, and so can a choice between values of two types, or a list of both.
func isDataMismatch(message string) bool {
	found := noOverload.FindStringSubmatch(message)
	return found != nil && (found[1] != operators.Add || !strings.HasPrefix(found[2], "(list")) && !strings.Contains(found[2], "null") && !slices.Contains([]string{operators.Conditional, "or", "orValue"}, found[1])
}

// checkKinds verifies that a value, at any depth of its literals, can equal one of type t.
func (c *compilation) checkKinds(t *types.Type, value ast.Expr) {
	value = undyn(value)
	switch o := c.object(t); {
	case value.Kind() == ast.ListKind:
		for _, item := range value.AsList().Elements() {
			c.checkKinds(itemType(t), item)
		}
	case value.Kind() == ast.MapKind && o != nil:
		if o.isCall {
			o = c.narrowed(o, value)
		}
		for _, entry := range value.AsMap().Entries() {
			key, _ := stringLiteral(entry.AsMapEntry().Key())
			if field := o.field(key); field != nil {
				c.checkKinds(field.Type, entry.AsMapEntry().Value())
			}
		}
	default:
		if path, want, have := c.clash(t, c.typeOf(value), 0); want != have {
			c.diags.Errorf(c.place(value.ID(), ""), "This%s is a %s, so it can never equal the %s that it is compared with.%s", path, have, want, conversionHint(want+have))
		}
	}
}

// clash finds a place at which two types hold scalars of different kinds. If there is none, the kinds are equal.
func (c *compilation) clash(a, b *types.Type, depth int) (path, kindA, kindB string) {
	const deepest = 8 // a schema may be recursive
	objectA, objectB := c.object(a), c.object(b)
	switch {
	case depth == deepest || a == b:
	case scalarKind(a) != "" && scalarKind(b) != "":
		return "", scalarKind(a), scalarKind(b)
	case a.Kind() == types.ListKind && b.Kind() == types.ListKind:
		return c.clash(itemType(a), itemType(b), depth+1)
	case objectA != nil && objectB != nil:
		for _, field := range objectB.fields {
			if other := objectA.field(field.Name); other != nil {
				if path, kindA, kindB := c.clash(other.Type, field.Type, depth+1); kindA != kindB {
					return cmp.Or(path, " value's "+field.Name), kindA, kindB
				}
			}
		}
	}
	return "", "", ""
}

func scalarKind(t *types.Type) string {
	return map[types.Kind]string{types.StringKind: "string", types.BoolKind: "bool", types.IntKind: "number", types.UintKind: "number", types.DoubleKind: "number"}[t.Kind()]
}

// conversionHint is for operands, named in any way, of which one is a string and another a number.
func conversionHint(operands string) string {
	if strings.Contains(operands, "string") && strings.Contains(numberType.ReplaceAllString(operands, "number"), "number") {
		return " A CSV's cells are strings: convert one with int(...) or double(...), or with tonumber in HCL."
	}
	return ""
}
