// Package dispatch stands between a model's calls and whatever answers them.
// It validates each call and applies the plan's faults, whichever the Backend
// is. It is apart from the loop because an outside agent calls the tools directly.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/lang"
	"scn/stdlib/copies"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const maxArgsDepth = 64

// Session is the tools' side of one trial. It is not safe for concurrent use.
type Session struct {
	plan    *lang.Plan
	backend Backend
	tracker copies.Tracker // of the model's arguments, which the state may keep
	counts  map[string]int // the valid calls of each tool
	found   []string       // deferred tools, in the order found
	shown   int            // how many of those the model has been told of
}

// New starts a trial, with the tools that the plan's history found.
func New(plan *lang.Plan, backend Backend) *Session {
	s := &Session{plan: plan, backend: backend, counts: map[string]int{}}
	for _, turn := range plan.History {
		for _, call := range turn.Calls {
			s.found = append(s.found, call.Found...)
		}
	}
	s.NextTurn()
	return s
}

// State returns the backend's state as it is now.
func (s *Session) State() jsonv.Value { return s.backend.State() }

// NextTurn tells the session that the model has seen the results so far, and so the tools that it found.
func (s *Session) NextTurn() { s.shown = len(s.found) }

// Unrun records a call that is not run.
func Unrun(name, rawArgs string) trace.Call {
	args, _ := parseArgs(rawArgs)
	return trace.Call{Name: name, RawArgs: rawArgs, Args: args, Rejected: trace.NotRun}
}

// Call runs one call. An unknown tool or invalid arguments reach no backend and
// use up no fault: the result tells the model what was wrong. After an error the call is NotRun.
func (s *Session) Call(ctx context.Context, name, rawArgs string) (trace.Call, error) {
	args, err := parseArgs(rawArgs)
	recorded := trace.Call{Name: name, RawArgs: rawArgs, Args: args}
	tool := s.plan.Tool(name)
	if tool == nil || tool.Deferred && !slices.Contains(s.found[:s.shown], name) {
		reject(&recorded, trace.UnknownTool, "there is no tool named "+jsonv.String(name).Brief())
		return recorded, nil
	}
	if err == nil {
		args, err = tool.Schema.Read(args, tool.Strict)
	}
	if err != nil {
		reject(&recorded, trace.InvalidArgs, err.Error())
		return recorded, nil
	}
	if tool.Searches {
		s.search(&recorded, args.Get("query").Text())
		return recorded, nil
	}
	s.counts[name]++
	call := &Call{Tool: tool, Args: args, Number: s.counts[name]}
	call.Invocation = tool.Invoke(args, s.plan.Scope.With("call", jsonv.Int(call.Number)).With("state", s.State()), &s.tracker)
	err = s.answer(ctx, call, &recorded)
	if err != nil {
		recorded.Rejected = trace.NotRun
	}
	return recorded, err
}

// answer fills in what the model gets: the backend's result, as the first fault that applies leaves it.
func (s *Session) answer(ctx context.Context, call *Call, recorded *trace.Call) error {
	var result Result
	inject, err := firstFault(call, recorded)
	if err != nil {
		result, err = call.Refuse(err)
	} else if inject == nil || inject.Kind.RunsTool {
		result, err = s.backend.Answer(ctx, call)
	}
	if err != nil {
		return err
	}
	recorded.ChangedState, recorded.Mock = result.ChangedState, result.Mock
	if inject != nil && inject.Kind.Damage == nil {
		show(recorded, inject.Kind.Error, true)
		return nil
	}
	show(recorded, result.Value, result.Failed)
	recorded.OwnError, recorded.Copies = result.OwnError, result.Copies
	if inject != nil {
		recorded.Result, recorded.Genuine = inject.Kind.Damage(result.Value, inject.Options)
	}
	return nil
}

// firstFault returns the fault that a call meets, if any, and records it.
func firstFault(call *Call, recorded *trace.Call) (*lang.Inject, error) {
	for i := range call.Tool.Injects {
		inject := &call.Tool.Injects[i]
		selected, err := call.Selected(&inject.Selector)
		if err != nil {
			return nil, err
		}
		if selected {
			recorded.Injected, recorded.Inject = inject.Kind.Name, i+1
			return inject, nil
		}
	}
	return nil, nil
}

// parseArgs returns the JSON, if there is any, even when it cannot be arguments.
func parseArgs(raw string) (jsonv.Value, error) {
	if strings.TrimSpace(raw) == "" {
		return jsonv.Object(), nil
	}
	args, err := jsonv.Parse(raw)
	switch {
	case err != nil:
		return args, fmt.Errorf("the arguments are not valid JSON: %w", err)
	case args.Kind() != jsonv.KindObject:
		return args, errors.New("the arguments are " + args.Kind().String() + ", not an object")
	case args.Depth() > maxArgsDepth:
		return args, fmt.Errorf("the arguments nest more than %d deep", maxArgsDepth)
	}
	return args, nil
}

func reject(call *trace.Call, why trace.Rejection, problem string) {
	call.Rejected, call.Problem = why, problem
	show(call, jsonv.Object(jsonv.Pair("error", jsonv.String(string(why))), jsonv.Pair("message", jsonv.String(problem))), true)
}

// show records what the model is sent.
func show(call *trace.Call, result jsonv.Value, failed bool) {
	call.Result, call.IsText, call.Failed = result.Plain(), result.Kind() == jsonv.KindString, failed
	if failed && call.IsText {
		result = call.ResultValue() // an error may be JSON in a string
	}
	call.Retryable = failed && result.Get("retryable").IsTrue()
}
