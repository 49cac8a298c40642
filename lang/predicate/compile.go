package predicate

import (
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/syntax"
	"scn/stdlib/celfn"
	"scn/stdlib/jsonv"
)

// Predicate is a compiled expression that gives a bool. It is safe for concurrent use.
type Predicate struct {
	Source string
	// References are the parts of data that the expression reads, as far as their keys are written out.
	References []Reference
	// Accesses are all that it does with data, for the scenario to verify.
	Accesses []*Access

	iterators   *eval.Scope // nil unless it is bound
	conversions []conversion
	reads       map[string]bool
	program     cel.Program
	outline     func() *part
}

// Reference is a path of keys into a variable, or into a tool's results.
type Reference struct {
	Variable string // state, each, var, local or an iterator; empty for a result
	Tool     string
	Keys     []string
}

// In returns the value at the end of the path, or as far along it as there are objects.
func (r Reference) In(scope *eval.Scope) jsonv.Value {
	value, _ := scope.Lookup(r.Variable)
	for _, key := range r.Keys {
		if value.Kind() == jsonv.KindObject {
			value = value.Get(key)
		}
	}
	return value
}

// String returns the source, which for a nil Predicate is empty.
func (p *Predicate) String() string {
	if p == nil {
		return ""
	}
	return p.Source
}

// Reads reports whether the expression reads one of the variables. Reading a call's turn counts as reading turns.
func (p *Predicate) Reads(variables ...string) bool {
	return slices.ContainsFunc(variables, func(name string) bool { return p.reads[name] })
}

// ReadsTrial reports whether anything that a model does can change the expression's value.
func (p *Predicate) ReadsTrial() bool {
	return p.Reads("calls", "tools", "turns", "text", "said", "answer", "usage", "duration", "state", "stop", celfn.SourcesVariable)
}

// compilation is the state of compiling one expression.
type compilation struct {
	*Env
	source *syntax.Embedded
	diags  *diag.List
	tree   *ast.AST
}

// Compile checks an expression, and returns nil if it reported errors.
func (e *Env) Compile(source *syntax.Embedded, diags *diag.List) *Predicate {
	before := diags.Errors()
	c := &compilation{Env: e, source: source, diags: diags}
	checked := c.check()
	if checked == nil {
		return nil
	}
	p := &Predicate{Source: oneLine(source.Text), reads: map[string]bool{}}
	c.inspect(p)
	p.Accesses = c.accesses()
	if diags.Errors() == before && p.Reads(e.typedByData()...) {
		c.checkData()
	}
	if result := checked.OutputType(); !result.IsExactType(types.BoolType) && result.Kind() != types.DynKind && !result.IsAssignableType(types.BoolType) {
		diags.Errorf(source.Range, "This expression must give true or false, but it gives %s.%s", plainTypes(result.String()), conditionHint(result))
	}
	unpinNumbers(c.tree)
	var err error
	p.program, err = e.checker().Program(checked, programOptions(c.tree)...)
	if err != nil {
		diags.Errorf(source.Range, "This expression cannot be run: %v.", err)
	}
	if diags.Errors() > before {
		return nil
	}
	p.outline = sync.OnceValue(func() *part { return e.compiler.outline(source.Text) })
	return p
}

// unpinNumbers has a function of a number choose its overload when it runs. The
// checker takes result.price - 2 for an int, although it is a double whenever the price is.
func unpinNumbers(tree *ast.AST) {
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if slices.ContainsFunc(e.AsCall().Args(), func(arg ast.Expr) bool { return scalarKind(tree.GetType(arg.ID())) == "number" }) {
			delete(tree.ReferenceMap(), e.ID())
		}
	}))
}

func programOptions(tree *ast.AST) []cel.ProgramOption {
	return []cel.ProgramOption{celfn.MixedArithmetic(), celfn.Metered(tree)}
}

// CheckSyntax reports the syntax errors of an expression that has no environment yet.
func (c *Compiler) CheckSyntax(source *syntax.Embedded, diags *diag.List) {
	(&compilation{Env: &Env{compiler: c}, source: source, diags: diags}).parse()
}

func (c *compilation) parse() *cel.Ast {
	parsed, issues := c.compiler.base().Parse(disguise(c.source.Text))
	if issues.Err() == nil {
		return parsed
	}
	c.reportSyntax(issues.Errors()[0])
	return nil
}

// check types the expression. CEL is stricter than JSON in two ways: an object
// type is not a map, and an int is not a double. Where only that is at fault,
// the operands are made dyn and the expression is checked again.
func (c *compilation) check() *cel.Ast {
	loosened := map[int64]bool{}
	for {
		parsed := c.parse()
		if parsed == nil {
			return nil
		}
		c.tree = parsed.NativeRep()
		loosen(c.tree, loosened)
		checked, issues := c.checker().Check(parsed)
		if issues.Err() == nil {
			c.tree = checked.NativeRep()
			return checked
		}
		known := len(loosened)
		for _, problem := range issues.Errors() {
			if onlyTooStrict(problem.Message) {
				loosened[problem.ExprID] = true
			}
		}
		if len(loosened) == known {
			c.reportTypes(issues.Errors())
			return nil
		}
	}
}
