package predicate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/hashicorp/hcl/v2"

	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/syntax"
	"scn/stdlib/celfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// Predicate is a compiled expression that gives a bool. It is safe for concurrent use.
type Predicate struct {
	Source string
	// References are the paths into data that only the scenario can verify.
	References []Reference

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
	Place    func(key int) hcl.Range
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

var (
	undeclared = regexp.MustCompile(`^undeclared reference to '(.*)' \(in`)
	noOverload = regexp.MustCompile(`^found no matching overload for '(.*)' applied to '(.*)'$`)
)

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
	if diags.Errors() == before && p.Reads(e.typedByData()...) {
		c.checkData()
	}
	if result := checked.OutputType(); !result.IsExactType(types.BoolType) && result.Kind() != types.DynKind && !result.IsAssignableType(types.BoolType) {
		diags.Errorf(source.Range, "This expression must give true or false, but it gives %s.", plainTypes(result.String()))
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
	first := issues.Errors()[0]
	offset := c.offset(first)
	message := fmt.Sprintf("This is not valid CEL: %s.", strings.TrimPrefix(reveal(first.Message), "Syntax error: "))
	if text := []rune(c.source.Text); offset < len(text) && text[offset] >= utf8.RuneSelf && !unicode.IsLetter(text[offset]) {
		message = syntax.Pasted(text[offset])
	} else if strings.Contains(first.Message, `\`) {
		message += ` For a pattern, use a heredoc and a raw string: r'\d+'.`
	}
	c.diags.Errorf(c.source.Span(offset, 1), "%s", message)
	return nil
}

func (c *compilation) offset(problem *cel.Error) int {
	offset := max(problem.Location.Column(), 0)
	lines := strings.SplitAfter(c.source.Text, "\n")
	for _, line := range lines[:min(max(problem.Location.Line()-1, 0), len(lines))] {
		offset += utf8.RuneCountInString(line)
	}
	return offset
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
			for _, problem := range issues.Errors() {
				if !c.catalog.exact || isDataMismatch(problem.Message) {
					c.report(problem)
				}
			}
			return nil
		}
	}
}

func (c *compilation) report(problem *cel.Error) {
	offset := c.offset(problem)
	if found := undeclared.FindStringSubmatch(problem.Message); found != nil {
		c.reportUndeclared(found[1], offset)
		return
	}
	message := "This expression is not valid: " + plainTypes(problem.Message) + "."
	if found := noOverload.FindStringSubmatch(problem.Message); found != nil {
		function := found[1]
		if symbol, _ := operators.FindReverse(function); symbol != "" {
			function = symbol
		}
		message = fmt.Sprintf("%s does not apply to %s.", strings.ReplaceAll(function, "_", ""), plainTypes(strings.TrimSuffix(found[2], ".()")))
		switch {
		case strings.Contains(found[2], "null"):
			message += " To test for an optional field, use has(...)."
		case function == "sum":
			message += " Write LIST.sum(), on a list of numbers."
		case c.catalog.exact:
			message += conversionHint(found[2])
		}
	}
	c.diags.Errorf(c.source.Span(offset, 1), "%s", message)
}

func (c *compilation) reportUndeclared(name string, offset int) {
	choices := namesOf(c.Variables)
	if text := []rune(c.source.Text); offset < len(text) && text[offset] == '(' { // CEL reports a call at its opening bracket, after the name
		offset -= len(name)
		choices = append(slices.Sorted(maps.Keys(c.checker().Functions())), "all", "exists", "exists_one", "filter", "map", "has", "grounded")
	}
	hint := suggest.Hint(name, choices)
	switch {
	case name == "answer" && c.toolNames != nil:
		hint = " It needs an answer block; without one, read text or json(text)."
	case name == "new_state":
		hint = " It exists only in a mock's returns or error. Here, read state."
	case name == celfn.SourcesVariable:
		name, hint = "grounded", " A mock cannot see the trial."
	}
	c.diags.Errorf(c.source.Span(offset, len(name)), "There is nothing named %q here.%s", name, hint)
}

func plainTypes(text string) string { return strings.ReplaceAll(text, typePrefix, "") }
