// Package intercept stands between an agent and its model. It forwards the agent's requests, and answers
// the calls of mocked tools itself: the agent never sees those, so it cannot run them.
package intercept

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/semaphore"

	"scn/interp/dispatch"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/lang"
	"scn/stdlib/trace"
)

// Options describe one trial.
type Options struct {
	Plan    *lang.Plan
	Backend dispatch.Backend
	Served  bool     // the Backend has a server for the plan's real tools
	Runs    []string // patterns for the tools that may run in the agent
	Model   Model
	Log     *provider.Log

	// End ends the trial and its agent, for a Halt or for trouble.
	End context.CancelCauseFunc
	// Pause stops the agent's clock while it waits for scn.
	Pause func() (resume func())
}

// Halt is the cause with which a trial is ended when it has come to a stop.
type Halt trace.Stop

func (h Halt) Error() string { return "the trial has stopped: " + string(h) }

// Proxy is the model's endpoint, as the agent of one trial sees it.
type Proxy struct {
	Options
	trial context.Context
	// floor guards all that follows. Requests take it one at a time, and the user holds it between messages.
	floor *semaphore.Weighted

	reader   inbound.Reader
	session  *dispatch.Session
	offers   offers
	threads  threads
	trace    trace.Trace
	message  message
	sides    []*side
	replies  int // of the model, without those to side requests
	calls    int
	requests int
	shown    map[string]bool // the texts that need no place in a later turn's Briefing
}

// message is what has happened since the user last spoke.
type message struct {
	said       string
	next       trace.Turn // the user's part of the coming turn
	firstTurn  int
	firstSide  int
	deliveries []*delivery
	exchanges  []*exchange
}

// New starts a trial. Requests wait until the first message is heard.
func New(trial context.Context, options Options) *Proxy {
	p := &Proxy{Options: options, trial: trial, floor: semaphore.NewWeighted(1), session: dispatch.New(options.Plan, options.Backend), shown: map[string]bool{"": true}}
	p.offers, p.threads, p.trace.State = newOffers(options.Plan, options.Runs), newThreads(), p.session.State()
	p.floor.TryAcquire(1)
	for _, turn := range options.Plan.History {
		p.show(turn.User, turn.Text)
	}
	return p
}

// Trace returns the trial so far. It may be read only between messages.
func (p *Proxy) Trace() *trace.Trace { return &p.trace }

// Used returns how much of max_turns is gone.
func (p *Proxy) Used() int { return len(p.trace.Turns) }

// Hear notes the message that the agent is about to get, and lets its requests in.
func (p *Proxy) Hear(said trace.Turn) {
	p.message = message{said: said.User, next: said, firstTurn: len(p.trace.Turns), firstSide: len(p.sides)}
	p.show(said.User)
	p.floor.Release(1)
}

// Answered waits for the request that is under way, and notes how the agent answered the message. It says why the
// trial stops, if the user is not to speak again. An error is trouble with the model, whatever the agent made of that.
func (p *Proxy) Answered(text string, crashed bool) (trace.Stop, error) {
	_ = p.floor.Acquire(context.Background(), 1) // a request ends with the trial at the latest
	defer p.countSides()
	answer := wordingOf(text)
	if err := p.message.trouble(answer, crashed); err != nil || p.trial.Err() != nil {
		return "", err
	}
	if chosen := p.answeredFrom(answer); chosen != nil {
		if err := p.promote(chosen); err != nil {
			return "", err
		}
	} else if !p.hasHadTurn() {
		p.addTurnWithoutRequest()
	}
	p.noteAnswer(text)
	final := p.message.final(answer)
	if final == nil {
		return "", nil
	}
	p.threads.alias(final, text)
	if len(final.handed) > 0 {
		return loop.StopWhen(p.Plan, &p.trace)
	}
	return final.halt, nil
}

// hasHadTurn reports whether the trace has one since the user last spoke.
func (p *Proxy) hasHadTurn() bool { return len(p.trace.Turns) > p.message.firstTurn }

// noteAnswer gives the message's last turn the agent's answer. Words that the answer holds are not counted twice.
func (p *Proxy) noteAnswer(answer string) {
	turns := p.trace.Turns[p.message.firstTurn:]
	for i := range turns {
		if turn := &turns[i]; turn.Text != "" && (i == len(turns)-1 || strings.Contains(answer, strings.TrimSpace(turn.Text))) {
			turn.ModelText, turn.Text = turn.Text, ""
		}
	}
	last := &turns[len(turns)-1]
	if last.Text, last.IsAnswer = answer, true; last.ModelText == answer {
		last.ModelText = ""
	}
	p.show(answer)
}

// quoted returns the reply of which the agent's answer holds the most, and how much. It may be nil.
func (m *message) quoted(answer wording) (longest *delivery, most int) {
	for _, d := range m.deliveries {
		if n := answer.longest(d.parts()); n >= max(most, 1) {
			longest, most = d, n
		}
	}
	return longest, most
}

// final returns the reply from which the agent took its answer, or nil.
func (m *message) final(answer wording) *delivery {
	if d, _ := m.quoted(answer); d != nil || len(m.deliveries) == 0 {
		return d
	}
	return m.deliveries[len(m.deliveries)-1]
}

// Finish closes the trial. An error says why it has not tested the agent.
func (p *Proxy) Finish() error {
	if p.requests == 0 {
		return Trouble("the agent sent no request to the model that scn gave it; have it take its base URL from OPENAI_BASE_URL, " +
			"ANTHROPIC_BASE_URL, GOOGLE_GEMINI_BASE_URL or SCN_MODEL_URL, or put {model_url} into its command or env")
	}
	var err error
	for _, d := range p.threads.deliveries {
		for _, h := range d.handed {
			call := &p.trace.Turns[d.turn].Calls[h.index]
			if h.answered || call.Injected == "" {
				continue
			}
			if next := d.turn + 1; next < len(p.trace.Turns) && p.trace.Turns[next].User == "" {
				err = Trouble("scn cannot follow the agent: it went on without sending the result of %s as a result, so the %s fault could not be applied", call.Name, call.Injected)
			}
			call.Injected, call.Inject, call.Swept = "", 0, false // which the model never met
		}
	}
	return cmp.Or(p.offers.checkAllMade(&p.trace), err)
}

// Trouble makes the error of a trial in which the agent could not be tested.
func Trouble(format string, args ...any) error {
	return &provider.Error{Kind: provider.KindAgent, Message: fmt.Sprintf(format, args...)}
}
