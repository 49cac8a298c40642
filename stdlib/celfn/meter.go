package celfn

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// MaxSteps bounds one evaluation. A step is one pass of a loop, or so much of what a function is given or returns.
const MaxSteps = 5_000_000

const (
	bytesPerStep = 64
	itemsPerStep = 16
	pairsPerStep = 16
)

// LimitError is the error of an evaluation that reached one of scn's own limits.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// MeterVariable carries an evaluation's Meter. An author cannot type the name.
const MeterVariable = "@meter"

// Meter counts the steps of one evaluation, and cancels it after MaxSteps.
// CEL's own cost tracker takes time in the square of a loop's length.
type Meter struct {
	Object
	steps  int
	firsts map[int64]int // for each pairwise call, the size of its first operand
}

func (m *Meter) charge(steps int) {
	m.steps += steps
	if m.steps > MaxSteps {
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded}) // as CEL's own tracker does; Eval recovers
	}
}

// toll charges a meter for the value of one node of an expression.
type toll func(m *Meter, value ref.Val)

// Metered makes a program charge the Meter that its activation holds. It must follow any other decorator.
func Metered(tree *ast.AST) cel.ProgramOption {
	tolls := map[int64][]toll{}
	add := func(e ast.Expr, t toll) { tolls[e.ID()] = append(tolls[e.ID()], t) }
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.ComprehensionKind:
			add(e.AsComprehension().LoopStep(), func(m *Meter, _ ref.Val) { m.charge(1) })
		case ast.CallKind:
			addCallTolls(e, add)
		}
	}))
	return cel.CustomDecoratorV2(func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		due := tolls[step.ID()]
		if due == nil {
			return step, nil
		}
		if attribute, ok := step.(interpreter.InterpretableAttribute); ok {
			return &tolledAttribute{attribute, tolled{step, step.ID(), due}}, nil
		}
		return &tolled{step, step.ID(), due}, nil
	})
}

// Operands returns a call's arguments, after its receiver if it has one.
func Operands(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.Args()
}

func addCallTolls(e ast.Expr, add func(ast.Expr, toll)) {
	call := e.AsCall()
	operands := Operands(call)
	weigh := func(m *Meter, v ref.Val) { m.charge(textSize(v)/bytesPerStep + itemCount(v)/itemsPerStep) }
	switch function := call.FunctionName(); function {
	case operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.NotStrictlyFalse, operators.Conditional,
		operators.Index, operators.OptIndex, operators.OptSelect, "size", "dyn", "type", "or", "orValue", "first", "last", "startsWith", "endsWith":
		return // these take the same time for any operand
	case operators.Add: // which joins lists without copying them
		add(e, func(m *Meter, v ref.Val) { m.charge(textSize(v) / bytesPerStep) })
		return
	case operators.In:
		add(operands[1], func(m *Meter, v ref.Val) {
			if v.Type() == types.ListType {
				weigh(m, v)
			}
		})
		return
	case "sum": // which adds exact fractions
		add(operands[0], func(m *Meter, v ref.Val) { m.charge(itemCount(v)) })
	case "distinct", "sets.contains", "sets.equivalent", "sets.intersects", "replace", "regex.replace", "join":
		addPairTolls(e.ID(), operands[0], operands[len(operands)-1], add)
	}
	for _, operand := range append(slices.Clip(operands), e) {
		if operand.Kind() != ast.LiteralKind {
			add(operand, weigh)
		}
	}
}

// addPairTolls charges, before it runs, a function whose work or result can be the product of two operands' sizes.
func addPairTolls(call int64, first, last ast.Expr, add func(ast.Expr, toll)) {
	add(first, func(m *Meter, v ref.Val) {
		if m.firsts == nil {
			m.firsts = map[int64]int{}
		}
		m.firsts[call] = textSize(v) + itemCount(v)
	})
	add(last, func(m *Meter, v ref.Val) {
		m.charge(m.firsts[call]*textSize(v)/bytesPerStep + m.firsts[call]*itemCount(v)/pairsPerStep)
	})
}

func textSize(v ref.Val) int {
	switch v := v.(type) {
	case types.String:
		return len(v)
	case types.Bytes:
		return len(v)
	}
	return 0
}

func itemCount(v ref.Val) int {
	if sized, ok := v.(traits.Sizer); ok && (v.Type() == types.ListType || v.Type() == types.MapType) {
		size, _ := sized.Size().(types.Int)
		return int(size)
	}
	return 0
}

type tolled struct {
	interpreter.InterpretableV2
	id    int64
	tolls []toll
}

// Exec implements interpreter.InterpretableV2.
func (t *tolled) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := t.InterpretableV2.Exec(frame)
	if t.ID() != t.id { // the planner has since added a selection, which makes this another node
		return value
	}
	meter, _ := frame.ResolveName(MeterVariable)
	for _, toll := range t.tolls {
		toll(meter.(*Meter), value)
	}
	return value
}

// Eval implements interpreter.Interpretable.
func (t *tolled) Eval(activation interpreter.Activation) ref.Val {
	return t.Exec(interpreter.AsFrame(activation))
}

// tolledAttribute is tolled for a variable or a selection, which the planner must still know as one.
type tolledAttribute struct {
	interpreter.InterpretableAttribute
	toll tolled
}

// Exec implements interpreter.InterpretableV2.
func (t *tolledAttribute) Exec(frame *interpreter.ExecutionFrame) ref.Val { return t.toll.Exec(frame) }

// Eval implements interpreter.Interpretable.
func (t *tolledAttribute) Eval(activation interpreter.Activation) ref.Val {
	return t.toll.Eval(activation)
}
