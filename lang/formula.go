package lang

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/lang/syntax"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

// Formula is an HCL expression of a mock or a tool's local, which is evaluated at each call.
//
// Lint looks into a formula in three ways. Tool.fixedPart evaluates what does not wait for a call, and so
// finds the errors in it. formulaAccesses lists what the formula reads, and a sampler works out what it can give.
type Formula struct {
	// fixedPart is what is known of the value before any call: all of it, or its keys
	// with null for what depends on the call.
	fixedPart jsonv.Value

	constant  jsonv.Value
	expr      hclsyntax.Expression // nil for a constant
	iterators decode.Iterators
	readsArgs bool // by itself, or through a local
	file      *syntax.File
	inputs    []predicate.Reference
	functions hclfn.Library
	files     map[string]string // read in advance, so that a trial touches no disk
}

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

// ReadsNewState reports whether the formula needs the state after the call.
func (f *Formula) ReadsNewState() bool { return f.expr != nil && decode.Reads(f.expr, "new_state") }

// fromArgs reports whether a reference reads args, or a local that does.
func (t *Tool) fromArgs(reference hcl.Traversal) bool {
	local := t.localAt(reference)
	return reference.RootName() == "args" || local != nil && local.readsArgs
}

// readsCall reports whether an expression reads what only a call can give.
func (t *Tool) readsCall(expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(expr.Variables(), func(reference hcl.Traversal) bool {
		return slices.Contains([]string{"args", "call", "state", "new_state"}, reference.RootName()) || t.localAt(reference) != nil
	})
}

// waitsForCall reports whether an expression is evaluated at each call, and not in advance.
// That includes one which reads only the variable each, so that all cases can share the tool.
func (t *Tool) waitsForCall(expr hclsyntax.Expression) bool {
	return t.readsCall(expr) || decode.Reads(expr, "each")
}

// formula compiles an attribute's expression. more names what it may read beside args, call, state and the plan's scope.
func (s *scenario) formula(r decode.Reader, attr hclsyntax.Expression, tool *Tool, more ...string) *Formula {
	expr, iterators := decode.Open(attr)
	r.Scope = iterators.Over(r.Scope)
	f := &Formula{functions: s.functions, files: map[string]string{}}
	if !s.checkLocalNames(expr, tool) {
		return f
	}
	if !tool.waitsForCall(expr) {
		f.constant, _ = r.Eval(attr)
		f.fixedPart = f.constant
		return f
	}
	f.expr, f.iterators, f.file = expr, iterators, s.files[expr.Range().Filename]
	f.readsArgs = slices.ContainsFunc(expr.Variables(), tool.fromArgs)
	before := s.diags.Errors()
	s.inspectCalls(r, f, tool)
	s.inspectReads(f, tool, slices.Concat(r.Scope.Names(), []string{"args", "call", "state"}, more))
	s.checkJoins(f)
	if s.diags.Errors() == before {
		if !s.inspected[f.expr] {
			s.inspected[f.expr] = true
			s.readings = append(s.readings, reading{formulaAccesses(f.expr), f.expr.Range(), true, site{tool, f.iterators}})
		}
		f.fixedPart = tool.fixedPart(r, expr)
		if !tool.readsCall(expr) {
			tool.perCase = append(tool.perCase, attr)
		}
	}
	return f
}

// inspectReads checks the names that a formula reads, and notes its paths.
func (s *scenario) inspectReads(f *Formula, tool *Tool, names []string) {
	for _, traversal := range f.expr.Variables() {
		path := predicate.Reference{Variable: traversal.RootName(), Keys: namesOf(traversal[1:], eval.Key)}
		switch {
		case !slices.Contains(names, path.Variable):
			s.diags.Add(&eval.UnknownName(traversal, names).Diagnostic)
		case path.Variable == "args":
			s.checkArgs(traversal[1:], tool.Schema.Shape)
		default:
			f.inputs = append(f.inputs, path)
		}
	}
}

// inspectCalls checks an expression's function calls and reads its files.
func (s *scenario) inspectCalls(r decode.Reader, f *Formula, tool *Tool) {
	syntax.Walk(f.expr, func(node hclsyntax.Node) {
		e, isCall := node.(*hclsyntax.FunctionCallExpr)
		if !isCall {
			return
		}
		switch err := s.evaluator.CheckCall(e); {
		case err != nil:
			s.diags.Add(&err.Diagnostic)
		case e.Name == "file" && (tool.waitsForCall(e) || e.ExpandFinal):
			s.diags.Errorf(e.Range(), "In a mock, the path of a file must be fixed. Read the files into locals or for_each, and choose among those.")
		case e.Name == "file":
			if text, ok := r.Eval(e); ok {
				path, _ := r.Eval(e.Args[0])
				f.files[beside(e.Range().Filename, path.Text())] = text.Text()
			}
		}
	})
}

// fixedPart evaluates as much of an expression as needs no call. It looks into objects whose keys are fixed, and gives null for the rest.
func (t *Tool) fixedPart(r decode.Reader, expr hclsyntax.Expression) jsonv.Value {
	if !t.waitsForCall(expr) {
		value, _ := r.Eval(expr)
		return value
	}
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok || slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool { return t.waitsForCall(item.KeyExpr) }) {
		return jsonv.Value{}
	}
	var members []jsonv.Member
	for _, item := range object.Items {
		key, _ := r.Eval(item.KeyExpr)
		if slices.ContainsFunc(members, func(m jsonv.Member) bool { return m.Key == key.Text() }) {
			r.Diags.Errorf(item.KeyExpr.Range(), "The key %q is given twice.", key.Text())
		}
		members = append(members, jsonv.Pair(key.Text(), t.fixedPart(r, item.ValueExpr)))
	}
	return jsonv.Object(members...)
}
