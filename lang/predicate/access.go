package predicate

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/hashicorp/hcl/v2"

	"scn/stdlib/celfn"
	"scn/stdlib/jsonv"
)

// Access is one thing that an expression does with data that has no schema: the state, a
// tool's results, each, var, local or an iterator. Only the scenario can tell whether it can work.
type Access struct {
	Kind AccessKind
	// Of is the access that gives the value which this one works on. It is nil for a Start.
	Of *Access
	// Variable or Tool is what a Start reads.
	Variable, Tool string
	// Key is what a ByKey selects, what a Search looks for if that is written out, or the method of an AsText.
	Key string
	// Tested is set if the expression anywhere asks whether a value has the Key.
	Tested bool
	// A Comparison is with the value of Other, or else with a scalar of OtherKind.
	Other     *Access
	OtherKind jsonv.Kind
	Place     func() hcl.Range
}

// AccessKind says what an Access does with a value.
type AccessKind int

// The kinds of access.
const (
	Start      AccessKind = iota // state, or the result of a call
	ByKey                        // value.key
	ByIndex                      // value[0]
	FromEnd                      // value[-1] in HCL, which works only on an object with that key
	AnyMember                    // value[computed], or the second variable of a loop over it
	Iteration                    // the only variable of a loop over it: a list's item, or an object's key
	Collection                   // a list of such values, as a filter or a map gives
	Search                       // item in value
	AsText                       // value.contains(part)
	Comparison                   // value == other
)

// accessWalk follows data through an expression, also into the variables of its loops.
type accessWalk struct {
	*compilation
	found  []*Access       // each after those that it depends on
	tested map[string]bool // the keys in has(x.key), x.?key and 'key' in x
	// asksType is set once the expression has called type, after which it may compare a value as any type.
	asksType bool
}

// bindings are the variables of the loops around a part of an expression. One that does not hold data is nil.
type bindings map[string]*Access

func (b bindings) with(name string, value *Access) bindings {
	more := bindings{}
	maps.Copy(more, b)
	more[name] = value
	return more
}

func (c *compilation) accesses() []*Access {
	w := accessWalk{compilation: c, tested: map[string]bool{}}
	w.value(c.tree.Expr(), nil)
	for _, access := range w.found {
		access.Tested = w.tested[access.Key]
	}
	return w.found
}

// add notes an access to the value of another, which is written at a node. After one that is nil, it gives nil.
func (w *accessWalk) add(of *Access, access Access, at ast.Expr) *Access {
	if of == nil && access.Kind != Start || w.asksType && (access.Kind == Comparison || access.Kind == AsText || access.Kind == Search) {
		return nil
	}
	access.Of, access.Place = of, func() hcl.Range { return w.place(undyn(at).ID(), access.Key) }
	w.found = append(w.found, &access)
	return &access
}

// value notes the accesses in an expression, and returns the one that gives its value, if any does.
func (w *accessWalk) value(e ast.Expr, bound bindings) *Access {
	e = undyn(e)
	if operand, key, ok := selection(e); ok {
		of := w.value(operand, bound)
		w.tested[key] = w.tested[key] || e.AsSelect().IsTestOnly() || e.AsCall().FunctionName() == operators.OptSelect
		if o := w.objectOf(operand); o != nil && o.tool != "" && key == "result" {
			return w.add(nil, Access{Kind: Start, Tool: o.tool}, e)
		}
		return w.add(of, Access{Kind: ByKey, Key: key}, e)
	}
	switch e.Kind() {
	case ast.IdentKind:
		if value, isBound := bound[e.AsIdent()]; isBound {
			return value
		}
		if name := reveal(e.AsIdent()); name == "state" || slices.Contains(w.typedByData(), name) {
			return w.add(nil, Access{Kind: Start, Variable: name}, e)
		}
	case ast.CallKind:
		return w.call(e, bound)
	case ast.ComprehensionKind:
		return w.loop(e, bound)
	default:
		for _, item := range e.AsList().Elements() {
			w.value(item, bound)
		}
		for _, entry := range e.AsMap().Entries() {
			w.value(entry.AsMapEntry().Key(), bound)
			w.value(entry.AsMapEntry().Value(), bound)
		}
	}
	return nil
}

