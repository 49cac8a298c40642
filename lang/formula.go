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
	"scn/stdlib/grounding"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// Formula is an HCL expression of a mock, which is evaluated at each call.
type Formula struct {
	// Sample is what is known of the value in advance: all of it, or its keys
	// with null for what depends on the call.
	Sample jsonv.Value

	copies      [][]string // the paths into args that the value may copy
	copiesState bool
	reshapes    bool // it calls a function that has a reshapedArgument

	constant  jsonv.Value
	expr      hclsyntax.Expression // nil for a constant
	file      *syntax.File
	inputs    []predicate.Reference
	functions hclfn.Library
	files     map[string]string // read in advance, so that a trial touches no disk
}

// ErrNotFound reports a look-up by a key that the model made up.
var ErrNotFound = errors.New("the model asked for something that is not there")

// String returns a constant as JSON, and any other expression as it was written. For a nil Deferred it is empty.
func (d *Formula) String() string {
	switch {
	case d == nil:
		return ""
	case d.expr == nil:
		return d.constant.String()
	}
	return strings.Join(strings.Fields(string(d.expr.Range().SliceBytes(d.file.Src))), " ")
}

// Eval computes the value. The scope has args, call and state, on top of the
// plan's, and stored is the model's words that mocks have put in the state.
// echoed is the model's words that the value holds only because they were copied into it.
func (d *Formula) Eval(scope *eval.Scope, stored []string) (value jsonv.Value, echoed []string, err error) {
	if d.expr == nil {
		return d.constant, nil, nil
	}
	words := d.copiable(scope, stored)
	evaluator := eval.Evaluator{Functions: d.functions, ReadFile: func(from, path string) (string, error) {
		return d.files[beside(from, path)], nil
	}}
	if d.reshapes {
		evaluator.Called = func(name string, args []jsonv.Value, result jsonv.Value) {
			if text, ok := reshapedArgument(name); ok && slices.Contains(words, args[text].Text()) {
				words = appendTexts(words, result)
			}
		}
	}
	value, problem := evaluator.Eval(d.expr, scope)
	switch {
	case problem == nil:
		return value, grounding.Echoes(words, value, d.Sample), nil
	case problem.Lookup != nil && chosenByModel(problem, d.expr, stored):
		return value, nil, ErrNotFound
	default:
		return value, nil, &problem.Diagnostic
	}
}

// copiable returns the model's words that the expression can copy into its value.
func (d *Formula) copiable(scope *eval.Scope, stored []string) (words []string) {
	if d.copiesState {
		words = slices.Clip(stored)
	}
	args, _ := scope.Lookup("args")
	for _, path := range d.copies {
		words = appendTexts(words, jsonv.Array(grounding.Follow(args, path)...))
	}
	return words
}

func appendTexts(texts []string, value jsonv.Value) []string {
	for scalar := range value.Scalars() {
		texts = append(texts, scalar.Text())
	}
	return texts
}

// reshapedArgument says which argument a function gives back in another form, which leaves it the model's own.
func reshapedArgument(function string) (index int, ok bool) {
	if function == "split" {
		return 1, true
	}
	return 0, slices.Contains([]string{"upper", "lower", "trimspace", "substr", "replace", "jsondecode"}, function)
}

// chosenByModel reports whether the key of a failed look-up comes from args,
// perhaps through a loop variable, or is one that the model put in the state.
func chosenByModel(problem *eval.Error, whole hclsyntax.Expression, stored []string) bool {
	if reads(problem.Lookup, "state") && slices.ContainsFunc(stored, func(word string) bool { return strings.EqualFold(word, problem.Key) }) {
		return true
	}
	return reads(whole, "args") && slices.ContainsFunc(problem.Lookup.Variables(), func(t hcl.Traversal) bool {
		return !slices.Contains([]string{"call", "state", "each", "var", "local"}, t.RootName())
	})
}

func (s *scenario) formula(r decode.Reader, expr hclsyntax.Expression, tool *Tool) *Formula {
	d := &Formula{functions: s.functions, files: map[string]string{}}
	if !waitsForCall(expr) {
		d.constant, _ = r.Eval(expr)
		d.Sample = d.constant
		return d
	}
	d.expr, d.file = expr, s.files[expr.Range().Filename]
	before, first := s.diags.Errors(), !s.inspected[expr]
	s.inspected[expr] = true
	guarded, steering := s.inspectCalls(r, d)
	for _, traversal := range expr.Variables() {
		at := traversal.SourceRange()
		reference := predicate.Reference{
			Variable: traversal.RootName(), Keys: namesOf(traversal[1:], eval.Key),
			Place: func(key int) hcl.Range { return traversal[key+1].SourceRange() },
		}
		copied, checked := !slices.ContainsFunc(steering, at.Overlaps), !slices.ContainsFunc(guarded, at.Overlaps)
		if _, known := r.Scope.Lookup(reference.Variable); !known && !slices.Contains([]string{"args", "call", "state"}, reference.Variable) {
			s.diags.Add(&eval.UnknownName(traversal, append(r.Scope.Names(), "args", "call", "state")).Diagnostic)
		} else if reference.Variable == "args" {
			s.checkArgs(reference, tool.Schema.Shape)
		} else {
			d.inputs = append(d.inputs, reference)
			if first && checked && reference.Variable != "call" {
				s.references = append(s.references, reference)
			}
		}
		if copied && reference.Variable == "args" {
			d.copies = append(d.copies, reference.Keys)
		}
		d.copiesState = d.copiesState || copied && reference.Variable == "state"
	}
	if s.diags.Errors() == before {
		d.Sample = sample(r, expr)
		if first && !reads(expr, "args", "call", "state") {
			s.perCase = append(s.perCase, expr)
		}
	}
	return d
}

func waitsForCall(expr hclsyntax.Expression) bool {
	return reads(expr, "args", "call", "state", "each")
}

// inspectCalls checks an expression's function calls and reads its files. It
// returns the parts that may fail by design, and those that only steer: a key or a condition.
func (s *scenario) inspectCalls(r decode.Reader, d *Formula) (guarded, steering []hcl.Range) {
	_ = hclsyntax.VisitAll(d.expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch e := node.(type) {
		case *hclsyntax.IndexExpr:
			steering = append(steering, e.Key.Range())
		case *hclsyntax.ConditionalExpr:
			steering = append(steering, e.Condition.Range())
		case *hclsyntax.ForExpr:
			if e.CondExpr != nil {
				steering = append(steering, e.CondExpr.Range())
			}
		case *hclsyntax.FunctionCallExpr:
			_, reshapes := reshapedArgument(e.Name)
			d.reshapes = d.reshapes || reshapes
			switch err := s.evaluator.CheckCall(e); {
			case err != nil:
				s.diags.Add(&err.Diagnostic)
			case e.Name == "try" || e.Name == "can":
				guarded = append(guarded, e.Range())
			case e.Name == "lookup" && !e.ExpandFinal:
				steering = append(steering, e.Args[1].Range())
			case e.Name == "file" && (waitsForCall(e) || e.ExpandFinal):
				s.diags.Errorf(e.Range(), "In a mock, the path of a file must be fixed. Read the files into locals or for_each, and choose among those.")
			case e.Name == "file":
				if text, ok := r.Eval(e); ok {
					path, _ := r.Eval(e.Args[0])
					d.files[beside(e.Range().Filename, path.Text())] = text.Text()
				}
			}
		}
		return nil
	})
	return guarded, steering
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
