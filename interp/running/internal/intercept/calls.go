package intercept

import (
	"cmp"

	"scn/interp/dispatch"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// handed is a call that the agent has been given to run.
type handed struct {
	index    int // among the calls of its turn
	admitted *dispatch.Admitted
	schema   jsonv.Value // the agent's
	answered bool        // its result has come back
}

// admit answers the calls of a reply that the agent must not see, and returns the
// others. It goes on after an error, since the later calls may show what the model got wrong.
func (p *Proxy) admit(o *offer, reply *provider.Reply, turn *trace.Turn) (forAgent []*handed, first error) {
	for i, made := range reply.Calls {
		call, admitted, err := p.admitOne(o.tools[made.Name], made)
		if admitted != nil {
			call.Real, call.Result = true, "null" // which it stays if the agent ends here
			forAgent = append(forAgent, &handed{index: i, admitted: admitted, schema: o.tools[made.Name].Schema})
		}
		turn.Calls, first = append(turn.Calls, call), cmp.Or(first, err)
	}
	loop.Identify(turn.Calls, reply.Calls)
	p.trace.State = p.session.State()
	if first != nil {
		for _, h := range forAgent {
			turn.Calls[h.index].Rejected, turn.Calls[h.index].Real, turn.Calls[h.index].Result = trace.NotRun, false, ""
		}
	}
	return forAgent, first
}

// admitOne gives an Admitted only for a call that the agent is to run. tool is nil if the request did not offer it.
func (p *Proxy) admitOne(tool *offered, made provider.Call) (trace.Call, *dispatch.Admitted, error) {
	if tool == nil {
		return p.session.Admit(nil, nil, made.Name, made.Args)
	}
	rules, terms, err := tool.compile()
	if err != nil {
		return dispatch.Unrun(made.Name, made.Args), nil, err
	}
	call, admitted, err := p.session.Admit(rules, terms, made.Name, made.Args)
	switch {
	case admitted == nil:
		return call, nil, err
	case !rules.Real || p.Served && tool.declared != nil:
		err = p.session.Run(p.trial, admitted, &call)
		return call, nil, err
	case tool.runsInAgent:
		return call, admitted, nil
	}
	call.Rejected = trace.NotRun
	return call, nil, Trouble("the model called %s, which was not run: give it a mock in the scenario or, if it is safe to run for real, add it to the agent's runs in scn.hcl", made.Name)
}

// takeResult records the result that the agent has for a call, when it first sends it.
func (p *Proxy) takeResult(d *delivery, h *handed, result *wire.ResultPart) {
	if h.answered {
		return
	}
	// If the tool is itself an agent, its result is the model's words, and no user has heard that agent.
	var meanwhile []jsonv.Value
	for i := d.turn + 1; i < len(p.trace.Turns); i++ {
		turn := &p.trace.Turns[i]
		if meanwhile = append(meanwhile, turn.Written()); d.turn >= p.message.firstTurn && turn.Text != "" {
			turn.ModelText, turn.Text = turn.Text, ""
		}
	}
	h.admitted.Record(&p.trace.Turns[d.turn].Calls[h.index], h.admitted.RealResult(result.Text, result.IsError, h.schema, meanwhile...))
	h.answered = true

	next := &p.message.next
	if d.turn+1 < len(p.trace.Turns) {
		next = &p.trace.Turns[d.turn+1]
	}
	next.Sides = append(next.Sides, passedOn(p.sides[min(d.sidesBefore, len(p.sides)):], result.Text)...)
}
