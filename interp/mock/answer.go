package mock

import (
	"errors"
	"fmt"
	"slices"

	"scn/lang"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// request is a valid call, as a tool's expressions see it.
type request struct {
	tool   *lang.Tool
	args   jsonv.Value
	number int
	scope  *eval.Scope
}

func (s *Session) answer(call *trace.Call, tool *lang.Tool, args jsonv.Value) error {
	r := request{tool: tool, args: args, number: s.counts[tool.Name]}
	r.scope = s.plan.Scope.With("args", tool.Schema.Shape.ForHCL(args)).With("call", jsonv.Int(r.number)).With("state", s.state)
	for i := range tool.Injects {
		if applies, err := r.selects(&tool.Injects[i].Selector); err != nil {
			return err
		} else if applies {
			call.Injected, call.Inject = tool.Injects[i].Kind.Name, i+1
			return s.inject(call, r, &tool.Injects[i])
		}
	}
	_, err := s.runMock(call, r)
	return err
}

func (s *Session) inject(call *trace.Call, r request, inject *lang.Inject) (err error) {
	var result jsonv.Value
	if inject.Kind.RunsMock {
		if result, err = s.runMock(call, r); err != nil {
			return err
		}
	}
	if inject.Kind.Damage == nil {
		fail(call, inject.Kind.Error)
	} else {
		call.Result, call.Genuine = inject.Kind.Damage(result, inject.Options)
	}
	return nil
}

// selects takes a when that fails on the model's arguments, as on an absent one, for one that does not hold.
func (r request) selects(selector *lang.Selector) (bool, error) {
	if !selector.Counts(r.number) || selector.When == nil {
		return selector.Counts(r.number), nil
	}
	holds, err := selector.When.Holds(predicate.MockView(r.args, r.tool.Schema.Shape, r.scope))
	if err != nil && (!selector.When.Reads("args") || errors.Is(err, predicate.ErrTooCostly)) {
		return false, fmt.Errorf("%s: when cannot be evaluated: %w", diag.Place(selector.Range), err)
	}
	return holds, nil
}

func (r request) mock() (*lang.Mock, error) {
	last := len(r.tool.Mocks) - 1
	for i := range last {
		if applies, err := r.selects(&r.tool.Mocks[i].Selector); applies || err != nil {
			return &r.tool.Mocks[i], err
		}
	}
	return &r.tool.Mocks[last], nil
}

func (s *Session) runMock(call *trace.Call, r request) (jsonv.Value, error) {
	mock, err := r.mock()
	if err != nil {
		return jsonv.Value{}, err
	}
	result, echoed, err := mock.Result.Eval(r.scope, s.stored)
	if result.Size() > lang.MaxResultSize {
		err = fmt.Errorf("%s: the result is larger than the limit of %d MiB", diag.Place(mock.Range), lang.MaxResultSize>>20)
	}
	if err == nil && mock.Set != nil {
		call.ChangedState, err = s.set(mock, r)
	}
	switch {
	case errors.Is(err, lang.ErrNotFound):
		result = faults.NotFound()
		fail(call, result)
	case err != nil:
		return result, err
	case mock.IsError:
		fail(call, result)
	default:
		succeed(call, result)
		call.Copied = echoed
	}
	return result, nil
}

func (s *Session) set(mock *lang.Mock, r request) (changed bool, err error) {
	changes, echoed, err := mock.Set.Eval(r.scope, s.stored)
	if err != nil {
		return false, err
	}
	if changes.Kind() != jsonv.KindObject {
		return false, fmt.Errorf("%s: set gives %s, not an object", diag.Place(mock.Range), changes.Kind())
	}
	for key, value := range changes.Members() {
		old, had := s.state.Lookup(key)
		changed = changed || !had || !old.Equal(value)
	}
	s.state = jsonv.Merge(s.state, changes)
	for _, words := range echoed {
		if !slices.Contains(s.stored, words) {
			s.stored = append(s.stored, words)
		}
	}
	return changed, nil
}
