package intercept

import (
	"slices"

	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/interp/provider/wire"
)

// restored is an agent's conversation, with all that scn kept from the agent put back.
type restored struct {
	messages []provider.Message
	latest   *delivery // the last reply of this trial that it holds, or nil
	texts    []string  // what it holds beside those replies and their results
}

// restore also records the results that the request is the first to bring.
func (p *Proxy) restore(request *inbound.Request) (r restored, err error) {
	steps := request.Steps
	deliveries, seen := p.threads.recognise(request, len(p.trace.Turns)), map[*delivery]bool{}
	for i := 0; i < len(steps); i++ {
		step, d := &steps[i], deliveries[i]
		if d != nil && !seen[d] {
			r.messages, r.latest, seen[d] = append(r.messages, d.hidden...), d, true
		}
		if d == nil || len(step.Calls) == 0 {
			r.messages = append(r.messages, step.Verbatim())
			if d == nil && step.Role != wire.RoleSystem {
				r.addTexts(step.Text, step.Results)
			}
			continue
		}
		after := &inbound.Step{}
		if i+1 < len(steps) && steps[i+1].Role == provider.RoleTool {
			after, i = &steps[i+1], i+1
		}
		results, others := d.pair(step.Calls, after.Results)
		r.addTexts(after.Text, others)
		messages, err := p.putBack(request, d, step, after, results)
		if err != nil {
			return r, err
		}
		r.messages = append(r.messages, messages...)
	}
	return r, nil
}

func (r *restored) addTexts(text string, results []wire.ResultPart) {
	r.texts = append(r.texts, text)
	for _, result := range results {
		r.texts = append(r.texts, result.Text)
	}
}

// pair finds the result of each call that was handed to the agent, given the calls as the agent has sent them back. One that is not there is nil.
func (d *delivery) pair(calls []provider.Call, results []wire.ResultPart) (paired []*wire.ResultPart, others []wire.ResultPart) {
	paired, others = make([]*wire.ResultPart, len(d.handed)), slices.Clone(results)
	unpaired := map[string][]int{}
	for i, call := range d.response.Step.Calls {
		key := byArguments(call)
		unpaired[key] = append(unpaired[key], i)
		if call.ID != "" {
			unpaired[byID(call)] = []int{i}
		}
	}
	for _, call := range calls {
		candidates := slices.Concat(unpaired[byID(call)], unpaired[byArguments(call)])
		which := slices.IndexFunc(candidates, func(i int) bool { return paired[i] == nil })
		answer := slices.IndexFunc(others, func(result wire.ResultPart) bool {
			if result.CallID != "" && call.ID != "" {
				return result.CallID == call.ID
			}
			return result.Name == "" || result.Name == call.Name
		})
		if which >= 0 && answer >= 0 {
			paired[candidates[which]] = new(others[answer])
			others = slices.Delete(others, answer, answer+1)
		}
	}
	return paired, others
}

// putBack returns a reply with calls, and their results, as the model is to read them.
// That is as the agent wrote them, unless scn has answered some of the calls, or a fault changes a result.
func (p *Proxy) putBack(request *inbound.Request, d *delivery, step, after *inbound.Step, results []*wire.ResultPart) ([]provider.Message, error) {
	calls := p.trace.Turns[d.turn].Calls
	altered := len(d.handed) < len(calls)
	for i, h := range d.handed {
		if results[i] != nil {
			p.takeResult(d, h, results[i])
		}
		altered = altered || calls[h.index].Injected != ""
	}
	switch {
	case !altered && after.Items == nil:
		return []provider.Message{step.Verbatim()}, nil
	case !altered:
		return []provider.Message{step.Verbatim(), after.Verbatim()}, nil
	case slices.Contains(results, nil) || len(step.Calls) > len(d.handed):
		return nil, Trouble("scn cannot follow the agent: it sent reply %d back with other calls than it was given, or without their results, so the mocks' and faults' results have no place", d.turn+1)
	}
	whole := make([]inbound.Result, len(calls))
	for i, result := range loop.Results(calls).Results {
		whole[i].Result = result
	}
	for i, h := range d.handed {
		if calls[h.index].Injected == "" {
			whole[h.index].Original = results[i]
		}
	}
	return []provider.Message{d.own, request.Results(whole, after)}, nil
}
