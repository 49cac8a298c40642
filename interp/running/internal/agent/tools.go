package agent

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"scn/interp/dispatch"
	"scn/interp/loop"
	"scn/interp/mock"
	"scn/lang"
	"scn/stdlib/trace"
)

const (
	// callsPerTurn turns max_turns, which cannot be kept, into a bound on calls.
	callsPerTurn = 10
	// gatherTime is how long answers are held back after a call. A mock answers
	// at once, so calls that were sent together would otherwise seem to follow
	// each other: the second of two equal calls would look like a retry, and a
	// guessed argument like one that was read from the first call's result.
	gatherTime = 25 * time.Millisecond
)

var errEnded = errors.New("the trial has ended")

// tools answers the calls of one trial, and lays them out in turns. Calls
// share a turn only if all of them came before any was answered.
type tools struct {
	plan *lang.Plan
	end  context.CancelCauseFunc
	used atomic.Bool // the agent has listed or called them

	mu      sync.Mutex
	session *dispatch.Session
	turns   []trace.Turn
	calls   int
	ended   bool
	held    chan struct{} // closed when the last turn's answers may go; nil after that
	idle    time.Time     // since when the agent has been waiting for nothing
}

func newTools(plan *lang.Plan, end context.CancelCauseFunc) *tools {
	return &tools{plan: plan, end: end, session: dispatch.New(plan, mock.New(plan)), idle: time.Now()}
}

// call answers one call, from any goroutine.
func (t *tools) call(ctx context.Context, name, rawArgs string) (trace.Call, error) {
	t.used.Store(true)
	call, number, held, err := t.take(ctx, name, rawArgs)
	if err != nil {
		return call, err
	}
	time.AfterFunc(gatherTime, func() { t.release(number) })
	<-held
	return call, nil
}

func (t *tools) take(ctx context.Context, name, rawArgs string) (call trace.Call, number int, held <-chan struct{}, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended {
		return call, 0, nil, errEnded
	}
	if t.held == nil {
		t.held = make(chan struct{})
		t.begin()
	}
	t.calls++
	if t.calls > min(callsPerTurn*t.plan.MaxTurns, loop.MaxCalls) {
		call, err = dispatch.Unrun(name, rawArgs), errTooManyCalls
	} else {
		call, err = t.session.Call(ctx, name, rawArgs)
	}
	call.ID = fmt.Sprint("call_", t.calls)
	turn := &t.turns[len(t.turns)-1]
	turn.Calls = append(turn.Calls, call)
	if err != nil {
		t.ended = true
		t.end(err)
		t.letGo()
	}
	return call, t.calls, t.held, err
}

// release lets a turn's answers go, unless another call has come since this one.
func (t *tools) release(number int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if number == t.calls {
		t.letGo()
	}
}

func (t *tools) letGo() {
	if t.held != nil {
		close(t.held)
		t.held, t.idle = nil, time.Now()
	}
}

// begin adds a turn. Its time is the agent's own, without that for which answers were held.
func (t *tools) begin() *trace.Turn {
	took := trace.ToMillis(time.Since(t.idle))
	turn := trace.Turn{TTFB: took, Latency: took}
	if len(t.turns) == 0 {
		turn.User = t.plan.User
	}
	t.turns = append(t.turns, turn)
	return &t.turns[len(t.turns)-1]
}

// finish takes no more calls, and returns the trace without its Stop.
func (t *tools) finish(reply string) trace.Trace {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.ended { // an agent that was ended at a call had no chance to reply
		t.begin().Text = reply
	}
	t.ended = true
	t.letGo()
	return trace.Trace{Turns: t.turns, State: t.session.State(), TurnsUnknown: true}
}
