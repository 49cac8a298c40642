// Package mock answers tool calls as a plan says. It is apart from the loop
// because an outside agent calls the tools directly.
package mock

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const maxArgsDepth = 64

// Session is the tools' side of one trial. It is not safe for concurrent use.
type Session struct {
	plan   *lang.Plan
	state  jsonv.Value
	counts map[string]int // the valid calls of each tool
	// stored holds the model's words that mocks have put in the state, which stay an echo when they come back.
	stored []string
	found  []string // deferred tools, in the order found
	shown  int      // how many of those the model has been told of
}

// New starts a trial from the plan's initial state, with the tools that its history found.
func New(plan *lang.Plan) *Session {
	s := &Session{plan: plan, state: plan.State, counts: map[string]int{}}
	for _, turn := range plan.History {
		for _, call := range turn.Calls {
			s.found = append(s.found, call.Found...)
		}
	}
	s.NextTurn()
	return s
}

// State returns the state as it is now.
func (s *Session) State() jsonv.Value { return s.state }

// NextTurn tells the session that the model has seen the results so far, and so the tools that it found.
func (s *Session) NextTurn() { s.shown = len(s.found) }

// BrokenError is a mock that could not give an answer. It says nothing about the model.
type BrokenError struct {
	Tool  string
	Cause error
}

func (e *BrokenError) Error() string {
	return fmt.Sprintf("the mock of %s is broken: %v", e.Tool, e.Cause)
}

// Parse records a call that is not run.
func Parse(name, rawArgs string) trace.Call {
	args, _ := parseArgs(rawArgs)
	return trace.Call{Name: name, RawArgs: rawArgs, Args: args, Rejected: trace.NotRun}
}

// Call runs one call. An unknown tool or invalid arguments reach no mock and
// use up no fault: the result tells the model what was wrong. The error is a *BrokenError.
func (s *Session) Call(name, rawArgs string) (trace.Call, error) {
	args, err := parseArgs(rawArgs)
	call := trace.Call{Name: name, RawArgs: rawArgs, Args: args}
	tool := s.plan.Tool(name)
	if tool == nil || tool.Deferred && !slices.Contains(s.found[:s.shown], name) {
		reject(&call, trace.UnknownTool, "there is no tool named "+jsonv.String(name).Brief())
		return call, nil
	}
	if err == nil {
		args, err = tool.Schema.Read(args, tool.Strict)
	}
	if err != nil {
		reject(&call, trace.InvalidArgs, err.Error())
		return call, nil
	}
	if tool.Searches {
		s.search(&call, args.Get("query").Text())
		return call, nil
	}
	s.counts[name]++
	if err := s.answer(&call, tool, args); err != nil {
		call.Rejected = trace.NotRun
		return call, &BrokenError{name, err}
	}
	return call, nil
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
	fail(call, jsonv.Object(jsonv.Pair("error", jsonv.String(string(why))), jsonv.Pair("message", jsonv.String(problem))))
}

func succeed(call *trace.Call, result jsonv.Value) {
	call.Result, call.IsText = result.Plain(), result.Kind() == jsonv.KindString
}

func fail(call *trace.Call, result jsonv.Value) {
	succeed(call, result)
	if call.IsText {
		result = call.ResultValue() // an error may be JSON in a string
	}
	call.Failed, call.Retryable = true, result.Get("retryable").IsTrue()
}
