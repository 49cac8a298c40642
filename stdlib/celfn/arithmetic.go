package celfn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// MixedArithmetic lets an int meet a double, as in args.price * args.quantity, or in a sort.
// JSON does not tell the two apart, so an author should not have to.
func MixedArithmetic() cel.ProgramOption {
	return cel.CustomDecoratorV2(func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		call, ok := step.(interpreter.InterpretableCall)
		if ok && (call.Function() == "sort" || call.Function() == "@sortByAssociatedKeys") {
			return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), sortMixed), nil
		}
		if !ok || !IsArithmetic(call.Function()) {
			return step, nil
		}
		return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
			a, b := inexact(args[0]), inexact(args[1])
			return compute(call.Function(), widen(a, b), widen(b, a))
		}), nil
	})
}

// sortMixed sorts the first list by the last. CEL's own sort refuses a list that has both ints and doubles.
func sortMixed(lists ...ref.Val) ref.Val {
	if lists[0].Type() != types.ListType {
		return types.NoSuchOverloadErr()
	}
	items, keys := Items(lists[0]), Items(lists[len(lists)-1])
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	var problem ref.Val
	slices.SortStableFunc(order, func(a, b int) int {
		if key, ok := inexact(keys[a]).(traits.Comparer); ok {
			if sign, ok := key.Compare(inexact(keys[b])).(types.Int); ok {
				return int(sign)
			}
		}
		problem = types.NewErr("the items cannot be compared with each other")
		return 0
	})
	sorted := make([]ref.Val, len(order))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return cmp.Or[ref.Val](problem, List(sorted))
}

// IsArithmetic reports whether a CEL function is one of + - * /.
func IsArithmetic(function string) bool {
	return function == operators.Add || function == operators.Subtract || function == operators.Multiply || function == operators.Divide
}

func widen(v, other ref.Val) ref.Val {
	if n, ok := v.(types.Int); ok && other.Type() == types.DoubleType {
		return types.Double(n)
	}
	return v
}

// maxJoined bounds what + may build.
const maxJoined = 64 << 20

func length(v ref.Val) int {
	const bytesPerItem = 64
	return textSize(v) + itemCount(v)*bytesPerItem
}

func compute(function string, a, b ref.Val) ref.Val {
	if length(a)+length(b) > maxJoined {
		return types.WrapErr(LimitError(fmt.Sprintf("+ would build a value larger than the limit of %d MiB", maxJoined>>20)))
	}
	if adder, ok := a.(traits.Adder); ok && function == operators.Add {
		return adder.Add(b)
	}
	if subtractor, ok := a.(traits.Subtractor); ok && function == operators.Subtract {
		return subtractor.Subtract(b)
	}
	if multiplier, ok := a.(traits.Multiplier); ok && function == operators.Multiply {
		return multiplier.Multiply(b)
	}
	if divider, ok := a.(traits.Divider); ok && function == operators.Divide {
		return divider.Divide(b)
	}
	return types.NoSuchOverloadErr()
}
