package lang

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/lang/syntax"
	"scn/stdlib/copies"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// Formula is an HCL expression of a mock, which is evaluated at each call.
type Formula struct {
	// Sample is what is known of the value in advance: all of it, or its keys
	// with null for what depends on the call.
	Sample jsonv.Value

	constant  jsonv.Value
	expr      hclsyntax.Expression // nil for a constant
	file      *syntax.File
	inputs    []predicate.Reference
	functions hclfn.Library
	files     map[string]string // read in advance, so that a trial touches no disk
}

// ErrNotFound reports a look-up by a key that the model made up.
var ErrNotFound = errors.New("the model asked for something that is not there")

// String returns a constant as JSON, and any other expression as it was written. For a nil Formula it is empty.
func (f *Formula) String() string {
	switch {
	case f == nil:
		return ""
	case f.expr == nil:
		return f.constant.String()
	}
	return strings.Join(strings.Fields(string(f.expr.Range().SliceBytes(f.file.Src))), " ")
}

// Eval computes the value. The scope has args, call and state, on top of the plan's, and tracker has tagged the args.
func (f *Formula) Eval(scope *eval.Scope, tracker *copies.Tracker) (jsonv.Value, error) {
	if f.expr == nil {
		return f.constant, nil
	}
	evaluator := eval.Evaluator{Functions: f.functions, Copies: tracker, ReadFile: func(from, path string) (string, error) {
		return f.files[beside(from, path)], nil
	}}
	value, problem := evaluator.Eval(f.expr, scope)
	switch {
	case problem == nil:
		return value, nil
	case problem.Lookup != nil && chosenByModel(problem, f.expr):
		return value, ErrNotFound
	case problem.Calculation != "":
		return value, problem.Calculation
	default:
		return value, &problem.Diagnostic
	}
}

// chosenByModel reports whether the key of a failed look-up is a copy of the
// model's, or was worked out from args, perhaps through a loop variable.
func chosenByModel(problem *eval.Error, whole hclsyntax.Expression) bool {
	return problem.Key.HasTags() || reads(whole, "args") && slices.ContainsFunc(problem.Lookup.Variables(), func(t hcl.Traversal) bool {
		return !slices.Contains([]string{"call", "state", "each", "var", "local"}, t.RootName())
	})
}

func (s *scenario) formula(r decode.Reader, expr hclsyntax.Expression, tool *Tool) *Formula {
	f := &Formula{functions: s.functions, files: map[string]string{}}
	if !waitsForCall(expr) {
		f.constant, _ = r.Eval(expr)
		f.Sample = f.constant
		return f
	}
	f.expr, f.file = expr, s.files[expr.Range().Filename]
	before, first := s.diags.Errors(), !s.inspected[expr]
	s.inspected[expr] = true
	guarded := s.inspectCalls(r, f)
	for _, traversal := range expr.Variables() {
		at := traversal.SourceRange()
		reference := predicate.Reference{
			Variable: traversal.RootName(), Keys: namesOf(traversal[1:], eval.Key),
			Place: func(key int) hcl.Range { return traversal[key+1].SourceRange() },
		}
		checked := !slices.ContainsFunc(guarded, at.Overlaps)
		if _, known := r.Scope.Lookup(reference.Variable); !known && !slices.Contains([]string{"args", "call", "state"}, reference.Variable) {
			s.diags.Add(&eval.UnknownName(traversal, append(r.Scope.Names(), "args", "call", "state")).Diagnostic)
		} else if reference.Variable == "args" {
			s.checkArgs(reference, tool.Schema.Shape)
		} else {
			f.inputs = append(f.inputs, reference)
			if first && checked && reference.Variable != "call" {
				s.references = append(s.references, reference)
			}
		}
	}
	if s.diags.Errors() == before {
		f.Sample = sample(r, expr)
		if first && !reads(expr, "args", "call", "state") {
			s.perCase = append(s.perCase, expr)
		}
	}
	return f
}

func waitsForCall(expr hclsyntax.Expression) bool {
	return reads(expr, "args", "call", "state", "each")
}

// inspectCalls checks an expression's function calls and reads its files. It returns the parts that may fail by design.
func (s *scenario) inspectCalls(r decode.Reader, f *Formula) (guarded []hcl.Range) {
	_ = hclsyntax.VisitAll(f.expr, func(node hclsyntax.Node) hcl.Diagnostics {
		e, isCall := node.(*hclsyntax.FunctionCallExpr)
		if !isCall {
			return nil
		}
		switch err := s.evaluator.CheckCall(e); {
		case err != nil:
			s.diags.Add(&err.Diagnostic)
		case e.Name == "try" || e.Name == "can":
			guarded = append(guarded, e.Range())
		case e.Name == "file" && (waitsForCall(e) || e.ExpandFinal):
			s.diags.Errorf(e.Range(), "In a mock, the path of a file must be fixed. Read the files into locals or for_each, and choose among those.")
		case e.Name == "file":
			if text, ok := r.Eval(e); ok {
				path, _ := r.Eval(e.Args[0])
				f.files[beside(e.Range().Filename, path.Text())] = text.Text()
			}
		}
		return nil
	})
	return guarded
}

func (s *scenario) checkArgs(reference predicate.Reference, shape *schema.Shape) {
	for i, key := range reference.Keys {
		switch field := shape.Field(key); {
		case field != nil:
			shape = field.Shape
		case shape.Fields != nil:
			s.diags.Errorf(reference.Place(i), "There is no %q in args.%s", key, suggest.Hint(key, shape.Names()))
			return
		case shape.Item == nil:
			return
		default:
			shape = shape.Item
		}
	}
}

func sample(r decode.Reader, expr hclsyntax.Expression) jsonv.Value {
	if !waitsForCall(expr) {
		value, _ := r.Eval(expr)
		return value
	}
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok || slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool { return waitsForCall(item.KeyExpr) }) {
		return jsonv.Value{}
	}
	var members []jsonv.Member
	for _, item := range object.Items {
		key, _ := r.Eval(item.KeyExpr)
		if slices.ContainsFunc(members, func(m jsonv.Member) bool { return m.Key == key.Text() }) {
			r.Diags.Errorf(item.KeyExpr.Range(), "The key %q is given twice.", key.Text())
		}
		members = append(members, jsonv.Pair(key.Text(), sample(r, item.ValueExpr)))
	}
	return jsonv.Object(members...)
}
