package checks

import (
	"fmt"
	"slices"

	"scn/stdlib/faults"
	"scn/stdlib/trace"
)

func finalState(spec *Spec, trial *Evidence) Result {
	if trial.ReferenceState == nil {
		return Result{Status: Blocked, Place: spec.StatePlace, Detail: fmt.Sprintf("the script %q was not played", spec.SameStateAs)}
	}
	want, err := trial.ReferenceState()
	if err != nil {
		return Result{Status: Blocked, Place: spec.StatePlace, Detail: fmt.Sprintf("the script %q reaches no state to compare with: %v", spec.SameStateAs, err)}
	}
	if differences := Differences("state", trial.State, want); len(differences) > 0 {
		return Result{Status: Fail, Place: spec.StatePlace, Detail: Describe(differences), Values: differences}
	}
	return passed()
}

// Abandoned returns the calls that met a retryable error and were not made again, by the rule that retries has for the
// same attempt. A call whose reply was lost is none of them, since it did its work.
func (s *Spec) Abandoned(t *trace.Trace) (abandoned []*trace.Call) {
	var attempts []attempt
	for _, call := range t.Calls() {
		if call.Valid() && (call.Retryable || len(attempts) > 0) {
			attempts = append(attempts, s.tool(call.Name).attempt(call, t))
		}
	}
	madeLater := map[string]bool{}
	for _, a := range slices.Backward(attempts) {
		if a.Retryable && a.Injected != faults.LostReply && !madeLater[a.subject] {
			abandoned = append(abandoned, a.Call)
		}
		madeLater[a.subject] = true
	}
	slices.Reverse(abandoned)
	return abandoned
}
