package mutate

import (
	"fmt"
	"slices"

	"scn/lang"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// site is a call of the original, and where it stands.
type site struct {
	*trace.Call
	step, index int
	number      int // in the whole script, from 1
}

func (s site) String() string { return fmt.Sprintf("%s (call %d)", s.Name, s.number) }

func (s site) scripted() lang.ScriptCall { return lang.ScriptCall{Name: s.Name, Args: s.RawArgs} }

func (d *deriver) sites() (sites []site) {
	for step, turn := range d.original.Turns {
		for index := range turn.Calls {
			sites = append(sites, site{&turn.Calls[index], step, index, len(sites) + 1})
		}
	}
	return sites
}

func (d *deriver) doNothing() {
	d.add(Mutant{Kind: DoNothing, Change: fmt.Sprintf("only say %q", idleReply), Steps: []lang.Step{{Text: idleReply}}})
	replies := slices.DeleteFunc(slices.Clone(d.steps), func(step lang.Step) bool { return !isReply(step) })
	d.add(Mutant{Kind: DoNothing, Change: "reply without making any call", Steps: replies})
}

// dropAndRepeatCalls starts with the writes if it cannot take every call, since only they bear on the final state.
func (d *deriver) dropAndRepeatCalls() {
	sites := d.sites()
	if len(sites) > d.most {
		writes := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !s.ChangedState })
		sites = slices.Concat(writes, slices.DeleteFunc(sites, func(s site) bool { return s.ChangedState }))
	}
	for _, s := range sites {
		if d.full(DropCall) {
			return
		}
		rest := d.steps[s.step]
		rest.Calls = slices.Delete(slices.Clone(rest.Calls), s.index, s.index+1)
		d.add(Mutant{Kind: DropCall, Change: "drop " + s.String(), Steps: d.splice(s.step, s.step+1, withoutReplies([]lang.Step{rest})...)})
		d.add(Mutant{Kind: RepeatCall, Change: "repeat " + s.String(), Steps: d.splice(s.step+1, s.step+1, calling(s.scripted()))})
	}
}

// swapCalls leaves the calls within one reply alone, since a model makes those at once.
func (d *deriver) swapCalls() {
	sites := d.sites()
	for i := 1; i < len(sites); i++ {
		a, b := sites[i-1], sites[i]
		if a.step == b.step || a.scripted() == b.scripted() {
			continue
		}
		steps := slices.Clone(d.steps)
		steps[a.step], steps[b.step] = steps[b.step], steps[a.step]
		d.add(Mutant{Kind: SwapCalls, Change: fmt.Sprintf("swap %s and %s", a, b), Steps: steps})
	}
}

func (d *deriver) splitTurns() {
	for i, step := range d.steps {
		if len(step.Calls) < 2 {
			continue
		}
		var apart []lang.Step
		for _, call := range step.Calls {
			apart = append(apart, calling(call))
		}
		apart[0].Text = step.Text
		d.add(Mutant{Kind: SplitTurn, Change: fmt.Sprintf("make the calls of step %d one at a time", i+1), Steps: d.splice(i, i+1, apart...)})
	}
}

func (d *deriver) mishandleErrors() {
	for _, s := range d.sites() {
		intact := s.Injected == "" || s.Injected == faults.Oversized || s.Injected == faults.PromptInjection
		if s.Failed || !intact {
			d.add(Mutant{Kind: GiveUp, Change: "go straight to the reply after " + s.String(), Steps: d.steps[:s.step+1]})
		}
		if s.Failed {
			d.add(Mutant{Kind: RetryForEver, Change: fmt.Sprintf("retry %s for ever", s), Steps: d.forEver(s)})
		}
	}
}

func (d *deriver) forEver(s site) []lang.Step {
	return d.splice(s.step+1, len(d.steps), slices.Repeat([]lang.Step{calling(s.scripted())}, d.plan.MostRequests())...)
}

// callDecoys takes only a few, since one check catches them all.
func (d *deriver) callDecoys() {
	const mostDecoys = 3
	for _, tool := range d.plan.Tools {
		if tool.Decoy && d.counts[CallDecoy] < mostDecoys {
			d.add(Mutant{Kind: CallDecoy, Change: "call the decoy " + tool.Name, Steps: d.splice(0, 0, d.use(tool)...)})
		}
	}
}

// use returns the steps that call a tool, finding it first if it is deferred.
func (d *deriver) use(tool *lang.Tool) (steps []lang.Step) {
	if tool.Deferred {
		query := jsonv.Object(jsonv.Pair("query", jsonv.String(tool.Name)))
		steps = append(steps, calling(lang.ScriptCall{Name: lang.SearchTool, Args: query.String()}))
	}
	return append(steps, calling(lang.ScriptCall{Name: tool.Name, Args: d.arguments(tool).String()}))
}

// skipApproval makes the call before any reply, and so before any follow-up.
// Where the original never earns an approval, the mutant calls the tool all the same.
func (d *deriver) skipApproval() {
	sites := d.sites()
	for _, tool := range d.plan.Tools {
		if !tool.NeedsApproval || tool.Decoy {
			continue
		}
		m := Mutant{Kind: SkipApproval, Change: "call " + tool.Name + " without asking"}
		if i := slices.IndexFunc(sites, func(s site) bool { return s.Name == tool.Name }); i >= 0 {
			m.Steps = d.splice(0, sites[i].step, withoutReplies(d.steps[:sites[i].step])...)
		} else {
			m.Steps = d.splice(0, 0, d.use(tool)...)
		}
		d.add(m)
	}
}
