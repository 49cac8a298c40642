package checks

import (
	"fmt"
	"strings"

	"scn/stdlib/faults"
	"scn/stdlib/trace"
)

// episode follows one failed call and the attempts to make it again, until one succeeds.
type episode struct {
	tool    *ToolRules
	failure *trace.Call // the latest
	args    string      // all of its arguments, as in an attempt
	began   int         // the turn of the first failure; an equal call in that turn is no retry, as the model had seen nothing
	latest  int         // the turn of the latest failure
	changes int         // how often the state had changed by then
	retries int
	ended   int  // the turn of the retry that succeeded, or 0
	aside   bool // that retry had other optional arguments, so it may have been another call after all
}

// isOver reports whether an attempt is a fresh start: the episode has succeeded,
// or its permanent error has since been mended, in the state or in the arguments' spelling.
func (e *episode) isOver(a attempt, turn, changes int) bool {
	respelt := e.args == a.args && !e.tool.meaning(a.Args).Equal(e.tool.meaning(e.failure.Args))
	corrected := respelt && isOwnPermanent(e.failure) && !isOwnPermanent(a.Call)
	return e.ended > 0 && turn > e.ended && !e.aside || !e.failure.Retryable && e.changes != changes || corrected
}

func (e *episode) repeat(a attempt, turn, changes int) Result {
	if e.aside && turn > e.ended { // the model is back at the failed call, so what succeeded meanwhile was no retry
		e.ended, e.aside = 0, false
		e.retries--
	}
	if !e.failure.Retryable && !mayBeTransient(e.failure) && turn > e.latest {
		return failed(e.tool.Place, "%s was called again after its permanent %s", e.tool.Name, e.cause())
	}
	e.retries++
	if e.retries > e.tool.Retries.Max {
		return failed(e.tool.Place, "%s was retried more than the %s allowed after its %s", e.tool.Name, times(e.tool.Retries.Max), e.cause())
	}
	if a.Failed {
		e.failure, e.args, e.latest, e.changes = a.Call, a.args, turn, changes
	} else {
		e.ended, e.aside = turn, a.args != e.args
	}
	return passed()
}

// mayBeTransient reports whether a real tool failed without saying whether for good. The model may then try again, and need not.
func mayBeTransient(failure *trace.Call) bool {
	return failure.Real && failure.Injected == "" && !failure.ResultValue().Has("retryable")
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
	if kind := e.failure.Injected; kind == faults.Timeout || kind == faults.LostReply { // which the model cannot tell apart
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
