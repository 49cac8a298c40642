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
	"scn/lang/schema"
	"scn/stdlib/copies"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const maxArgsDepth = 64

// Session is the tools' side of one trial. It is not safe for concurrent use.
type Session struct {
	plan    *lang.Plan
	backend Backend
	tracker copies.Tracker // of the model's arguments, which the state may keep
	earlier jsonv.Value    // the state before its last change
	counts  map[string]int // the valid calls of each tool
	swept   bool           // a call has met a sweep's fault
	found   []string       // deferred tools, in the order found
	shown   int            // how many of those the model has been told of
}

// New starts a trial, with the tools that the plan's history found.
func New(plan *lang.Plan, backend Backend) *Session {
	s := &Session{plan: plan, backend: backend, earlier: backend.State(), counts: map[string]int{}}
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
	tool := s.plan.Tool(name)
	if tool != nil && tool.Deferred && !slices.Contains(s.found[:s.shown], name) {
		tool = nil
	}
	recorded, admitted, err := s.Admit(tool, nil, name, rawArgs)
	if admitted != nil {
		err = s.Run(ctx, admitted, &recorded)
	}
	return recorded, err
}

// Offer is how an agent has offered a tool to its model.
type Offer struct {
	Schema *schema.Schema
	Strict bool
}

// Admit is Call up to where the tool must run, for a caller that may have it run elsewhere. If the call
// has been answered by then, there is no Admitted. tool is nil if none of that name was offered, and offer is nil unless an agent offered it.
func (s *Session) Admit(tool *lang.Tool, offer *Offer, name, rawArgs string) (trace.Call, *Admitted, error) {
	args, err := parseArgs(rawArgs)
	recorded := trace.Call{Name: name, RawArgs: rawArgs, Args: args}
	if tool == nil {
		reject(&recorded, trace.UnknownTool, "there is no tool named "+jsonv.String(name).Brief())
		return recorded, nil, nil
	}
	if err == nil {
		args, err = validate(tool, offer, args)
	}
	if err != nil {
		reject(&recorded, trace.InvalidArgs, err.Error())
		return recorded, nil, nil
	}
	if offer != nil && offer.Strict { // which the checks cannot know, so they would take a null for a value
		recorded.Args = args
	}
	if tool.Searches {
		s.search(&recorded, args.Get("query").Text())
		return recorded, nil, nil
	}
	s.counts[name]++
	admitted := &Admitted{Call: s.invoke(Call{Tool: tool, Args: args, Number: s.counts[name]}, s.State())}
	admitted.inject, err = s.firstFault(admitted.Call, &recorded)
	switch {
	case err != nil:
		result, err := admitted.Refuse(err)
		err = admitted.conclude(&recorded, result, err)
		return recorded, nil, err
	case admitted.inject != nil && !admitted.inject.Kind.RunsTool:
		admitted.Record(&recorded, Result{})
		return recorded, nil, nil
	}
	return recorded, admitted, nil
}

// Run has the backend answer a call.
func (s *Session) Run(ctx context.Context, admitted *Admitted, recorded *trace.Call) error {
	admitted.Idle = recorded.Injected == faults.NoOp
	result, err := s.backend.Answer(ctx, admitted.Call)
	changed := result.ChangedState
	if err == nil && recorded.Injected == faults.Stale {
		earlier := s.invoke(*admitted.Call, s.earlier)
		earlier.Idle = true
		result, err = s.backend.Answer(ctx, earlier)
	}
	if result.ChangedState = changed; changed {
		s.earlier = admitted.State
	}
	return admitted.conclude(recorded, result, err)
}

// invoke readies a call to be answered from a state.
func (s *Session) invoke(call Call, state jsonv.Value) *Call {
	call.State, call.Invocation = state, call.Tool.Invoke(call.Args, s.plan.Scope.With("call", jsonv.Int(call.Number)).With("state", state), &s.tracker)
	return &call
}

func validate(tool *lang.Tool, offer *Offer, args jsonv.Value) (jsonv.Value, error) {
	if offer == nil {
		return tool.Schema.Read(args, tool.Strict)
	}
	args, err := offer.Schema.Read(args, offer.Strict)
	if err != nil || tool.Unspecified {
		return args, err
	}
	if args, err = tool.Schema.Read(args, tool.Strict || offer.Strict); err != nil {
		err = fmt.Errorf("%w (by the scenario's schema)", err)
	}
	return args, err
}

// Admitted is a valid call whose tool must run.
type Admitted struct {
	*Call
	inject *lang.Inject // the fault that it meets, if any
}

// Record notes what the model gets: the tool's result, as the call's fault leaves it.
func (a *Admitted) Record(recorded *trace.Call, result Result) {
	recorded.ChangedState, recorded.Mock, recorded.Real = result.ChangedState, result.Mock, result.Real
	if a.inject != nil && a.inject.Kind.Damage == nil {
		show(recorded, a.inject.Kind.Error, true)
		return
	}
	show(recorded, result.Value, result.Failed)
	recorded.OwnError, recorded.Copies = result.OwnError, result.Copies
	if a.inject != nil {
		damaged := result.Value
		if result.Real { // so that JSON stays JSON
			damaged = recorded.ResultValue()
		}
		recorded.Result, recorded.Genuine = a.inject.Kind.Damage(damaged, a.inject.Options)
	}
}

func (a *Admitted) conclude(recorded *trace.Call, result Result, err error) error {
	if err != nil {
		recorded.Rejected = trace.NotRun
		return err
	}
	a.Record(recorded, result)
	return nil
}

// firstFault returns the fault that a call meets, if any, and records it.
func (s *Session) firstFault(call *Call, recorded *trace.Call) (*lang.Inject, error) {
	for i := range call.Tool.Injects {
		inject := &call.Tool.Injects[i]
		selected, err := call.Selected(&inject.Selector)
		if err != nil {
			return nil, err
		}
		if spent := inject.Swept && inject.Calls != nil && s.swept; !selected || spent {
			continue
		}
		recorded.Injected, recorded.Inject, recorded.Swept = inject.Kind.Name, i+1, inject.Swept
		if s.swept = s.swept || inject.Swept; inject.Uncounted {
			s.counts[call.Tool.Name]--
		}
		return inject, nil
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
