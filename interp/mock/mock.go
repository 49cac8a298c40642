// Package mock answers tool calls from a plan's mocks, and keeps their state.
package mock

import (
	"cmp"
	"context"
	"fmt"

	"scn/interp/dispatch"
	"scn/interp/provider"
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Backend is the mocks of one trial. It is not safe for concurrent use.
type Backend struct {
	state jsonv.Value
	blind bool
}

// New starts from the plan's initial state.
func New(plan *lang.Plan) *Backend { return &Backend{state: plan.State} }

// Stage is the dispatch.Stage that has only mocks.
func Stage(_ context.Context, plan *lang.Plan, play dispatch.Play) (trace.Trace, error) {
	return play(plan, New(plan))
}

// BlindStage is Stage for playing a script with no server. Real tools answer null, and change no state.
func BlindStage(_ context.Context, plan *lang.Plan, play dispatch.Play) (trace.Trace, error) {
	return play(plan, NewBlind(plan))
}

// NewBlind returns the Backend of BlindStage.
func NewBlind(plan *lang.Plan) *Backend { return &Backend{state: plan.State, blind: true} }

// State implements dispatch.Backend.
func (b *Backend) State() jsonv.Value { return b.state }

// Answer implements dispatch.Backend. A call that cannot be answered changes nothing.
func (b *Backend) Answer(_ context.Context, call *dispatch.Call) (dispatch.Result, error) {
	switch {
	case call.Tool.Real && b.blind:
		return dispatch.Result{}, nil
	case call.Tool.Real:
		return dispatch.Result{}, &provider.Error{Kind: provider.KindScenario, Message: call.Tool.Name + " is a real tool, and there is no server to run it"}
	}
	chosen, err := choose(call)
	if err != nil {
		return call.Refuse(err)
	}
	result, next, err := run(&call.Tool.Mocks[chosen], call, call.State)
	if err != nil {
		return call.Refuse(err)
	}
	if result.Mock = chosen + 1; call.Idle {
		result.ChangedState = false
	} else {
		b.state = next
	}
	return result, nil
}

// choose returns the index of the first mock that applies. The last applies to every call.
func choose(call *dispatch.Call) (int, error) {
	mocks := call.Tool.Mocks
	for i := range len(mocks) - 1 {
		if selected, err := call.Selected(&mocks[i].Selector); selected || err != nil {
			return i, err
		}
	}
	return len(mocks) - 1, nil
}

// run gives a mock's result and the state after it. If both fail, the result's failure counts, unless it needs that state.
func run(mock *lang.Mock, call *dispatch.Call, state jsonv.Value) (result dispatch.Result, next jsonv.Value, err error) {
	next, result.ChangedState, err = change(mock, call, state)
	if err != nil && mock.Result.ReadsNewState() {
		return result, next, err
	}
	value, resultErr := call.EvalAfter(mock.Result, next)
	if value.Size() > lang.MaxResultSize {
		resultErr = fmt.Errorf("%s: the result is larger than the limit of %d MiB", diag.Place(mock.Range), lang.MaxResultSize>>20)
	}
	result.Value, result.Failed, result.OwnError, result.Copies = value, mock.IsError, mock.IsError, call.Copies(value)
	return result, next, cmp.Or(resultErr, err)
}

// change applies a mock's set or update.
func change(mock *lang.Mock, call *dispatch.Call, state jsonv.Value) (next jsonv.Value, changed bool, err error) {
	name, formula, apply := "set", mock.Set, set
	if mock.Update != nil {
		name, formula, apply = "update", mock.Update, update
	}
	if formula == nil {
		return state, false, nil
	}
	changes, err := call.Eval(formula)
	if err != nil {
		return state, false, err
	}
	if changes.Kind() != jsonv.KindObject {
		return state, false, fmt.Errorf("%s: %s gives %s, not an object", diag.Place(mock.Range), name, changes.Kind())
	}
	next, changed = apply(state, changes)
	if next.Size() > hclfn.MaxValueSize {
		return state, false, fmt.Errorf("%s: the state is larger than the limit of %d MiB", diag.Place(mock.Range), hclfn.MaxValueSize>>20)
	}
	return next, changed, nil
}
