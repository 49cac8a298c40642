package eval

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// CheckCall reports a call to an unknown function, or one with the wrong number of arguments.
func (ev *Evaluator) CheckCall(e *hclsyntax.FunctionCallExpr) *Error {
	function, ok := ev.Functions[e.Name]
	switch {
	case !ok:
		return uncatchable(e.NameRange, "There is no function %q.%s", e.Name, cmp.Or(foreignFunction(e.Name), suggest.Hint(e.Name, ev.Functions.Names())))
	case !e.ExpandFinal && !function.Accepts(len(e.Args)):
		return wrongCount(e, function)
	}
	return nil
}

func wrongCount(e *hclsyntax.FunctionCallExpr, function *hclfn.Function) *Error {
	return errorf(e.Range(), "This call has the wrong number of arguments. Write %s.", function.Signature())
}

func (ev *Evaluator) call(e *hclsyntax.FunctionCallExpr, scope *Scope) (jsonv.Value, *Error) {
	if err := ev.CheckCall(e); err != nil {
		return jsonv.Value{}, err
	}
	if Catches(e) {
		return ev.attempt(e, scope)
	}
	args, err := ev.all(e.Args, scope)
	if err != nil {
		return jsonv.Value{}, err
	}
	function := ev.Functions[e.Name]
	if e.ExpandFinal {
		last := len(args) - 1
		if args[last].Kind() != jsonv.KindArray {
			return jsonv.Value{}, errorf(e.Args[last].Range(), "Only a list can be expanded with ..., not %s.", args[last].Kind())
		}
		args = append(args[:last], args[last].Items()...)
		if !function.Accepts(len(args)) {
			return jsonv.Value{}, wrongCount(e, function)
		}
	}
	if e.Name == "file" {
		return ev.file(e, args[0])
	}
	if len(args) == 1 && len(args[0].Text()) >= largeText && !args[0].HasTags() {
		return ev.applyOnce(e, function, args[0])
	}
	return ev.apply(e, function, args)
}

// largeText is the length from which a function's work on a text is worth keeping.
const largeText = 16 << 10

type application struct {
	function *hclfn.Function
	text     jsonv.Value
}

// applyOnce keeps the result, so that cases which each decode the same file share one value.
func (ev *Evaluator) applyOnce(e *hclsyntax.FunctionCallExpr, function *hclfn.Function, text jsonv.Value) (jsonv.Value, *Error) {
	const bytesHashedPerByte = 64 // finding a text in a map is so much quicker than reading it
	ev.Charge(text.Size() / bytesHashedPerByte)
	key := application{function, text}
	if result, known := ev.applied[key]; known {
		return result, nil
	}
	result, err := ev.apply(e, function, []jsonv.Value{text})
	if err == nil && result.Depth() > 0 {
		if ev.applied == nil {
			ev.applied = map[application]jsonv.Value{}
		}
		ev.applied[key] = result
	}
	return result, err
}

func (ev *Evaluator) apply(e *hclsyntax.FunctionCallExpr, function *hclfn.Function, args []jsonv.Value) (jsonv.Value, *Error) {
	size := jsonv.Array(args...).Size()
	if err := checkSize(e, size/2, 0); err != nil {
		return jsonv.Value{}, err
	}
	ev.Charge(function.Effort(args))
	if err := ev.checkBudget(e); err != nil {
		return jsonv.Value{}, err
	}
	result, problem := function.Call(slices.Clone(args))
	if problem != nil {
		return result, callError(e, args, problem)
	}
	if e.Name == "csvdecode" {
		ev.tables = append(ev.tables, table{e, args, result})
	}
	if function.Respells(args) {
		for i, arg := range args {
			if function.Param(i).Selects {
				args[i] = arg.WithTag(0)
			}
		}
		result = ev.Copies.Respell(result, args, function.Call)
	}
	switch {
	case slices.Contains([]string{"merge", "keys", "values"}, function.Name): // they never look into an object's values, which may be whole tables
		ev.Charge(min(size+result.Size(), shallowSize(args)))
	case !function.Instant:
		ev.Charge(size + result.Size() + function.Setup)
	}
	return result, nil
}

// shallowSize is the cost in bytes of copying the members of some objects.
func shallowSize(objects []jsonv.Value) (size int) {
	const memberSize = 128
	for _, object := range objects {
		for _, key := range object.Keys() {
			size += len(key) + memberSize
		}
	}
	return size
}

func callError(e *hclsyntax.FunctionCallExpr, args []jsonv.Value, problem error) *Error {
	err := errorf(e.Range(), "%s: %v.%s", e.Name, problem, argumentHint(e.Name, args))
	if errors.Is(problem, hclfn.ErrNotFound) {
		err.Lookup, err.Key = e, args[len(args)-1]
	}
	err.Calculation, _ = errors.AsType[hclfn.CalculationError](problem)
	return err
}

// Catches reports whether a call is of try or can, whose arguments may fail.
func Catches(e *hclsyntax.FunctionCallExpr) bool { return e.Name == "try" || e.Name == "can" }

// attempt evaluates try and can.
func (ev *Evaluator) attempt(e *hclsyntax.FunctionCallExpr, scope *Scope) (value jsonv.Value, err *Error) {
	ev.attempts++
	defer func() { ev.attempts-- }()
	for _, arg := range e.Args {
		value, err = ev.Eval(arg, scope)
		if err == nil || err.Uncatchable {
			break
		}
		ev.steps += errorCost
	}
	if e.Name == "can" && (err == nil || !err.Uncatchable) {
		return jsonv.Bool(err == nil), nil
	}
	return value, err
}

// errorCost is how many plain steps it takes to word an error that is then dropped.
const errorCost = 200

func (ev *Evaluator) file(e *hclsyntax.FunctionCallExpr, path jsonv.Value) (jsonv.Value, *Error) {
	if path.Kind() != jsonv.KindString {
		return jsonv.Value{}, errorf(e.Range(), "file needs a path, not %s.", path.Kind())
	}
	text, err := ev.ReadFile(e.Range().Filename, path.Text())
	if err != nil {
		return jsonv.Value{}, uncatchable(e.Range(), "Cannot read %q: %v.", path.Text(), err)
	}
	return jsonv.String(text), nil
}
