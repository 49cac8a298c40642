package predicate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"scn/stdlib/celfn"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// Holds evaluates the expression. The error is a *Missing, a celfn.LimitError, or a reason in plain words.
func (p *Predicate) Holds(view View) (bool, error) {
	value := evaluate(p.program, view)
	if err, failed := value.(*types.Err); failed {
		return false, plainly(err)
	}
	if value.Type() != types.BoolType {
		return false, fmt.Errorf("it gives %s, not true or false", celfn.Show(value))
	}
	return value == types.True, nil
}

// IsLimit reports whether an error of Holds is one of scn's own limits.
func IsLimit(err error) bool {
	_, is := errors.AsType[celfn.LimitError](err)
	return is
}

func evaluate(program cel.Program, view View) ref.Val {
	value, _, err := program.Eval(view.with(celfn.MeterVariable, new(celfn.Meter)))
	if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
		return types.WrapErr(celfn.LimitError(fmt.Sprintf("it takes more than the limit of %d million steps", celfn.MaxSteps/1_000_000)))
	} else if value == nil {
		return types.WrapErr(err)
	}
	return value
}

func plainly(err *types.Err) error {
	if absent, ok := errors.AsType[*Missing](err); ok {
		return absent
	}
	if strings.HasPrefix(err.Error(), "lists.range: size") && strings.Contains(err.Error(), "exceeds") {
		return celfn.LimitError(err.Error())
	}
	if index, ok := strings.CutPrefix(err.Error(), "index out of bounds: "); ok {
		return fmt.Errorf("there is no item [%s]", index)
	}
	if key, ok := strings.CutPrefix(err.Error(), "no such key: "); ok {
		return fmt.Errorf("there is no %q", key)
	}
	if err.Error() == "optional.none() dereference" {
		return errors.New("value() was taken of something absent")
	}
	if strings.HasPrefix(err.Error(), "no such overload") {
		return errors.New("a value has the wrong type")
	}
	return err.Unwrap()
}

// part is a sub-expression that can be evaluated by itself. CEL's own record
// of an evaluation keeps only the last pass of a loop, which is rarely the one at fault.
type part struct {
	text     string
	function string  // the operator, function or macro; empty for anything else
	operands []*part // a method's receiver first
	variable string  // that a macro binds
	constant bool
	fixed    bool // it reads nothing that a trial can change
	value    func(View) ref.Val
}

func (c *Compiler) outline(source string) *part {
	parsed, _ := c.bare().Parse(disguise(source)) // it has been compiled, so it parses
	return c.part(parsed.NativeRep().Expr(), parsed.NativeRep().SourceInfo())
}

func (c *Compiler) part(e ast.Expr, info *ast.SourceInfo) *part {
	text, _ := cel.ExprToString(e, info)
	p := &part{text: oneLine(reveal(text)), function: e.AsCall().FunctionName()}
	operands := celfn.Operands(e.AsCall())
	switch {
	case e.AsCall().IsMemberFunction() && len(operands) == 3: // perhaps a macro, as in calls.all(c, c.valid)
		p.variable = operands[1].AsIdent()
	case e.Kind() == ast.SelectKind:
		operands = []ast.Expr{e.AsSelect().Operand()}
	}
	for _, operand := range operands {
		p.operands = append(p.operands, c.part(operand, info))
	}
	names := ast.MatchDescendants(ast.NavigateExpr(ast.NewAST(e, info), e), ast.KindMatcher(ast.IdentKind))
	p.constant = len(names) == 0
	p.fixed = !slices.ContainsFunc(names, func(name ast.NavigableExpr) bool { return !slices.Contains(fixedVariables(), reveal(name.AsIdent())) })
	program := sync.OnceValues(func() (cel.Program, error) {
		parsed, issues := c.base().Parse(text)
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		return c.base().Program(parsed, programOptions(parsed.NativeRep())...)
	})
	p.value = func(view View) ref.Val {
		compiled, err := program()
		if err != nil {
			return types.WrapErr(err)
		}
		return evaluate(compiled, view)
	}
	return p
}

// Explain returns the values that kept the expression from holding.
func (p *Predicate) Explain(view View) []checks.Reading {
	var e explanation
	e.blame(p.outline(), types.True, view)
	return e
}

