// Package eval evaluates HCL expressions to JSON values.
//
// It walks the syntax tree itself, because HCL's own evaluator sorts keys,
// normalises text, converts both arms of a conditional to one type, and cannot
// be stopped. Here a value reaches the model as written, and every step is paid
// for from a budget.
package eval

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/diag"
	"scn/lang/syntax"
	"scn/stdlib/copies"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// MaxSteps is the budget of one Evaluator. A step is a node of an expression,
// or bytesPerStep bytes of a value that is built or searched.
const (
	MaxSteps     = 20_000_000
	bytesPerStep = 16
)

// Error is why an expression has no value.
type Error struct {
	diag.Diagnostic
	// Lookup is set when a computed key or index found nothing: it is the
	// expression that chose the key, or the list that was too short.
	Lookup hclsyntax.Expression
	Key    jsonv.Value // the key that was not found
	// Calculation is set when calculate was given a text that it cannot work out.
	Calculation hclfn.CalculationError
	// Uncatchable errors pass through try and can. A limit must hold, a
	// misspelt function is always a mistake, and a scenario may not learn which files exist.
	Uncatchable bool
}

func errorf(at hcl.Range, format string, args ...any) *Error {
	return &Error{Diagnostic: *diag.Errorf(at, format, args...)}
}

func uncatchable(at hcl.Range, format string, args ...any) *Error {
	return &Error{Diagnostic: *diag.Errorf(at, format, args...), Uncatchable: true}
}

// Evaluator evaluates expressions from one budget. It is not for concurrent use.
type Evaluator struct {
	Functions hclfn.Library
	// ReadFile serves file(path) in the source file named from.
	ReadFile func(from, path string) (string, error)
	// Copies, if set, follows the model's arguments into the text that is made of them.
	Copies    *copies.Tracker
	steps     int
	exhausted bool
	applied   map[application]jsonv.Value
	tables    []table
	attempts  int // the calls of try and can that are being evaluated, which drop errors
}

// Exhausted reports whether Eval has failed for want of budget, as it will from then on.
// It is false until an Eval has returned that error, so a caller that stops on it cannot hide the error.
func (ev *Evaluator) Exhausted() bool { return ev.exhausted }

// Eval evaluates an expression of a syntax.File.
func (ev *Evaluator) Eval(expr hclsyntax.Expression, scope *Scope) (jsonv.Value, *Error) {
	ev.steps++
	if err := ev.checkBudget(expr); err != nil {
		return jsonv.Value{}, err
	}
	value, err := ev.node(expr, scope)
	if err != nil {
		return jsonv.Value{}, err
	}
	return value, checkSize(expr, value.Size(), value.Depth())
}

func (ev *Evaluator) checkBudget(expr hclsyntax.Expression) *Error {
	if ev.steps <= MaxSteps {
		return nil
	}
	ev.exhausted = true
	return uncatchable(expr.Range(), "Evaluation takes more than the limit of %d million steps.", MaxSteps/1_000_000)
}

func checkSize(expr hclsyntax.Expression, size, depth int) *Error {
	switch {
	case size > hclfn.MaxValueSize:
		return uncatchable(expr.Range(), "This value is larger than the limit of %d MiB.", hclfn.MaxValueSize>>20)
	case depth > jsonv.MaxDepth/2: // room to spare for the records and requests that will hold it
		return uncatchable(expr.Range(), "This value nests more than %d deep.", jsonv.MaxDepth/2)
	}
	return nil
}

// Charge takes the work on so many bytes from the budget.
func (ev *Evaluator) Charge(bytes int) { ev.steps += bytes / bytesPerStep }

