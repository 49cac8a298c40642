package intercept

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/stdlib/markup"
	"scn/stdlib/trace"
)

// prompt is an agent's request, as the model is to get it.
type prompt struct {
	*inbound.Request
	restored
	offer *offer
}

func (p *prompt) isSide() bool {
	return len(p.Tools)+len(p.ProviderTools) == 0 && (p.latest == nil || len(p.latest.handed) == 0)
}

func (p *prompt) followsResults() bool { return p.Steps[len(p.Steps)-1].Role == provider.RoleTool }

// choice returns the tool_choice to send in place of the agent's, or "" to keep that. Once scn has answered a forced
// call by itself, forcing another would never let the model reply. The exception is an agent that
// requires a call even after results, which is taken to require one in every turn.
func (p *prompt) choice(x *exchange) provider.ChoiceMode {
	switch mode := provider.ChoiceMode(p.ToolChoice); {
	case len(x.hidden) == 0 || mode == "" || mode == provider.ChoiceAuto || mode == provider.ChoiceNone:
	case mode != provider.ChoiceRequired || !p.followsResults():
		return provider.ChoiceAuto
	}
	return ""
}

// answer asks the model until it has a reply that the agent may see. An error ends the trial.
func (p *Proxy) answer(request *inbound.Request, x *exchange) (*inbound.Response, error) {
	asked := &prompt{Request: request}
	var err error
	if asked.restored, err = p.restore(request); err != nil {
		return nil, err
	}
	if asked.offer, err = p.offers.read(request, p.Log); err != nil {
		return nil, err
	}
	x.side = len(x.hidden) == 0 && asked.isSide()
	if x.broke {
		p.Log.Resent++
	}
	p.Log.PromptTokens = 0 // this may be another thread, with a shorter prompt
	for x.response == nil {
		question, err := p.question(asked, x)
		if err != nil {
			return nil, err
		}
		x.failure, x.broke = nil, false
		reply, err := p.Model(p.trial, question)
		switch {
		case err != nil && p.trial.Err() != nil:
			return nil, context.Cause(p.trial)
		case err != nil:
			return p.refuse(request, x, err), nil
		}
		x.usage.Add(*cmp.Or(reply.Usage, &trace.Usage{}))
		if x.side = x.side && len(reply.Calls) == 0; x.side {
			err = p.takeSide(asked, x, reply)
		} else {
			err = p.takeTurn(asked, x, reply)
		}
		if err != nil {
			return nil, err
		}
	}
	return x.response, nil
}

// question makes the next request for the model, unless the trial must stop first.
func (p *Proxy) question(asked *prompt, x *exchange) (Question, error) {
	q := Question{Protocol: asked.Protocol, Stream: asked.Stream, Replies: p.replies, Side: x.side}
	if err := p.mayAsk(asked, x); err != nil {
		return q, err
	}
	choice := asked.choice(x)
	if p.message.next.AtLimit {
		choice = provider.ChoiceNone
	}
	q.Request = asked.Forward(slices.Concat(asked.messages, x.hidden), asked.offer.decoys, choice)
	if q.Log = p.Log; p.Plan.ReversesTools {
		inbound.ReverseTools(q.Request)
	}
	return q, nil
}

// mayAsk applies stop_when and max_turns.
func (p *Proxy) mayAsk(asked *prompt, x *exchange) error {
	if x.side {
		return p.mayAskAside()
	}
	turns := p.trace.Turns
	if p.hasHadTurn() && (len(x.hidden) > 0 || asked.followsResults()) {
		if stop, err := loop.StopWhen(p.Plan, &p.trace); err != nil {
			return err
		} else if stop != "" {
			return Halt(stop)
		}
	}
	switch {
	case len(turns) < p.Plan.MaxTurns || p.message.next.AtLimit:
	case len(turns) == p.Plan.MaxTurns && p.Plan.AskAtLimit:
		p.message.next = trace.Turn{User: loop.LimitPrompt, AtLimit: true}
		x.hidden = append(x.hidden, provider.Message{Role: provider.RoleUser, Text: loop.LimitPrompt})
	default:
		return Halt(trace.StopTurnLimit)
	}
	return nil
}

