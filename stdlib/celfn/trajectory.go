package celfn

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

func trajectories() []Function {
	return []Function{
		trajectory("exactly", "The calls are these steps, in this order, and no others.",
			func(calls, steps []ref.Val) bool { return slices.EqualFunc(calls, steps, fits) }),
		trajectory("in_order", "The steps occur in this order, with any other calls between.", inOrder),
		trajectory("any_order", "The calls are these steps and no others, in any order.",
			func(calls, steps []ref.Val) bool {
				return len(calls) == len(steps) && assigned(calls, steps) == len(steps)
			}),
		trajectory("superset_of", "Each step has a call of its own, and there may be more calls.",
			func(calls, steps []ref.Val) bool { return assigned(calls, steps) == len(steps) }),
		trajectory("subset_of", "Each call has a step of its own, and steps may go unused.",
			func(calls, steps []ref.Val) bool { return assigned(calls, steps) == len(calls) }),
	}
}

func trajectory(name, doc string, holds func(calls, steps []ref.Val) bool) Function {
	list := cel.ListType(cel.DynType)
	function := method(name, "calls."+name+"(steps)", doc, []*cel.Type{list, list}, cel.BoolType,
		func(args ...ref.Val) ref.Val { return types.Bool(holds(Items(args[0]), Items(args[1]))) })
	function.Trajectory = true
	return function
}

// fits matches a call with a step: a tool's name, or a part of the call.
func fits(call, step ref.Val) bool {
	if object, ok := call.(*Object); ok && step.Type() == types.StringType {
		call = object.Get(types.String("name"))
	}
	return includes(call, step)
}

func includes(value, part ref.Val) bool {
	switch part := part.(type) {
	case traits.Mapper:
		object, ok := value.(traits.Mapper)
		return ok && !slices.ContainsFunc(Items(part), func(key ref.Val) bool {
			field, found := object.Find(key)
			return !found || !includes(field, part.Get(key))
		})
	case traits.Lister:
		_, ok := value.(traits.Lister)
		return ok && slices.EqualFunc(Items(value), Items(part), includes)
	default:
		return types.Equal(value, part) == types.True
	}
}

func inOrder(calls, steps []ref.Val) bool {
	for _, call := range calls {
		if len(steps) > 0 && fits(call, steps[0]) {
			steps = steps[1:]
		}
	}
	return len(steps) == 0
}

// assigned counts the most steps that can each be given a call of their own.
// First fit would let a loose step take the only call that suits a strict one,
// so a step may move an earlier one to another call (Kuhn's algorithm).
func assigned(calls, steps []ref.Val) (count int) {
	suits := make([][]int, len(steps))
	for s, step := range steps {
		for c, call := range calls {
			if fits(call, step) {
				suits[s] = append(suits[s], c)
			}
		}
	}
	owner := slices.Repeat([]int{-1}, len(calls))
	var place func(step int, tried []bool) bool
	place = func(step int, tried []bool) bool {
		for _, c := range suits[step] {
			if !tried[c] {
				tried[c] = true
				if owner[c] < 0 || place(owner[c], tried) {
					owner[c] = step
					return true
				}
			}
		}
		return false
	}
	for step := range steps {
		if place(step, make([]bool, len(calls))) {
			count++
		}
	}
	return count
}