func (ev *Evaluator) node(expr hclsyntax.Expression, scope *Scope) (jsonv.Value, *Error) {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return syntax.Literal(e), nil
	case *hclsyntax.ParenthesesExpr:
		return ev.Eval(e.Expression, scope)
	case *hclsyntax.TemplateWrapExpr:
		return ev.Eval(e.Wrapped, scope)
	case *hclsyntax.TemplateExpr:
		return ev.template(e, scope)
	case *hclsyntax.TemplateJoinExpr:
		pieces, err := ev.Eval(e.Tuple, scope)
		if err != nil {
			return pieces, err
		}
		return ev.join(pieces.Items(), func(int) hcl.Range { return e.Range() })
	case *hclsyntax.TupleConsExpr:
		items, err := ev.all(e.Exprs, scope)
		return jsonv.Array(items...), err
	case *hclsyntax.ObjectConsExpr:
		return ev.object(e, scope)
	case *hclsyntax.ObjectConsKeyExpr:
		if name, ok := syntax.BareKey(e); ok {
			return jsonv.String(name), nil
		}
		if _, dotted := e.Wrapped.(*hclsyntax.ScopeTraversalExpr); dotted && !e.ForceNonLiteral {
			return jsonv.Value{}, errorf(e.Range(), "This key is ambiguous. Quote it to use it as it is, or put it in parentheses to compute it.")
		}
		return ev.Eval(e.Wrapped, scope)
	case *hclsyntax.ConditionalExpr:
		holds, err := ev.truth(e.Condition, scope)
		if err != nil {
			return jsonv.Value{}, err
		}
		if holds {
			return ev.Eval(e.TrueResult, scope)
		}
		return ev.Eval(e.FalseResult, scope)
	case *hclsyntax.UnaryOpExpr:
		return ev.unary(e, scope)
	case *hclsyntax.BinaryOpExpr:
		return ev.binary(e, scope)
	case *hclsyntax.ScopeTraversalExpr:
		return read(e, scope)
	case *hclsyntax.RelativeTraversalExpr:
		source, err := ev.Eval(e.Source, scope)
		if err != nil {
			return source, err
		}
		return traverse(source, e.Traversal, e.Source)
	case *hclsyntax.IndexExpr:
		return ev.index(e, scope)
	case *hclsyntax.SplatExpr:
		return ev.splat(e, scope)
	case *hclsyntax.AnonSymbolExpr:
		item, _ := scope.Lookup(splatItem)
		return item, nil
	case *hclsyntax.ForExpr:
		return ev.loop(e, scope)
	case *hclsyntax.FunctionCallExpr:
		return ev.call(e, scope)
	default:
		return jsonv.Value{}, errorf(expr.Range(), "This expression is not valid.")
	}
}

func read(e *hclsyntax.ScopeTraversalExpr, scope *Scope) (jsonv.Value, *Error) {
	root, steps := scope.find(e.Traversal.RootName()), e.Traversal[1:]
	if root == nil {
		return jsonv.Value{}, UnknownName(e.Traversal, scope.Names())
	}
	if root.deferred != nil && len(steps) > 0 {
		if member, err, ok := root.deferred(Key(steps[0])); err != nil {
			return member, err
		} else if ok {
			return traverse(member, steps[1:], e)
		}
	}
	return traverse(root.value, steps, e)
}

// UnknownName is the error for a reference to a name that is not in scope.
func UnknownName(reference hcl.Traversal, names []string) *Error {
	name := reference.RootName()
	hint := suggest.Hint(name, names)
	switch {
	case name == "each":
		hint = " It exists only in a scenario with for_each."
	case name == "args" || name == "call" || name == "state":
		hint = " It exists only in a mock's returns, error, set or update, and in a tool's locals."
	case name == "new_state":
		hint = " It is the state after the call, so it exists only in a mock's returns or error."
	case len(reference) == 1 && syntax.ForeignConstant(name) != "":
		hint = syntax.ForeignConstant(name)
	case len(reference) == 1:
		hint = fmt.Sprintf(" For text, write %q in quotes.", name) + hint
	}
	return errorf(reference[0].SourceRange(), "There is nothing named %q here.%s", name, hint)
}

func (ev *Evaluator) all(exprs []hclsyntax.Expression, scope *Scope) ([]jsonv.Value, *Error) {
	values := make([]jsonv.Value, len(exprs))
	for i, expr := range exprs {
		var err *Error
		values[i], err = ev.Eval(expr, scope)
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (ev *Evaluator) template(e *hclsyntax.TemplateExpr, scope *Scope) (jsonv.Value, *Error) {
	pieces, err := ev.all(e.Parts, scope)
	if err != nil {
		return jsonv.Value{}, err
	}
	if len(pieces) == 1 && pieces[0].Kind() == jsonv.KindString {
		return pieces[0], nil
	}
	if err := checkSize(e, jsonv.Array(pieces...).Size(), 0); err != nil {
		return jsonv.Value{}, err
	}
	return ev.join(pieces, func(i int) hcl.Range { return e.Parts[i].Range() })
}

func (ev *Evaluator) join(pieces []jsonv.Value, place func(int) hcl.Range) (jsonv.Value, *Error) {
	for i, piece := range pieces {
		if !piece.IsScalar() {
			return jsonv.Value{}, errorf(place(i), "This is %s, which cannot be put in a string. Use jsonencode(...) or coalesce(...).", piece.Kind())
		}
	}
	text := concatenate(pieces)
	ev.Charge(text.Size())
	return ev.Copies.Respell(text, pieces, func(twins []jsonv.Value) (jsonv.Value, error) { return concatenate(twins), nil }), nil
}

func concatenate(pieces []jsonv.Value) jsonv.Value {
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.Text())
	}
	return jsonv.String(text.String())
}

func (ev *Evaluator) truth(expr hclsyntax.Expression, scope *Scope) (bool, *Error) {
	value, err := ev.Eval(expr, scope)
	if err == nil && value.Kind() != jsonv.KindBool {
		err = errorf(expr.Range(), "This must be true or false, not %s.", value.Kind())
	}
	return value.IsTrue(), err
}