func (w *accessWalk) call(e ast.Expr, bound bindings) *Access {
	operands := celfn.Operands(e.AsCall())
	values := make([]*Access, len(operands))
	for i, operand := range operands {
		values[i] = w.value(operand, bound)
	}
	switch e.AsCall().FunctionName() {
	case operators.Index, operators.OptIndex:
		if w.typeOf(operands[1]).Kind() == types.IntKind {
			return w.add(values[0], Access{Kind: ByIndex}, e)
		}
		return w.add(values[0], Access{Kind: AnyMember}, e)
	case "first", "last":
		return w.add(values[0], Access{Kind: ByIndex}, e)
	case "type":
		w.asksType = true
	case "contains", "startsWith", "endsWith", "matches", "mentions", "fold":
		w.add(values[0], Access{Kind: AsText, Key: e.AsCall().FunctionName()}, operands[0])
	case "value":
		return values[0]
	case operators.In:
		key, _ := stringLiteral(operands[0])
		w.tested[key] = true
		if values[1] != nil {
			w.compare(w.add(values[1], Access{Kind: Iteration}, e), operands[0])
		} else if choices := undyn(operands[1]).AsList().Elements(); len(choices) > 0 && w.areOfOneKind(choices) {
			w.compare(values[0], choices[0])
		}
		if search := w.add(values[1], Access{Kind: Search, Key: key}, e); search != nil {
			search.Place = func() hcl.Range { return w.place(e.ID(), "in") }
		}
	case "includes":
		if undyn(operands[1]).Kind() == ast.MapKind {
			w.compare(values[0], operands[1])
		}
	case operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		switch {
		case values[1] == nil:
			w.compare(values[0], operands[1])
		case values[0] == nil:
			w.compare(values[1], operands[0])
		default:
			w.add(values[0], Access{Kind: Comparison, Other: values[1]}, e)
		}
	}
	return nil
}

// compare notes that data is compared with a value, and so is expected to have the keys and types of its literals.
func (w *accessWalk) compare(data *Access, value ast.Expr) {
	value = undyn(value)
	for _, item := range value.AsList().Elements() {
		w.compare(w.add(data, Access{Kind: AnyMember}, item), item)
	}
	for _, entry := range value.AsMap().Entries() {
		if key, ok := stringLiteral(entry.AsMapEntry().Key()); ok {
			w.compare(w.add(data, Access{Kind: ByKey, Key: key}, entry.AsMapEntry().Key()), entry.AsMapEntry().Value())
		}
	}
	kinds := map[string]jsonv.Kind{"string": jsonv.KindString, "number": jsonv.KindNumber, "bool": jsonv.KindBool}
	if kind, isScalar := kinds[scalarKind(w.typeOf(value))]; isScalar && data != nil && !w.isTyped(data) {
		w.add(data, Access{Kind: Comparison, OtherKind: kind}, value)
	}
}

func (w *accessWalk) areOfOneKind(values []ast.Expr) bool {
	kind := scalarKind(w.typeOf(values[0]))
	return kind != "" && !slices.ContainsFunc(values, func(value ast.Expr) bool { return scalarKind(w.typeOf(value)) != kind })
}

// isTyped reports whether checkData has verified the types of what an access gives.
func (w *accessWalk) isTyped(access *Access) bool {
	for access.Of != nil {
		access = access.Of
	}
	return slices.Contains(w.typedByData(), access.Variable)
}

// loop is value for what a macro expands to. cel.bind becomes a loop over nothing, whose accumulator is the variable.
func (w *accessWalk) loop(e ast.Expr, bound bindings) *Access {
	loop := e.AsComprehension()
	over := w.value(loop.IterRange(), bound)
	bound = bound.with(loop.AccuVar(), w.value(loop.AccuInit(), bound))
	if loop.HasIterVar2() {
		w.value(loop.LoopStep(), bound.with(loop.IterVar(), nil).with(loop.IterVar2(), w.add(over, Access{Kind: AnyMember}, e)))
		return nil
	}
	inner := bound.with(loop.IterVar(), w.add(over, Access{Kind: Iteration}, e))
	if condition, item := collection(loop); item != nil {
		if condition != nil {
			w.value(condition, inner)
		}
		return w.add(w.value(item, inner), Access{Kind: Collection}, e)
	}
	w.value(loop.LoopStep(), inner)
	return w.value(loop.Result(), bound)
}

// collection takes apart a filter or a map. calls.map(c, c.valid, c.name) is a loop whose step adds
// [c.name] under the condition c.valid. A map may have no condition, and any other loop has no item.
func collection(loop ast.ComprehensionExpr) (condition, item ast.Expr) {
	step := loop.LoopStep().AsCall()
	if step.FunctionName() == operators.Conditional {
		condition, step = step.Args()[0], step.Args()[1].AsCall()
	}
	if step.FunctionName() != operators.Add || step.Args()[1].AsList().Size() != 1 {
		return nil, nil
	}
	return condition, step.Args()[1].AsList().Elements()[0]
}