type explanation []checks.Reading

const mostReadings = 8

func (e *explanation) add(expr string, value ref.Val) {
	if reading := (checks.Reading{Expr: expr, Value: celfn.Show(value)}); len(*e) < mostReadings && !slices.Contains(*e, reading) {
		*e = append(*e, reading)
	}
}

// blame explains why a part that gives a bool did not give want.
func (e *explanation) blame(p *part, want types.Bool, view View) {
	switch {
	case p.function == operators.LogicalNot:
		e.blame(p.operands[0], !want, view)
	case p.function == operators.LogicalAnd || p.function == operators.LogicalOr:
		for _, operand := range p.operands {
			if operand.value(view) != want {
				e.blame(operand, want, view)
			}
		}
	case p.function == operators.Conditional && p.operands[0].value(view) == types.True:
		e.blame(p.operands[1], want, view)
	case p.function == operators.Conditional && p.operands[0].value(view) == types.False:
		e.blame(p.operands[2], want, view)
	case p.variable != "" && (p.function == operators.All || p.function == operators.Exists):
		e.blameElement(p, want, view)
	case p.function == "bind" && len(p.operands) == 4:
		e.blame(p.operands[3], want, view.with(p.operands[1].text, p.operands[2].value(view)))
	case p.function == operators.Equals && want == types.True, p.function == operators.NotEquals && want == types.False:
		e.blameEquality(p, view)
	case p.function == "" || p.function == operators.Index:
		e.read(p, view)
	default:
		e.readOperands(p, view)
	}
}

// blameEquality shows the paths at which two values differ, if they are too large to compare by eye.
func (e *explanation) blameEquality(p *part, view View) {
	actual, expected := p.operands[0], p.operands[1]
	if actual.fixed && !expected.fixed {
		actual, expected = expected, actual
	}
	var differences []checks.Reading
	if a, b := actual.value(view), expected.value(view); !types.IsError(a) && !types.IsError(b) {
		if got, want := celfn.AsWritten(a), celfn.AsWritten(b); areHardToCompare(got, want) {
			differences = checks.Differences(actual.asReceiver(), got, want)
		}
	}
	if len(differences) == 0 {
		e.readOperands(p, view)
	} else if len(*e) < mostReadings {
		*e = append(*e, differences...)
	}
}

// areHardToCompare is false beside an empty list, as in calls == [], where all of the other is the difference.
func areHardToCompare(a, b jsonv.Value) bool {
	const longestShownWhole = 100
	alike := a.Kind() == b.Kind() && (a.IsScalar() || min(a.Len(), b.Len()) > 0)
	return alike && (a.LongerThan(longestShownWhole) || b.LongerThan(longestShownWhole))
}

// asReceiver returns the part's text so that a key or an index can follow it.
func (p *part) asReceiver() string {
	if p.function == operators.Add || p.function == operators.Conditional {
		return "(" + p.text + ")"
	}
	return p.text
}

// blameElement names the element that decided an all or an exists, or else shows the list that had none.
func (e *explanation) blameElement(p *part, want types.Bool, view View) {
	list, test := p.operands[0], p.operands[2]
	elements := list.value(view)
	if decidedByOne := (p.function == operators.All) == bool(want); decidedByOne {
		for i, element := range celfn.Items(elements) {
			if inner := view.with(p.variable, element); test.value(inner) != want {
				if _, isList := elements.(traits.Lister); isList && !list.constant {
					e.add(fmt.Sprintf("%s (%s[%d])", p.variable, list.text, i), element)
				} else {
					e.add(p.variable, element)
				}
				e.blame(test, want, inner)
				return
			}
		}
	}
	if items := celfn.Items(elements); list.constant && len(items) > 0 {
		e.blame(test, want, view.with(p.variable, items[0]))
	}
	e.read(list, view)
}

// read shows a part's value or, where it has none, the last values on the way to it.
func (e *explanation) read(p *part, view View) {
	if p.constant {
		return
	}
	if value := p.value(view); !types.IsError(value) {
		e.add(p.text, value)
	} else {
		e.readOperands(p, view)
	}
}

func (e *explanation) readOperands(p *part, view View) {
	for _, operand := range p.operands {
		e.read(operand, view)
	}
}
