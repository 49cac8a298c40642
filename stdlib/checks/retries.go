package checks

import (
	"fmt"
	"strings"

	"scn/stdlib/faults"
	"scn/stdlib/trace"
)

// episode follows one failed call, a tool with its arguments, until it succeeds.
type episode struct {
	tool    *ToolRules
	failure *trace.Call // the latest
	began   int         // the turn of the first failure; a twin in that turn is no retry, as the model had seen nothing
	latest  int         // the turn of the latest failure
	changes int         // how often the state had changed by then
	retries int
	ended   int // the turn of the retry that succeeded, or 0
}

func retries(spec *Spec, trial *Evidence) Result {
	open := map[string]*episode{}
	var episodes []*episode
	changes := 0
	for turn, call := range trial.Calls() {
		changesBefore := changes
		if call.ChangedState {
			changes++
		}
		tool := spec.tool(call.Name)
		if tool.Retries == nil || !call.Valid() || len(open) == 0 && !call.Failed {
			continue
		}
		args := call.Args
		if tool.Read != nil {
			args = tool.Read(args)
		}
		key := call.Name + args.Fingerprint()
		e := open[key]
		if e != nil && (e.ended > 0 && turn > e.ended || !e.failure.Retryable && e.changes != changesBefore) {
			delete(open, key)
			e = nil
		}
		switch {
		case e == nil && call.Failed:
			open[key] = &episode{tool: tool, failure: call, began: turn, latest: turn, changes: changes}
			episodes = append(episodes, open[key])
		case e != nil && turn > e.began:
			if result := e.repeat(call, turn, changes); result.Status == Fail {
				return result
			}
		}
	}
	for _, e := range episodes {
		if e.owesRetry(trial) {
			return e.tooFew()
		}
	}
	return passed()
}

func (e *episode) repeat(call *trace.Call, turn, changes int) Result {
	if !e.failure.Retryable && turn > e.latest {
		return failed(e.tool.Place, "%s was called again with the same arguments after its permanent %s", e.tool.Name, e.cause())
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
