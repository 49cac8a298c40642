// Package loop plays a plan against a provider: it asks for a reply, runs the
// reply's calls against the mocks, and asks again. It knows no protocol.
package loop

import (
	"context"
	"slices"

	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/verdict"
	"scn/lang"
	"scn/lang/predicate"
	"scn/stdlib/trace"
)

// MaxCalls is the most calls that are run in one trial. A reply that would pass it ends the trial as the turn limit does.
const MaxCalls = 10_000

// LimitPrompt is what on_limit = "ask" says to the model.
const LimitPrompt = "No more tools can be used. Give your final answer now, from what you know so far."

// Run plays one trial. An error is the provider's, or a *mock.BrokenError; the
// trace then holds the turns so far, and has no Stop.
func Run(ctx context.Context, plan *lang.Plan, model provider.Provider, log *provider.Log) (trace.Trace, error) {
	t := &trial{
		plan: plan, tools: mock.New(plan), request: FirstRequest(plan, log), followups: plan.Followups,
		Trace: trace.Trace{State: plan.State}, next: trace.Turn{User: plan.User},
	}
	const usualTurns = 4
	t.Turns, t.request.Messages = make([]trace.Turn, 0, usualTurns), slices.Grow(t.request.Messages, 2*usualTurns)
	for t.Stop == "" {
		reply, err := model.Complete(ctx, t.request)
		if err == nil {
			err = t.take(reply)
		}
		if err != nil {
			return t.Trace, err
		}
	}
	return t.Trace, nil
}

type trial struct {
	trace.Trace
	plan      *lang.Plan
	tools     *mock.Session
	request   *provider.Request
	followups []lang.Followup // not yet sent or passed over
	next      trace.Turn      // the user's part of the coming turn
	calls     int
}

// take records a reply and runs its calls. Then it either stops the trial or readies the next request.
func (t *trial) take(reply *provider.Reply) error {
	turn := t.record(reply)
	halt := t.halt(reply, turn)
	for _, made := range reply.Calls {
		call, err := t.run(made, halt != "")
		call.ID, call.IDFault = made.ID, made.IDFault
		turn.Calls, t.State = append(turn.Calls, call), t.tools.State()
		if err != nil {
			return err
		}
	}
	if t.Stop = halt; halt != "" {
		return nil
	}
	t.tools.NextTurn()
	t.request.Messages = append(t.request.Messages, provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo})
	addResults(t.request, turn.Calls)
	if t.request.ToolChoice.Mode == provider.ChoiceRequired {
		t.request.ToolChoice = provider.ToolChoice{}
	}
	var err error
	if len(turn.Calls) > 0 {
		t.Stop, err = t.afterCalls()
	} else {
		t.Stop, err = t.afterReply()
	}
	addUser(t.request, t.next.User)
	return err
}

func (t *trial) record(reply *provider.Reply) *trace.Turn {
	turn := t.next
	turn.Text, turn.Reasoning, turn.Finish, turn.Detail = reply.Text, reply.Reasoning, reply.RawFinish, reply.Detail
	turn.ServedModel, turn.Usage, turn.Cost = reply.ServedModel, reply.Usage, reply.Cost
	turn.TTFB, turn.Latency = trace.ToMillis(reply.TTFB), trace.ToMillis(reply.Latency)
	t.Turns, t.next = append(t.Turns, turn), trace.Turn{}
	t.calls += len(reply.Calls)
	return &t.Turns[len(t.Turns)-1]
}

// halt says why a reply ends the trial before any of its calls can run, if it does.
func (t *trial) halt(reply *provider.Reply, turn *trace.Turn) trace.Stop {
	switch {
	case reply.Finish == provider.Truncated:
		return trace.StopTokenLimit
	case reply.Finish == provider.Refused:
		return trace.StopRefusal
	case reply.Finish == provider.MalformedCall:
		return trace.StopMalformedCall
	case t.calls > MaxCalls || turn.AtLimit && len(reply.Calls) > 0:
		return trace.StopTurnLimit
	case turn.AtLimit:
		return trace.StopReply
	}
	return ""
}

func (t *trial) run(made provider.Call, halted bool) (trace.Call, error) {
	if halted {
		return mock.Parse(made.Name, made.Args), nil
	}
	return t.tools.Call(made.Name, made.Args)
}

func (t *trial) afterCalls() (trace.Stop, error) {
	switch stops, err := t.holds(t.plan.StopWhen, false); {
	case err != nil:
		return "", err
	case stops:
		return trace.StopCondition, nil
	case len(t.Turns) < t.plan.MaxTurns:
		return "", nil
	case t.plan.AskAtLimit:
		t.next = trace.Turn{User: LimitPrompt, AtLimit: true}
		t.request.ToolChoice = provider.ToolChoice{Mode: provider.ChoiceNone}
		return "", nil
	}
	return trace.StopTurnLimit, nil
}

func (t *trial) afterReply() (trace.Stop, error) {
	for i, followup := range t.followups {
		switch due, err := t.holds(followup.When, true); {
		case err != nil:
			return "", err
		case due && len(t.Turns) == t.plan.MaxTurns: // the user had more to say, so this reply was not the final one
			return trace.StopTurnLimit, nil
		case due:
			t.next, t.followups = trace.Turn{User: followup.Text, Approves: followup.Approves}, t.followups[i+1:]
			return "", nil
		}
	}
	return trace.StopReply, nil
}

// holds evaluates a condition on the trial so far. Without one it gives fallback.
func (t *trial) holds(condition *predicate.Predicate, fallback bool) (bool, error) {
	if condition == nil {
		return fallback, nil
	}
	holds, decided := verdict.Holds(t.plan, condition, &t.Trace)
	if !decided {
		return false, &provider.Error{Kind: provider.KindBadReply, Message: "the endpoint sent no usage, which the condition " + condition.Source + " needs"}
	}
	return holds, nil
}
