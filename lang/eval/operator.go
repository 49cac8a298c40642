package eval

import (
	"math/big"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

// arithmeticCost is how many plain steps an exact operation is worth.
const arithmeticCost = 20

func (ev *Evaluator) unary(e *hclsyntax.UnaryOpExpr, scope *Scope) (jsonv.Value, *Error) {
	if e.Op == hclsyntax.OpLogicalNot {
		holds, err := ev.truth(e.Val, scope)
		return jsonv.Bool(!holds), err
	}
	number, err := ev.operand(e.Op, e.Val, scope)
	if err != nil {
		return number, err
	}
	negated, wasNegative := strings.CutPrefix(number.Text(), "-") // the text is negated rather than the value, so that -1.10 keeps its spelling
	if !wasNegative && number.Float() != 0 {
		negated = "-" + negated
	}
	value, problem := jsonv.Number(negated)
	return value, numberError(e, problem)
}

func (ev *Evaluator) binary(e *hclsyntax.BinaryOpExpr, scope *Scope) (jsonv.Value, *Error) {
	switch e.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		holds, err := ev.truth(e.LHS, scope)
		if err == nil && holds == (e.Op == hclsyntax.OpLogicalAnd) {
			holds, err = ev.truth(e.RHS, scope)
		}
		return jsonv.Bool(holds), err
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		sides, err := ev.all([]hclsyntax.Expression{e.LHS, e.RHS}, scope)
		if err != nil {
			return jsonv.Value{}, err
		}
		ev.Charge(min(sides[0].Size(), sides[1].Size()))
		return jsonv.Bool(sides[0].Equal(sides[1]) == (e.Op == hclsyntax.OpEqual)), nil
	}
	left, err := ev.operand(e.Op, e.LHS, scope)
	if err != nil {
		return left, err
	}
	right, err := ev.operand(e.Op, e.RHS, scope)
	if err != nil {
		return right, err
	}
	ev.steps += arithmeticCost
	return compute(e, left.Rat(), right.Rat())
}

// operand evaluates one side of an operator, which must give a number.
func (ev *Evaluator) operand(op *hclsyntax.Operation, side hclsyntax.Expression, scope *Scope) (jsonv.Value, *Error) {
	value, err := ev.Eval(side, scope)
	if err != nil {
		return value, err
	}
	number, problem := hclfn.ToNumber(value)
	if err = numberError(side, problem); err != nil && op == hclsyntax.OpAdd {
		err.Summary += JoinHint(value.Kind())
	}
	return number, err
}

// compute works on exact fractions, so 1.1 * 3 is 3.3.
func compute(e *hclsyntax.BinaryOpExpr, a, b *big.Rat) (jsonv.Value, *Error) {
	switch e.Op {
	case hclsyntax.OpLessThan:
		return jsonv.Bool(a.Cmp(b) < 0), nil
	case hclsyntax.OpLessThanOrEqual:
		return jsonv.Bool(a.Cmp(b) <= 0), nil
	case hclsyntax.OpGreaterThan:
		return jsonv.Bool(a.Cmp(b) > 0), nil
	case hclsyntax.OpGreaterThanOrEqual:
		return jsonv.Bool(a.Cmp(b) >= 0), nil
	case hclsyntax.OpAdd:
		a.Add(a, b)
	case hclsyntax.OpSubtract:
		a.Sub(a, b)
	case hclsyntax.OpMultiply:
		a.Mul(a, b)
	default:
		if b.Sign() == 0 {
			return jsonv.Value{}, errorf(e.RHS.Range(), "This divides by zero.")
		}
		quotient := new(big.Rat).Quo(a, b)
		if e.Op == hclsyntax.OpModulo {
			quotient.SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
			quotient.Sub(a, quotient.Mul(quotient, b))
		}
		a = quotient
	}
	value, problem := jsonv.FromRat(a)
	return value, numberError(e, problem)
}

func numberError(expr hclsyntax.Expression, problem error) *Error {
	if problem == nil {
		return nil
	}
	return errorf(expr.Range(), "This cannot be computed: %v.", problem)
}
