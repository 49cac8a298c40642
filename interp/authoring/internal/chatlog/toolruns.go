package chatlog

import (
	"fmt"
	"slices"

	"scn/interp/authoring/internal/telemetry"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// toolRun is a tool's span, with its keys masked.
type toolRun struct {
	telemetry.ToolRun
	args, result string        // as fingerprints; empty if they were not recorded
	inDoubt      bool          // its trace has a request with no messages, which may have asked for it
	takenBy      *Conversation // the last that has a call for it
}

// tracedCall is a call in a conversation that came as telemetry.
type tracedCall struct {
	*trace.Call
	in           *Conversation
	args, result string
	answered     bool       // the messages have its result
	flagged      bool       // and say that it is an error
	current      bool       // it follows the user's last message, so it ran in a trace that the log has
	candidates   []*toolRun // those of its tool, in the traces where it may have run
	run          *toolRun
}

// applyToolRuns gives calls the results and failures that only their tools' spans hold.
// It also uses those spans to find calls that the messages lack.
func (l *log) applyToolRuns(conversations []*Conversation, line int, keys masker) error {
	var runs []*toolRun
	for _, run := range l.toolRuns {
		run.Result = keys.maskValue(run.Result)
		runs = append(runs, &toolRun{ToolRun: run, args: fingerprint(keys.maskValue(run.Args)), result: fingerprint(run.Result), inDoubt: l.silent[run.Trace] != ""})
	}
	calls := tracedCalls(conversations, runs)
	pairRuns(calls)

	inConversation, called := map[string]*Conversation{}, map[[2]string]bool{}
	for _, c := range conversations {
		for _, id := range c.traces {
			if inConversation[id] != c && l.silent[id] != "" {
				c.notef("No messages are recorded in %s, so its reply may be missing.", l.silent[id])
			}
			inConversation[id] = c
		}
	}
	for _, call := range calls {
		for _, id := range call.in.traces {
			called[[2]string{id, call.Name}], called[[2]string{id, ""}] = true, true
		}
	}
	for _, run := range runs {
		switch c, name := inConversation[run.Trace], jsonv.Abridge(run.Name); {
		case c == nil || run.takenBy != nil:
		case !called[[2]string{run.Trace, ""}]:
			return fmt.Errorf("%s: its trace ran the tool %q, and its messages show no call; export the spans of the model's requests, or remove the tool's", c.Place, name)
		case line == 0 && run.inDoubt:
			return fmt.Errorf("%s ran the tool %q for a call that no message shows, and %s records no messages; %s", run.Span, name, l.silent[run.Trace], telemetry.CaptureHint)
		case line == 0 && run.ID != "" && called[[2]string{run.Trace, run.Name}]:
			return fmt.Errorf("%s ran the tool %q for a call that no message shows; export the spans of all the model's requests, or remove the tool's", run.Span, name)
		default:
			c.notef("The tool %s ran in %s, and no message has that call. It is left out.", name, run.Span)
		}
	}
	return nil
}

func fingerprint(v jsonv.Value) string {
	if v.IsNull() {
		return ""
	}
	return jsonv.String(v.Plain()).Decoded().Fingerprint()
}

func tracedCalls(conversations []*Conversation, runs []*toolRun) (calls []*tracedCall) {
	byName := map[string][]*toolRun{}
	for _, run := range runs {
		byName[run.Name] = append(byName[run.Name], run)
	}
	for _, c := range conversations {
		if len(c.traces) == 0 {
			continue
		}
		first := len(calls)
		for _, turn := range c.Turns {
			for _, earlier := range calls[first:] {
				earlier.current = earlier.current && turn.User == ""
			}
			for i := range turn.Calls {
				call := &tracedCall{Call: &turn.Calls[i], in: c, answered: hasResult(turn.Calls[i]), flagged: turn.Calls[i].Failed, current: true}
				call.args, call.result = fingerprint(jsonv.String(call.RawArgs)), fingerprint(jsonv.String(call.Result))
				for _, run := range byName[call.Name] {
					if run.Trace == c.traces[0] || call.answered && slices.Contains(c.traces, run.Trace) {
						call.candidates = append(call.candidates, run)
					}
				}
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// pairRuns gives each call a span of its own, by the surest evidence first, and in order where several fit.
func pairRuns(calls []*tracedCall) {
	pair := func(fits func(*tracedCall, *toolRun) bool, trusted func(*tracedCall) bool) {
		for _, call := range calls {
			for _, run := range call.candidates {
				// Conversations that part ways share their earlier calls.
				free := run.takenBy == nil || run.takenBy != call.in && call.hasID(run)
				if call.run == nil && free && fits(call, run) {
					if call.run, run.takenBy = run, call.in; trusted(call) {
						call.take(run)
					}
				}
			}
		}
	}
	always := func(*tracedCall) bool { return true }
	pair(func(c *tracedCall, r *toolRun) bool { return c.hasID(r) && c.args == r.args }, always)
	pair((*tracedCall).hasID, always)
	pair(func(c *tracedCall, r *toolRun) bool { return c.answered && c.mayBe(r) && c.result == r.result }, always)
	pair(func(c *tracedCall, r *toolRun) bool {
		return c.mayBe(r) && c.args == r.args && (!r.inDoubt || c.current)
	}, func(c *tracedCall) bool { return c.current })
	// A framework may respell the id or the arguments. A loose match explains why a span exists, but its result is not taken.
	pair(func(c *tracedCall, r *toolRun) bool {
		if r.inDoubt {
			return c.mayBe(r) && c.current
		}
		return c.ID == "" || r.ID == "" || r.args == "" || r.args == c.args
	}, func(*tracedCall) bool { return false })

	for _, call := range slices.Backward(calls) { // a call that was tried again has the outcome of its last span
		for _, run := range call.candidates {
			if run.takenBy == nil && call.hasID(run) && call.run != nil && (run.args == "" || run.args == call.args || run.args == call.run.args) {
				run.takenBy = call.in
				call.take(run)
			}
		}
	}
}

func (c *tracedCall) hasID(run *toolRun) bool { return c.ID != "" && c.ID == run.ID }

// mayBe reports whether nothing that a span records sets it apart from a call.
func (c *tracedCall) mayBe(run *toolRun) bool {
	return (c.ID == "" || run.ID == "") && (run.args == "" || run.args == c.args)
}

// take keeps a result that the messages have, since that is what the model saw. They may have no flag for an error.
func (c *tracedCall) take(run *toolRun) {
	switch {
	case c.answered:
		c.Failed = run.Failed || c.flagged
	case !run.Result.IsNull():
		c.Result, c.Failed, c.Rejected = run.Result.Plain(), run.Failed, ""
	}
}
