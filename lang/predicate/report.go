package predicate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"scn/lang/syntax"
	"scn/stdlib/celfn"
	"scn/stdlib/lazy"
	"scn/stdlib/suggest"
)

// CEL's checker gives its findings only as text.
var (
	undeclared  = lazy.Regexp(`^undeclared reference to '(.*)' \(in`)
	hasNoFields = lazy.Regexp(`^type '(.*)' does not support field selection$`)
	noOverload  = regexp.MustCompile(`^found no matching overload for '(.*)' applied to '(.*)'$`)
)

func (c *compilation) offset(problem *cel.Error) int {
	offset := max(problem.Location.Column(), 0)
	lines := strings.SplitAfter(c.source.Text, "\n")
	for _, line := range lines[:min(max(problem.Location.Line()-1, 0), len(lines))] {
		offset += utf8.RuneCountInString(line)
	}
	return offset
}

// reportSyntax puts the parser's complaint in the file, or what more likely caused it.
func (c *compilation) reportSyntax(problem *cel.Error) {
	offset := c.offset(problem)
	message := fmt.Sprintf("This is not valid CEL: %s.", strings.TrimPrefix(reveal(problem.Message), "Syntax error: "))
	text := []rune(c.source.Text)
	switch at, advice := foreignSyntax(c.source.Text); {
	case offset < len(text) && text[offset] >= utf8.RuneSelf && !unicode.IsLetter(text[offset]):
		message = syntax.Pasted(text[offset])
	case strings.Contains(problem.Message, "token recognition error at: ''") || strings.Contains(problem.Message, `token recognition error at: '"`):
		message = c.badString(problem.Message)
	case advice != "":
		offset, message = at, "This is not valid CEL. "+advice
	}
	c.diags.Errorf(c.source.Span(offset, 1), "%s", message)
}

// badString explains a string that the lexer gave up on. Its complaint quotes the string as far as it could be read.
func (c *compilation) badString(complaint string) string {
	switch read := strings.TrimSuffix(complaint, "'"); {
	case strings.HasSuffix(read, "\n") && c.source.Quoted:
		return `This string has a line break, since HCL reads \n before CEL does. Write \\n, or put the expression in a heredoc.`
	case strings.Contains(read, `\`) && !strings.HasSuffix(read, "\n"):
		return `This string has a backslash that starts none of CEL's escapes. For a pattern, use a heredoc and a raw string: r'\d+'.`
	}
	return "This string is not closed on its line."
}

// reportTypes puts the checker's complaints in the file.
func (c *compilation) reportTypes(problems []*cel.Error) {
	loopVariables := c.strandedVariables(problems)
	for _, problem := range problems {
		name := undeclared().FindStringSubmatch(problem.Message)
		switch {
		case c.catalog.exact && !isDataMismatch(problem.Message):
		case name == nil:
			c.diags.Errorf(c.source.Span(c.offset(problem), 1), "%s", c.typeMistake(problem))
		case !slices.Contains(loopVariables, name[1]):
			c.reportUndeclared(name[1], c.offset(problem))
		}
	}
}

// strandedVariables finds the c in calls.every(c, c.valid), which is undeclared only because every is.
func (c *compilation) strandedVariables(problems []*cel.Error) (names []string) {
	for _, problem := range problems {
		if call := c.node(problem).AsCall(); undeclared().MatchString(problem.Message) && call.IsMemberFunction() && len(call.Args()) > 1 {
			names = append(names, call.Args()[0].AsIdent())
		}
	}
	return names
}

// node returns the part of the expression that a complaint is about.
func (c *compilation) node(problem *cel.Error) ast.Expr {
	found := ast.NewExprFactory().NewUnspecifiedExpr(problem.ExprID)
	ast.PreOrderVisit(c.tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.ID() == problem.ExprID {
			found = e
		}
	}))
	return found
}

func (c *compilation) typeMistake(problem *cel.Error) string {
	if found := hasNoFields().FindStringSubmatch(problem.Message); found != nil {
		owner, key := plainTypes(found[1]), c.node(problem).AsSelect().FieldName()
		return fmt.Sprintf("There is no %q in this %s.%s", key, owner, c.fieldHint(owner, key))
	}
	found := noOverload.FindStringSubmatch(problem.Message)
	if found == nil {
		return "This expression is not valid: " + plainTypes(problem.Message) + "."
	}
	function, operands := found[1], plainTypes(found[2])
	if symbol, _ := operators.FindReverse(function); symbol != "" {
		function = symbol
	}
	function = cmp.Or(map[string]string{operators.Index: "[]", operators.OptIndex: "[?]", operators.Conditional: "?:"}[function], function)
	hint := cmp.Or(operandHint(function, operands), c.callStyleHint(c.node(problem).AsCall()))
	if hint == "" && c.catalog.exact {
		hint = conversionHint(operands)
	}
	return fmt.Sprintf("%s does not apply to %s.%s", function, strings.TrimSuffix(operands, ".()"), hint)
}

func (c *compilation) reportUndeclared(name string, offset int) {
	var hint string
	switch text := []rune(c.source.Text); {
	case offset < len(text) && text[offset] == '(': // CEL reports a call at its opening bracket, after the name
		offset -= len(name)
		hint = cmp.Or(foreignFunction(name), suggest.Hint(name, c.functionNames()))
	case name == "answer" && c.toolNames != nil:
		hint = " It needs an answer block; without one, read text or json(text)."
	case name == "new_state":
		hint = " It exists only in a mock's returns or error. Here, read state."
	case name == celfn.SourcesVariable:
		name, hint = "grounded", " A mock cannot see the trial."
	default:
		hint = cmp.Or(syntax.ForeignConstant(name), c.variableHint(name), suggest.Hint(name, namesOf(c.Variables)))
		if before := strings.TrimSpace(string(text[:min(offset, len(text))])); strings.HasSuffix(before, "==") || strings.HasSuffix(before, "!=") {
			hint += fmt.Sprintf(" For text, write '%s' in quotes.", name)
		}
	}
	c.diags.Errorf(c.source.Span(offset, len(name)), "There is nothing named %q here.%s", name, hint)
}

// functionNames lists what can be called by name, which the operators cannot.
func (c *compilation) functionNames() []string {
	names := []string{"all", "exists", "exists_one", "filter", "map", "has", "grounded"}
	for name := range c.checker().Functions() {
		if _, isOperator := operators.FindReverse(name); !isOperator && unicode.IsLetter(rune(name[0])) && name != "in" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func plainTypes(text string) string { return strings.ReplaceAll(text, typePrefix, "") }