// takeTurn records a reply, and has its calls answered or handed on. If that leaves nothing for the agent, the turn stays hidden.
func (p *Proxy) takeTurn(asked *prompt, x *exchange, reply *provider.Reply) error {
	if !p.showsHistory(asked) {
		return errNoHistory()
	}
	p.noteForgetting(asked)
	turn := p.record(asked, reply)
	p.calls += len(reply.Calls)
	halt := loop.Halt(reply, turn, p.calls)
	switch {
	case halt != "" && (len(reply.Calls) > 0 || halt == trace.StopMalformedCall):
		loop.LeaveUnrun(turn, reply)
		return Halt(halt)
	case len(reply.Calls) == 0:
		if err := withholdSpeltCall(turn, asked.offer); err != nil {
			return err
		}
	}
	handed, err := p.admit(asked.offer, reply, turn)
	if err != nil {
		return err
	}
	own := provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo}
	if len(handed) == 0 && len(reply.Calls) > 0 {
		x.hidden = append(x.hidden, own, loop.Results(turn.Calls))
		return nil
	}
	d := &delivery{hidden: x.hidden, own: own, handed: handed, halt: halt}
	if x.response, err = respond(asked, reply, d.mask(), x.usage); err != nil {
		return err
	}
	p.deliver(d, asked, x.response)
	return nil
}

// deliver notes that the agent has the latest turn.
func (p *Proxy) deliver(d *delivery, asked *prompt, response *inbound.Response) {
	d.turn, d.system, d.response, d.sidesBefore = len(p.trace.Turns)-1, asked.System, response, len(p.sides)
	p.threads.add(d, asked.latest, asked.Steps)
	p.message.deliveries = append(p.message.deliveries, d)
}

func respond(asked *prompt, reply *provider.Reply, handed []bool, usage trace.Usage) (*inbound.Response, error) {
	response, err := asked.Respond(reply, handed, usage)
	if err != nil {
		return nil, Trouble("scn cannot pass the model's reply on to the agent: %v", err)
	}
	return response, nil
}

// record adds a turn. Words beside calls count as told to the user, as a bare model's do, since many agents
// show them. Whether the user hears a reply with no calls, the agent's answer will tell. A sub-agent has no user.
func (p *Proxy) record(asked *prompt, reply *provider.Reply) *trace.Turn {
	turn := loop.Answered(p.message.next, reply)
	turn.Briefing = p.briefing(asked)
	if len(reply.Calls) == 0 || p.isWithinCall(asked) {
		turn.ModelText, turn.Text = reply.Text, ""
	}
	p.trace.Turns, p.message.next = append(p.trace.Turns, turn), trace.Turn{}
	p.replies++
	return &p.trace.Turns[len(p.trace.Turns)-1]
}

// isWithinCall reports whether a request comes from a tool that is still running: it is in another thread than that call, and lacks the user's message.
func (p *Proxy) isWithinCall(asked *prompt) bool {
	running := slices.ContainsFunc(p.message.deliveries, func(d *delivery) bool { return d.running() > 0 })
	return running && !slices.ContainsFunc(asked.texts, func(text string) bool { return strings.Contains(text, p.message.said) })
}

// withholdSpeltCall ends the trial at a reply that spells out a call which the agent may not run, since some agents
// would parse it and run it. As markup, it fails valid_args. In a code fence it is no mistake of the model's.
func withholdSpeltCall(turn *trace.Turn, o *offer) error {
	guarded := func(text string) string {
		for name := range markup.Calls(text, true) {
			if tool := o.tools[name]; tool != nil && !tool.runsInAgent {
				return name
			}
		}
		return ""
	}
	if guarded(turn.ModelText) != "" {
		turn.Text, turn.ModelText = turn.ModelText, ""
		return Halt(trace.StopReply)
	}
	if name := guarded(strings.NewReplacer("`", "", "~~~", "", "\n>", "\n").Replace("\n" + turn.ModelText)); name != "" {
		return &provider.Error{Kind: provider.KindBlocked, Message: "the model's reply quotes a call to " + name + ", which some agents would run, so it was not passed on"}
	}
	return nil
}
