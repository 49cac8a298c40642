package decode

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/diag"
	"scn/lang/eval"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// Reader reads the attributes of one body. One that is absent, null or wrong gives the default.
type Reader struct {
	Body      *hclsyntax.Body
	Evaluator *eval.Evaluator
	Scope     *eval.Scope
	Diags     *diag.List
}

// In returns a Reader for a block, in the same scope.
func (r Reader) In(block *hclsyntax.Block) Reader {
	r.Body = block.Body
	return r
}

// Has reports whether an attribute is written.
func (r Reader) Has(name string) bool { return r.Body.Attributes[name] != nil }

// Expr returns the expression of an attribute that the body Has.
func (r Reader) Expr(name string) hclsyntax.Expression { return r.Body.Attributes[name].Expr }

// Errorf reports a mistake in the value of an attribute that the body Has.
func (r Reader) Errorf(name, format string, args ...any) {
	r.Diags.Errorf(r.Expr(name).Range(), format, args...)
}

// Eval evaluates an expression, and reports whether it has a value.
func (r Reader) Eval(expr hclsyntax.Expression) (jsonv.Value, bool) {
	if r.Evaluator.Exhausted() {
		return jsonv.Value{}, false
	}
	expr, iterators := Open(expr)
	value, err := r.Evaluator.Eval(expr, iterators.Over(r.Scope))
	if err != nil {
		for _, it := range iterators {
			if Reads(expr, it.Name) && !err.Uncatchable {
				err.Summary += r.Evaluator.NameItem(it.Items, it.index)
			}
		}
		r.Diags.Add(&err.Diagnostic)
		return jsonv.Value{}, false
	}
	return value, true
}

// Value returns an attribute of any type.
func (r Reader) Value(name string) (value jsonv.Value) {
	if r.Has(name) {
		value, _ = r.Eval(r.Expr(name))
	}
	return value
}

// Of returns an attribute of one kind, or null.
func (r Reader) Of(name string, kind jsonv.Kind) jsonv.Value {
	value := r.Value(name)
	if value.Kind() != kind && !value.IsNull() {
		r.Errorf(name, "%s must be %s, not %s.", name, kind, value.Kind())
		return jsonv.Value{}
	}
	return value
}

// String returns a string. A number or bool is taken as its text.
func (r Reader) String(name string) string {
	value := r.Value(name)
	if value.Depth() > 0 {
		r.Errorf(name, "%s must be a string, not %s.", name, value.Kind())
	}
	return value.Text()
}

// Choice returns one of some strings, or an empty one.
func (r Reader) Choice(name string, choices ...string) string {
	text := r.String(name)
	if text != "" && !slices.Contains(choices, text) {
		r.Errorf(name, "%s cannot be %q.%s", name, text, suggest.Hint(text, choices))
		return ""
	}
	return text
}

// Bool returns a bool.
func (r Reader) Bool(name string) bool { return r.Of(name, jsonv.KindBool).IsTrue() }

// Int returns a whole number within bounds.
func (r Reader) Int(name string, fallback, least, most int) int {
	value := r.Value(name)
	if before := r.Diags.Errors(); !value.IsNull() {
		if n := r.Whole(name, value, least, most); r.Diags.Errors() == before {
			return n
		}
	}
	return fallback
}

// Whole checks a value that is, or is part of, an attribute. A wrong one gives least.
func (r Reader) Whole(name string, value jsonv.Value, least, most int) int {
	n, ok := value.Int()
	if !ok || n < int64(least) || n > int64(most) {
		r.Errorf(name, "%s must be a whole number from %d to %d, not %s.", name, least, most, value.Brief())
		return least
	}
	return int(n)
}

// Float returns a number within bounds, or nil.
func (r Reader) Float(name string, least, most float64) *float64 {
	value := r.Of(name, jsonv.KindNumber)
	if value.IsNull() {
		return nil
	}
	if value.Float() < least || value.Float() > most {
		r.Errorf(name, "%s must be from %g to %g, not %s.", name, least, most, value.Brief())
	}
	return new(value.Float())
}

// Strings returns a list of strings. It is nil only if the attribute is not set.
func (r Reader) Strings(name string) []string {
	list := r.Of(name, jsonv.KindArray)
	if list.IsNull() {
		return nil
	}
	texts := make([]string, list.Len())
	for i, item := range list.Items() {
		texts[i] = item.Text()
		if !item.IsScalar() {
			r.Diags.Errorf(r.itemRange(name, i), "%s must hold strings, not %s.", name, item.Kind())
		}
	}
	return texts
}

// Names returns a list of strings, each of which must name a known thing.
func (r Reader) Names(name, thing string, known []string) []string {
	texts := r.Strings(name)
	for i, text := range texts {
		if !slices.Contains(known, text) {
			r.Diags.Errorf(r.itemRange(name, i), "There is no %s %q.%s", thing, text, r.Diags.Hint(text, known))
		}
	}
	return texts
}

func (r Reader) itemRange(name string, i int) hcl.Range {
	written, _ := Open(r.Expr(name))
	if list, ok := written.(*hclsyntax.TupleConsExpr); ok && i < len(list.Exprs) {
		return list.Exprs[i].Range()
	}
	return r.Expr(name).Range()
}

// OneOf returns which of two attributes is written, and reports both or neither at header.
func (r Reader) OneOf(header hcl.Range, first, second string) string {
	switch {
	case r.Has(first) && r.Has(second):
		r.Diags.Errorf(r.Body.Attributes[second].NameRange, "Give %s or %s, not both.", first, second)
	case r.Has(first):
		return first
	case r.Has(second):
		return second
	default:
		r.Diags.Errorf(header, "This block needs %s or %s.", first, second)
	}
	return ""
}
