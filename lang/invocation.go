package lang

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/stdlib/copies"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// ErrNotFound reports a look-up by a key that the model made up.
var ErrNotFound = errors.New("the model asked for something that is not there")

// Invocation evaluates a tool's expressions for one valid call. It is not for concurrent use.
type Invocation struct {
	tool      *Tool
	args      jsonv.Value
	scope     *eval.Scope
	evaluator eval.Evaluator
	files     map[string]string
	locals    map[string]outcome   // those that have been read
	madeUp    map[*eval.Error]bool // for each error so far, whether it is a failed look-up by a key that the model chose
}

type outcome struct {
	value jsonv.Value
	err   *eval.Error
}

// Invoke starts a call. The scope has call and state, on top of the plan's. tracker follows the arguments from here on.
func (t *Tool) Invoke(args jsonv.Value, scope *eval.Scope, tracker *copies.Tracker) *Invocation {
	in := &Invocation{tool: t, args: args, files: map[string]string{}, locals: map[string]outcome{}, madeUp: map[*eval.Error]bool{}}
	in.scope = scope.With("args", tracker.Tag(t.Schema.Shape.ForHCL(args), t.Schema.Shape.Declares)).WithDeferred("local", in.local)
	in.evaluator = eval.Evaluator{Copies: tracker, ReadFile: func(from, path string) (string, error) { return in.files[beside(from, path)], nil }}
	return in
}

// Eval computes a formula of the tool.
func (in *Invocation) Eval(f *Formula) (jsonv.Value, error) { return in.unwrap(in.eval(f, in.scope)) }

// EvalAfter is Eval for a formula that may read new_state.
func (in *Invocation) EvalAfter(f *Formula, newState jsonv.Value) (jsonv.Value, error) {
	return in.unwrap(in.eval(f, in.scope.With("new_state", newState)))
}

// Copies lists the model's own arguments in a result.
func (in *Invocation) Copies(result jsonv.Value) []trace.Copy { return in.evaluator.Copies.In(result) }

// Selects reports whether a mock's or a fault's when holds. A when that reads the model's arguments and
// cannot be evaluated, as when one is absent, does not hold. If a local that it reads fails, that is the error.
func (in *Invocation) Selects(selector *Selector) (bool, error) {
	var localErr error
	readsArgs := selector.When.Reads("args")
	view := predicate.MockView(in.args, in.tool.Schema.Shape, in.scope).WithLocals(in.tool.localNames(), func(name string) (jsonv.Value, error) {
		found, problem, _ := in.local(name)
		value, err := in.unwrap(outcome{found, problem})
		if localErr == nil {
			localErr = err
		}
		readsArgs = readsArgs || in.tool.local(name).readsArgs
		return value, err
	})
	holds, err := selector.When.Holds(view)
	switch {
	case localErr != nil:
		return false, localErr
	case err != nil && (!readsArgs || predicate.IsLimit(err)):
		return false, fmt.Errorf("%s: when cannot be evaluated: %w", diag.Place(selector.Range), err)
	}
	return holds, nil
}

// local implements eval.Deferred. Lint has ruled out cycles.
func (in *Invocation) local(name string) (jsonv.Value, *eval.Error, bool) {
	local := in.tool.local(name)
	if local == nil {
		return jsonv.Value{}, nil, false
	}
	result, known := in.locals[name]
	if !known {
		result = in.eval(local.Formula, in.scope)
		in.locals[name] = result
	}
	return result.value, result.err, true
}

func (in *Invocation) eval(f *Formula, scope *eval.Scope) outcome {
	if f.expr == nil {
		return outcome{value: f.constant}
	}
	maps.Copy(in.files, f.files)
	in.evaluator.Functions = f.functions
	value, err := in.evaluator.Eval(f.expr, f.iterators.Over(scope))
	if _, fromLocal := in.madeUp[err]; err != nil && !fromLocal {
		in.madeUp[err] = err.Lookup != nil && in.tool.chosenByModel(err, f)
	}
	return outcome{value, err}
}

func (in *Invocation) unwrap(result outcome) (jsonv.Value, error) {
	switch {
	case result.err == nil:
		return result.value, nil
	case in.madeUp[result.err]:
		return jsonv.Value{}, ErrNotFound
	case result.err.Calculation != "":
		return jsonv.Value{}, result.err.Calculation
	}
	return jsonv.Value{}, &result.err.Diagnostic
}

// chosenByModel reports whether the key of a failed look-up is a copy of the
// model's, or was worked out from args, perhaps through a local or a loop variable.
func (t *Tool) chosenByModel(problem *eval.Error, f *Formula) bool {
	given := append(f.iterators.Names(), "call", "state", "new_state", "each", "var", "local")
	return problem.Key.HasTags() || f.readsArgs && slices.ContainsFunc(problem.Lookup.Variables(), func(reference hcl.Traversal) bool {
		return t.fromArgs(reference) || !slices.Contains(given, reference.RootName())
	})
}
