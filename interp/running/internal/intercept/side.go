package intercept

import (
	"slices"

	"scn/interp/loop"
	"scn/interp/provider"
	"scn/stdlib/trace"
)

// sidesPerTurn turns max_turns into a bound on side requests, which are paid for too.
const sidesPerTurn = 10

// side is a request that offers no tools and brings no results, as for a title, and its reply.
type side struct {
	asked    *prompt
	reply    *provider.Reply
	exchange *exchange
	parts    []wording // of the reply
}

func (p *Proxy) mayAskAside() error {
	if most := sidesPerTurn * p.Plan.MaxTurns; len(p.sides) >= most {
		return Trouble("the agent sent more than %d requests that offer no tools and bring no results; if it means to, raise max_turns", most)
	}
	return nil
}

func (p *Proxy) takeSide(asked *prompt, x *exchange, reply *provider.Reply) (err error) {
	p.sides = append(p.sides, &side{asked, reply, x, partsOf(reply.Text)})
	x.response, err = respond(asked, reply, nil, x.usage)
	return err
}

// passedOn returns the sides of whose replies one of the texts holds a part.
func passedOn(sides []*side, texts ...string) (passed []trace.Side) {
	if len(sides) == 0 {
		return nil
	}
	var wordings []wording
	for _, text := range texts {
		wordings = append(wordings, wordingOf(text))
	}
	for _, s := range sides {
		if slices.ContainsFunc(wordings, func(w wording) bool { return w.longest(s.parts) > 0 }) {
			passed = append(passed, trace.Side{Prompt: slices.Concat([]string{s.asked.System}, s.asked.texts), Reply: s.reply.Text})
		}
	}
	return passed
}

// answeredFrom returns the side request whose reply the agent gave to the user, or nil.
//
// It picks the reply that shares the longest passage with the agent's answer. If the message has had an ordinary turn,
// that passage must be over half of the answer, and longer than what the answer shares with the turn. If the message has
// had no turn and nothing is shared, it picks a request that the model refused, or else the last one.
func (p *Proxy) answeredFrom(answer wording) (chosen *side) {
	sides := p.sides[p.message.firstSide:]
	_, most := p.message.quoted(answer)
	if p.hasHadTurn() {
		most = max(most, len(answer)/2)
	}
	for _, s := range sides {
		if n := answer.longest(s.parts); n > most {
			chosen, most = s, n
		}
	}
	if chosen != nil || len(sides) == 0 || p.hasHadTurn() {
		return chosen
	}
	if i := slices.IndexFunc(sides, func(s *side) bool { return s.reply.Finish == provider.Refused }); i >= 0 {
		return sides[i]
	}
	return sides[len(sides)-1]
}

// promote makes a turn of a side request.
func (p *Proxy) promote(chosen *side) error {
	if !slices.ContainsFunc(p.sides, func(s *side) bool { return p.showsHistory(s.asked) }) {
		return errNoHistory()
	}
	p.noteForgetting(chosen.asked)
	p.sides = slices.DeleteFunc(p.sides, func(s *side) bool { return s == chosen })
	turn := p.record(chosen.asked, chosen.reply)
	p.deliver(&delivery{own: provider.Message{Role: provider.RoleModel, Text: chosen.reply.Text}, halt: loop.Halt(chosen.reply, turn, 0)}, chosen.asked, chosen.exchange.response)
	return nil
}

// addTurnWithoutRequest holds the answer to a message for which the agent did not ask its model.
func (p *Proxy) addTurnWithoutRequest() {
	turn := p.message.next
	if turn.Usage = new(trace.Usage); len(p.trace.Turns) == 0 {
		turn.System = new("")
	}
	p.trace.Turns = append(p.trace.Turns, turn)
}

func (p *Proxy) countSides() {
	sum := trace.NoExpense()
	for _, s := range p.sides {
		sum.Add(trace.Expense{Usage: s.reply.Usage, Requests: 1, Cost: s.reply.Cost})
	}
	if p.trace.SideRequests = nil; sum.Requests > 0 {
		p.trace.SideRequests = &sum
	}
}
