package dispatch

import (
	"context"
	"fmt"

	"scn/interp/provider"
	"scn/lang"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Backend answers the valid calls of one trial, except those whose place a fault takes.
type Backend interface {
	// Answer runs a call. An error means that the backend is in trouble, and ends the trial.
	// What a tool reports as its own error is a Result.
	Answer(ctx context.Context, call *Call) (Result, error)
	// State is the state of the tools' world, as it is now.
	State() jsonv.Value
}

// Call is a call whose tool was offered, and whose arguments fit its schema.
type Call struct {
	Tool   *lang.Tool
	Args   jsonv.Value
	Number int // among the valid calls of its tool, from 1
	// Scope has call, and state as it was before the call, on top of the plan's.
	Scope *eval.Scope
}

// Result is what a tool gave, before any fault has touched it.
type Result struct {
	Value        jsonv.Value
	Failed       bool
	OwnError     bool // it failed in the tool's own words, which can ground a value
	ChangedState bool
	Copies       []trace.Copy // the model's own arguments in Value
}

// Selected reports whether a mock's or a fault's selector takes the call.
// A when that fails on the model's arguments, as on an absent one, does not hold.
func (c *Call) Selected(selector *lang.Selector) (bool, error) {
	if !selector.Counts(c.Number) || selector.When == nil {
		return selector.Counts(c.Number), nil
	}
	holds, err := selector.When.Holds(predicate.MockView(c.Args, c.Tool.Schema.Shape, c.Scope))
	if err != nil && (!selector.When.Reads("args") || predicate.IsLimit(err)) {
		return false, c.Broken(fmt.Errorf("%s: when cannot be evaluated: %w", diag.Place(selector.Range), err))
	}
	return holds, nil
}

// Broken is the error of a call that the scenario could not answer. It says nothing about the model.
func (c *Call) Broken(cause error) error {
	return &provider.Error{Kind: provider.KindScenario, Message: fmt.Sprintf("the mock of %s is broken: %v", c.Tool.Name, cause)}
}
