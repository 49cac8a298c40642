// Package mock answers tool calls from a plan's mocks, and keeps their state.
package mock

import (
	"context"
	"errors"
	"fmt"

	"scn/interp/dispatch"
	"scn/lang"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/stdlib/copies"
	"scn/stdlib/faults"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

// Backend is the mocks of one trial. It is not safe for concurrent use.
type Backend struct {
	state   jsonv.Value
	tracker copies.Tracker // of the model's arguments, which the state may keep
}

// New starts from the plan's initial state.
func New(plan *lang.Plan) *Backend { return &Backend{state: plan.State} }

// State implements dispatch.Backend.
func (b *Backend) State() jsonv.Value { return b.state }

// Answer implements dispatch.Backend. A look-up by a key that the model made up answers not_found, and changes nothing.
func (b *Backend) Answer(_ context.Context, call *dispatch.Call) (dispatch.Result, error) {
	mock, err := choose(call)
	if err != nil {
		return dispatch.Result{}, err
	}
	shape := call.Tool.Schema.Shape
	result, err := b.run(mock, call.Scope.With("args", b.tracker.Tag(shape.ForHCL(call.Args), shape.Declares)))
	if problem, ok := errors.AsType[hclfn.CalculationError](err); ok {
		return dispatch.Result{Value: faults.BadCalculation(problem.Error()), Failed: true}, nil
	}
	switch {
	case errors.Is(err, lang.ErrNotFound):
		return dispatch.Result{Value: faults.NotFound(), Failed: true}, nil
	case err != nil:
		return dispatch.Result{}, call.Broken(err)
	}
	return result, nil
}

// choose returns the first mock that applies. The last applies to every call.
func choose(call *dispatch.Call) (*lang.Mock, error) {
	mocks := call.Tool.Mocks
	for i := range len(mocks) - 1 {
		if selected, err := call.Selected(&mocks[i].Selector); selected || err != nil {
			return &mocks[i], err
		}
	}
	return &mocks[len(mocks)-1], nil
}

func (b *Backend) run(mock *lang.Mock, scope *eval.Scope) (dispatch.Result, error) {
	value, err := mock.Result.Eval(scope, &b.tracker)
	result := dispatch.Result{Value: value, Failed: mock.IsError, OwnError: mock.IsError, Copies: b.tracker.In(value)}
	if value.Size() > lang.MaxResultSize {
		err = fmt.Errorf("%s: the result is larger than the limit of %d MiB", diag.Place(mock.Range), lang.MaxResultSize>>20)
	}
	if err == nil && mock.Set != nil {
		result.ChangedState, err = b.set(mock, scope)
	}
	return result, err
}

func (b *Backend) set(mock *lang.Mock, scope *eval.Scope) (changed bool, err error) {
	changes, err := mock.Set.Eval(scope, &b.tracker)
	if err != nil {
		return false, err
	}
	if changes.Kind() != jsonv.KindObject {
		return false, fmt.Errorf("%s: set gives %s, not an object", diag.Place(mock.Range), changes.Kind())
	}
	for key, value := range changes.Members() {
		old, had := b.state.Lookup(key)
		changed = changed || !had || !old.Equal(value)
	}
	b.state = jsonv.Merge(b.state, changes)
	return changed, nil
}
