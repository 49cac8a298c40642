// Package verdict scores a trace. It reads nothing but the plan and the
// trace, so a recorded trial can be scored again offline.
package verdict

import (
	"cmp"
	"errors"
	"strings"

	"scn/lang"
	"scn/lang/predicate"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Outcome is how a trial came out.
type Outcome string

// The outcomes of a trial.
const (
	Pass  Outcome = "pass"
	Fail  Outcome = "fail"
	Error Outcome = "error" // says nothing about the model
)

// Verdict is the results of a plan's checks, in the order of its CheckNames.
type Verdict []checks.Result

// Judge applies the whole checklist to a trial that came to a stop.
func Judge(plan *lang.Plan, t *trace.Trace) Verdict {
	trial := observe(plan, t)
	results := make(Verdict, 0, len(plan.Standard)+len(plan.Checks))
	for i := range plan.Standard {
		results = append(results, plan.Standard[i].Run(&plan.Spec, trial))
	}
	view := plan.Env.TrialView(trial, plan.Scope)
	for i := range plan.Checks {
		results = append(results, assert(&plan.Checks[i], trial, view))
	}
	return results
}

// Holds evaluates a stop_when or a follow-up's when on the trial so far. One
// that reads what has not happened yet does not hold. It is undecided if it
// needs what an endpoint left out; a script, which takes no time, has no endpoint.
func Holds(plan *lang.Plan, condition *predicate.Predicate, t *trace.Trace) (holds, decided bool) {
	holds, err := condition.Holds(plan.Env.TrialView(observe(plan, t), plan.Scope))
	missing, ok := errors.AsType[*predicate.Missing](err)
	return holds, !ok || missing.ReportedBy != "" || t.Latency() == 0
}

// Outcome is a pass only if every check passed.
func (v Verdict) Outcome() Outcome {
	outcome := Pass
	for _, result := range v {
		switch result.Status {
		case checks.Fail:
			return Fail
		case checks.Blocked:
			outcome = Error
		}
	}
	return outcome
}

// Having names the checks with a status.
func (v Verdict) Having(status checks.Status) (names []string) {
	for _, result := range v {
		if result.Status == status {
			names = append(names, result.Name)
		}
	}
	return names
}

func assert(check *lang.Check, trial *checks.Evidence, view predicate.View) checks.Result {
	holds, err := check.Assert.Holds(view)
	if holds {
		return checks.Result{Name: check.Name, Status: checks.Pass}
	}
	result := checks.Result{Name: check.Name, Status: checks.Fail, Place: check.Place, Assert: check.Assert.Source, Message: check.Message}
	if missing, ok := errors.AsType[*predicate.Missing](err); ok {
		result.Status, result.Detail = trial.Missing(missing.ReportedBy), missing.Reason
		return result
	}
	if !errors.Is(err, predicate.ErrTooCostly) {
		result.Values = check.Assert.Explain(view)
	}
	if err != nil {
		result.Detail = "it cannot hold, because " + err.Error()
	} else {
		result.Detail = cmp.Or(checks.Describe(result.Values), "it is false")
	}
	return result
}

func observe(plan *lang.Plan, t *trace.Trace) *checks.Evidence {
	trial := &checks.Evidence{Trace: t, History: plan.History, Skipped: plan.Skip}
	if plan.Answer != nil {
		trial.Answer, trial.AnswerProblem = readAnswer(plan.Answer, strings.TrimSpace(t.Text()))
	}
	return trial
}

func readAnswer(declared *lang.Answer, text string) (answer jsonv.Value, problem string) {
	answer, err := jsonv.Parse(text)
	switch {
	case text == "":
		return answer, "the last reply has no text"
	case err != nil && strings.HasPrefix(text, "```"):
		return answer, "the reply is in a code fence, not JSON alone"
	case err != nil && !strings.ContainsAny(text[:1], "{["):
		return answer, "the reply is not JSON alone: " + jsonv.String(text).Brief()
	case err != nil:
		return answer, "the reply is not valid JSON: " + err.Error()
	}
	answer, err = declared.Schema.Read(answer, declared.Native)
	if err != nil {
		return answer, "the answer does not fit its schema: " + err.Error()
	}
	return answer, ""
}
