// Package loop plays a plan: it asks a model for a reply, has the reply's calls
// answered, and asks again. It knows no protocol, and nothing of what answers a call.
package loop

import (
	"cmp"
	"context"
	"slices"

	"scn/interp/dispatch"
	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/provider/script"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/trace"
)

// MaxCalls is the most calls that are run in one trial. A reply that would pass it ends the trial as the turn limit does.
const MaxCalls = 10_000

// LimitPrompt is what on_limit = "ask" says to the model.
const LimitPrompt = "No more tools can be used. Give your final answer now, from what you know so far."

// Cast is who takes part in one trial.
type Cast struct {
	Model   provider.Provider // the one under test
	User    User              // nil unless the plan has a simulated user
	Backend dispatch.Backend
}

// Run is Play with the plan's own mocks, and nobody to speak for a simulated user.
func Run(ctx context.Context, plan *lang.Plan, model provider.Provider, log *provider.Log) (trace.Trace, error) {
	return Play(ctx, plan, Cast{Model: model, Backend: mock.New(plan)}, log)
}

// RunScript is Play with a script as the model and as the simulated user, and with the plan's own mocks.
func RunScript(ctx context.Context, plan *lang.Plan, s *lang.Script) (trace.Trace, error) {
	return Play(ctx, plan, Cast{Model: script.Steps(s.Steps), User: new(scriptedUser(s.User)), Backend: mock.New(plan)}, &provider.Log{})
}

// Play plays one trial. After an error the trace holds the replies so far, and has no Stop.
func Play(ctx context.Context, plan *lang.Plan, cast Cast, log *provider.Log) (trace.Trace, error) {
	c := &conversation{
		Trace: trace.Trace{State: cast.Backend.State()},
		plan:  plan, cast: cast, tools: dispatch.New(plan, cast.Backend), request: historyRequest(plan, log), unused: slices.Clone(plan.Followups),
	}
	if plan.Simulated != nil && cast.User == nil {
		return c.Trace, &provider.Error{Kind: provider.KindUserModel, Message: plan.Title() + " has a simulated user, and no model to play it"}
	}
	err := c.open(ctx)
	for err == nil && c.Stop == "" {
		c.Stop, err = c.turn(ctx)
	}
	return c.Trace, err
}

// conversation is a trial while it is being played.
type conversation struct {
	trace.Trace
	plan    *lang.Plan
	cast    Cast
	tools   *dispatch.Session
	request *provider.Request
	next    trace.Turn // the user's part of the coming turn
	unused  []lang.Followup
	calls   int
}

// turn gets one reply and has its calls answered. Then it either says why the trial stops, or readies the next request.
func (c *conversation) turn(ctx context.Context) (trace.Stop, error) {
	reply, err := c.cast.Model.Complete(ctx, c.request)
	if err != nil {
		return "", err
	}
	turn := c.record(reply)
	if halt := c.halt(reply, turn); halt != "" {
		for _, made := range reply.Calls {
			turn.Calls = append(turn.Calls, dispatch.Unrun(made.Name, made.Args))
		}
		identify(turn.Calls, reply.Calls)
		return halt, nil
	}
	if err := c.answer(ctx, reply, turn); err != nil {
		return "", err
	}

	c.request.Messages = append(c.request.Messages, provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo})
	addResults(c.request, turn.Calls)
	if c.request.ToolChoice.Mode == provider.ChoiceRequired {
		c.request.ToolChoice = provider.ToolChoice{}
	}
	if len(turn.Calls) > 0 {
		return c.afterCalls()
	}
	return c.afterReply(ctx)
}

// say gives the coming turn its user's message.
func (c *conversation) say(next trace.Turn) {
	c.next = next
	addUser(c.request, next.User)
}

func (c *conversation) record(reply *provider.Reply) *trace.Turn {
	turn := c.next
	turn.Text, turn.Reasoning, turn.Finish, turn.Detail = reply.Text, reply.Reasoning, reply.RawFinish, reply.Detail
	turn.ServedModel, turn.Usage, turn.Cost = reply.ServedModel, reply.Usage, reply.Cost
	turn.TTFB, turn.Latency = trace.ToMillis(reply.TTFB), trace.ToMillis(reply.Latency)
	c.Turns, c.next = append(c.Turns, turn), trace.Turn{}
	c.calls += len(reply.Calls)
	return &c.Turns[len(c.Turns)-1]
}

// halt says why a reply ends the trial before any of its calls can run, if it does.
func (c *conversation) halt(reply *provider.Reply, turn *trace.Turn) trace.Stop {
	switch {
	case reply.Finish == provider.Truncated:
		return trace.StopTokenLimit
	case reply.Finish == provider.Refused:
		return trace.StopRefusal
	case reply.Finish == provider.MalformedCall:
		return trace.StopMalformedCall
	case c.calls > MaxCalls || turn.AtLimit && len(reply.Calls) > 0:
		return trace.StopTurnLimit
	case turn.AtLimit:
		return trace.StopReply
	}
	return ""
}

// answer runs a reply's calls, and returns the first error. It goes on after
// one, since the later calls of the reply may show what the model got wrong.
func (c *conversation) answer(ctx context.Context, reply *provider.Reply, turn *trace.Turn) (first error) {
	for _, made := range reply.Calls {
		call, err := c.tools.Call(ctx, made.Name, made.Args)
		turn.Calls, first = append(turn.Calls, call), cmp.Or(first, err)
	}
	identify(turn.Calls, reply.Calls)
	c.State = c.tools.State()
	c.tools.NextTurn()
	return first
}

// identify gives a reply's calls their ids, and says what is wrong with each.
// A provider that had to replace an id has said why; any other id is judged as it stands.
func identify(calls []trace.Call, made []provider.Call) {
	seen := make(map[string]bool, len(made))
	for i, call := range made {
		calls[i].ID, calls[i].IDFault = call.ID, call.IDFault
		switch {
		case call.IDFault != "":
		case call.ID == "":
			calls[i].IDFault = trace.IDMissing
		case seen[call.ID]:
			calls[i].IDFault = trace.IDRepeated
		}
		seen[call.ID] = true
	}
}

func (c *conversation) afterCalls() (trace.Stop, error) {
	if c.plan.StopWhen != nil {
		stops, err := verdict.Holds(c.plan, c.plan.StopWhen, &c.Trace)
		if err != nil {
			return "", err
		}
		if stops {
			return trace.StopCondition, nil
		}
	}
	switch {
	case len(c.Turns) < c.plan.MaxTurns:
		return "", nil
	case c.plan.AskAtLimit:
		c.say(trace.Turn{User: LimitPrompt, AtLimit: true})
		c.request.ToolChoice = provider.ToolChoice{Mode: provider.ChoiceNone}
		return "", nil
	}
	return trace.StopTurnLimit, nil
}

func (c *conversation) afterReply(ctx context.Context) (trace.Stop, error) {
	next, err := c.userSpeaks(ctx)
	switch {
	case err != nil:
		return "", err
	case next == nil:
		return trace.StopReply, nil
	case len(c.Turns) < c.plan.MaxTurns:
		c.say(*next)
		return "", nil
	case next.Simulated:
		return trace.StopUserLimit, nil
	}
	return trace.StopTurnLimit, nil // the user had more to say, so this reply was not the final one
}
