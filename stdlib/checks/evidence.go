package checks

import (
	"slices"

	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Evidence is what the checks read of a trial. It is not for concurrent use.
type Evidence struct {
	*trace.Trace
	System  string
	History []trace.Turn
	// Instructions are the simulated user's, which the model never saw.
	Instructions string
	// Answer is the final reply's JSON, unless AnswerProblem says why there is none.
	Answer        jsonv.Value
	AnswerProblem string
	// ReferenceState gives the state that the script named by same_state_as reaches.
	ReferenceState func() (jsonv.Value, error)
	// Skipped names the standard checks that the scenario switches off. See Missing.
	Skipped []string

	sources *grounding.Sources
}

// Sources returns what can ground a value in the trial.
func (e *Evidence) Sources() *grounding.Sources {
	if e.sources == nil {
		e.sources = grounding.Collect(e.System, e.History, e.Instructions, e.Trace)
	}
	return e.sources
}

// Missing gives the status of a check that lacks something, such as a valid answer, whose absence another check reports.
// That is Blocked, or Fail if the other check is skipped, since nothing else would then fail the trial.
func (e *Evidence) Missing(reportedBy string) Status {
	if slices.Contains(e.Skipped, reportedBy) {
		return Fail
	}
	return Blocked
}

// wasAccepted reports whether a call's tool was offered and its arguments were valid.
// In a trial that broke off, that includes the call which its backend could not answer.
func (e *Evidence) wasAccepted(call *trace.Call) bool {
	return call.Valid() || call.Rejected == trace.NotRun && e.BrokeOff()
}
