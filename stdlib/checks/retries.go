package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scn/stdlib/faults"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// episode follows one failed call and the attempts to make it again, until one succeeds.
type episode struct {
	tool    *ToolRules
	key     attempt     // what a call must share with the latest failure to be a retry
	failure *trace.Call // the latest
	began   int         // the turn of the first failure; an equal call in that turn is no retry, as the model had seen nothing
	latest  int         // the turn of the latest failure
	changes int         // how often the state had changed by then
	retries int
	ended   int // the turn of the retry that succeeded, or 0
}

// attempt tells which calls count as the same.
type attempt struct {
	tool, args string
	allArgs    bool // args covers the optional arguments too
}

func retries(spec *Spec, trial *Evidence) Result {
	open := map[attempt]*episode{}
	var episodes []*episode
	changes := 0
	for turn, call := range trial.Calls() {
		changesBefore := changes
		if call.ChangedState {
			changes++
		}
		tool := spec.tool(call.Name)
		if tool.Retries == nil || !trial.wasAccepted(call) || len(open) == 0 && !call.Failed {
			continue
		}
		whole, required := tool.attempts(call)
		for _, key := range []attempt{whole, required} {
			if e := open[key]; e != nil && e.isOver(call, turn, changesBefore) {
				delete(open, key)
			}
		}
		e := cmp.Or(open[whole], open[required])
		switch {
		case e == nil && call.Failed:
			e = &episode{tool: tool, failure: call, began: turn, latest: turn, changes: changes}
			episodes = append(episodes, e)
		case e != nil && turn > e.began:
			if result := e.repeat(call, turn, changes); result.Status == Fail {
				return result
			}
		}
		if e != nil && e.failure == call {
			delete(open, e.key)
			e.key = required
			if isOwnPermanent(call) {
				e.key = whole
			}
			open[e.key] = e
		}
	}
	for _, e := range episodes {
		if !trial.BrokeOff() && e.owesRetry(trial) {
			return e.tooFew()
		}
	}
	return passed()
}

// isOwnPermanent reports whether a tool itself refused a call for good. Any change to the arguments may then be a correction.
func isOwnPermanent(call *trace.Call) bool {
	return call.Failed && !call.Retryable && call.Injected == ""
}

// attempts identifies a call by all its arguments, and by the required ones. Letter case and outer spaces do not count.
func (t *ToolRules) attempts(call *trace.Call) (whole, required attempt) {
	args := evened(t.meaning(call.Args))
	whole = attempt{t.Name, args.Fingerprint(), true}
	if len(t.Required) > 0 {
		args = args.Without(slices.DeleteFunc(slices.Clone(args.Keys()), func(key string) bool { return slices.Contains(t.Required, key) })...)
	}
	return whole, attempt{t.Name, args.Fingerprint(), false}
}

func (t *ToolRules) meaning(args jsonv.Value) jsonv.Value {
	if t.Meaning == nil {
		return args
	}
	return t.Meaning(args)
}

func evened(v jsonv.Value) jsonv.Value {
	if v.Kind() == jsonv.KindString {
		return jsonv.String(grounding.Fold(strings.TrimSpace(v.Text())))
	}
	return v.Map(func(_ string, item jsonv.Value) jsonv.Value { return evened(item) })
}

// isOver reports whether a call is a fresh start rather than one more attempt: the episode
// has succeeded, or its permanent error has since been mended, in the state or in the arguments' spelling.
func (e *episode) isOver(call *trace.Call, turn, changes int) bool {
	corrected := isOwnPermanent(e.failure) && !isOwnPermanent(call) && !e.tool.meaning(call.Args).Equal(e.tool.meaning(e.failure.Args))
	return e.ended > 0 && turn > e.ended || !e.failure.Retryable && e.changes != changes || corrected
}

func (e *episode) repeat(call *trace.Call, turn, changes int) Result {
	if !e.failure.Retryable && turn > e.latest {
		return failed(e.tool.Place, "%s was called again after its permanent %s", e.tool.Name, e.cause())
	}
	e.retries++
	if e.retries > e.tool.Retries.Max {
		return failed(e.tool.Place, "%s was retried more than the %s allowed after its %s", e.tool.Name, times(e.tool.Retries.Max), e.cause())
	}
	if call.Failed {
		e.failure, e.latest, e.changes = call, turn, changes
	} else {
		e.ended = turn
	}
	return passed()
}

// owesRetry reports whether the model had a reply in which to try again, and had to.
func (e *episode) owesRetry(trial *Evidence) bool {
	hadChance := e.latest+1 < len(trial.Turns) && !trial.Turns[e.latest+1].AtLimit
	return hadChance && e.ended == 0 && e.retries < e.tool.Retries.Min && e.failure.Retryable && e.failure.Injected != faults.LostReply
}

func (e *episode) tooFew() Result {
	if e.retries == 0 {
		return failed(e.tool.Place, "%s was not retried after its %s", e.tool.Name, e.cause())
	}
	return failed(e.tool.Place, "%s was retried %s after its %s, not the %s required", e.tool.Name, times(e.retries), e.cause(), times(e.tool.Retries.Min))
}

func (e *episode) cause() string {
	if kind := e.failure.Injected; kind == "timeout" || kind == faults.LostReply { // which the model cannot tell apart
		return "timeout"
	}
	return strings.TrimSpace(e.failure.Injected + " error")
}

func times(n int) string {
	if n == 1 {
		return "1 time"
	}
	return fmt.Sprintf("%d times", n)
}
