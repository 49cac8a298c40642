package celfn

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// maxPairs bounds calls times steps, since the Meter counts each list alone.
const maxPairs = 1_000_000

func trajectories() []Function {
	return []Function{
		trajectory("exactly", "The calls are these steps, in this order, and no others. A step is a tool's name, or a part of a call as for `includes`.",
			func(m *matcher, calls, steps []ref.Val) bool { return slices.EqualFunc(calls, steps, m.fits) }),
		trajectory("in_order", "Each step matches a call in a later reply than the step before it. Other calls may come between.", (*matcher).inOrder),
		trajectory("any_order", "The calls are these steps and no others, in any order.",
			func(m *matcher, calls, steps []ref.Val) bool {
				return len(calls) == len(steps) && m.assigned(calls, steps) == len(steps)
			}),
		trajectory("superset_of", "Each step matches a different call, and there may be more calls.",
			func(m *matcher, calls, steps []ref.Val) bool { return m.assigned(calls, steps) == len(steps) }),
		trajectory("subset_of", "Each call matches a different step, and steps may go unused.",
			func(m *matcher, calls, steps []ref.Val) bool { return m.assigned(calls, steps) == len(calls) }),
	}
}

func trajectory(name, doc string, holds func(m *matcher, calls, steps []ref.Val) bool) Function {
	list := cel.ListType(cel.DynType)
	function := method(name, "calls."+name+"(steps)", doc, []*cel.Type{list, list}, cel.BoolType,
		func(args ...ref.Val) ref.Val {
			calls, steps := Items(args[0]), Items(args[1])
			if len(calls)*len(steps) > maxPairs {
				return types.WrapErr(LimitError(name + " would compare more than the limit of a million pairs"))
			}
			var m matcher
			return m.answer(holds(&m, calls, steps))
		})
	function.Trajectory = true
	return function
}

// matcher remembers a part that it could not read, such as the typed arguments of an invalid call.
type matcher struct{ unread ref.Val }

// answer gives the error of a part that could not be read, rather than false, since that part might have matched.
func (m *matcher) answer(matched bool) ref.Val {
	if !matched && m.unread != nil {
		return m.unread
	}
	return types.Bool(matched)
}

// includes gives an error where it is used to search, as in JavaScript. A false would let !value.includes(part) pass.
func includes(args ...ref.Val) ref.Val {
	switch value, part := args[0].Type(), args[1].Type(); {
	case value == types.StringType:
		return types.NewErr("includes does not search a string; use contains")
	case value == types.ListType && part != types.ListType:
		return types.NewErr("includes does not search a list; use in")
	case value == types.MapType && part != types.MapType:
		return types.NewErr("includes does not search an object; its part must be an object too")
	}
	var m matcher
	return m.answer(m.includes(args[0], args[1]))
}

// fits matches a call with a step: a tool's name, or a part of the call.
func (m *matcher) fits(call, step ref.Val) bool {
	if object, ok := call.(*Object); ok && step.Type() == types.StringType {
		call = object.Get(types.String("name"))
	}
	return m.includes(call, step)
}

func (m *matcher) includes(value, part ref.Val) bool {
	if types.IsError(value) {
		m.unread = value
		return false
	}
	switch part := part.(type) {
	case traits.Mapper:
		object, ok := value.(traits.Mapper)
		return ok && !slices.ContainsFunc(Items(part), func(key ref.Val) bool {
			field, found := object.Find(key)
			return !found || !m.includes(field, part.Get(key))
		})
	case traits.Lister:
		_, ok := value.(traits.Lister)
		return ok && slices.EqualFunc(Items(value), Items(part), m.includes)
	default:
		return types.Equal(value, part) == types.True
	}
}

// inOrder takes at most one step from each reply, since the calls of one reply were made blind to each other's results.
func (m *matcher) inOrder(calls, steps []ref.Val) bool {
	taken := -1 // the reply that held the last step
	for i, call := range calls {
		turn := i
		if object, ok := call.(*Object); ok && object.Turn != nil {
			turn = *object.Turn
		}
		if len(steps) > 0 && turn != taken && m.fits(call, steps[0]) {
			steps, taken = steps[1:], turn
		}
	}
	return len(steps) == 0
}

// assigned counts the most steps that can each be given a call of their own.
// First fit would let a loose step take the only call that suits a strict one,
// so a step may move an earlier one to another call (Kuhn's algorithm).
func (m *matcher) assigned(calls, steps []ref.Val) (count int) {
	suits := make([][]int, len(steps))
	for s, step := range steps {
		for c, call := range calls {
			if m.fits(call, step) {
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
