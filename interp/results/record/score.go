package record

import (
	"fmt"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// Trouble is what made a trial break off.
type Trouble struct {
	Error string             `json:"error"`
	Kind  provider.ErrorKind `json:"error_kind"`
}

// Score writes a verdict into the trial. A trial that broke off must have its Trouble or its Error set.
// It is a failure if the verdict is one, and is otherwise an error for that cause.
func (t *Trial) Score(v verdict.Verdict) {
	if t.BrokeOff() && t.Error != nil {
		t.Trouble = &Trouble{*t.Error, t.ErrorKind}
	}
	t.Checks, t.Outcome, t.Error, t.ErrorKind = v, v.Outcome(), nil, ""
	switch {
	case t.Outcome == verdict.Fail:
	case t.Trouble != nil:
		t.Outcome, t.Error, t.ErrorKind = verdict.Error, &t.Trouble.Error, t.Trouble.Kind
		t.Checks, t.Trouble = nil, nil
	case t.Unread != "" && !slices.ContainsFunc(v, func(result checks.Result) bool { return result.Ungraded }):
		t.Outcome, t.Error, t.ErrorKind = verdict.Error, new(t.Unread), provider.KindBlocked // it is not played again, since the model may have broken the read_back
	case t.Outcome == verdict.Error || t.Stop == trace.StopUserLimit:
		trouble := whyUndecided(v, t.Stop)
		t.Outcome, t.Error, t.ErrorKind = verdict.Error, &trouble.Error, trouble.Kind
	}
}

// whyUndecided explains a trial that came to a stop with neither a pass nor a failure.
// The simulated user is blamed last, since its trials are played again, and any blocked check may be hiding a failure.
func whyUndecided(v verdict.Verdict, stop trace.Stop) Trouble {
	blocked := func(i int, kind provider.ErrorKind) Trouble {
		return Trouble{fmt.Sprintf("the check %s is blocked: %s", v[i].Name, v[i].Detail), kind}
	}
	if i := slices.IndexFunc(v, func(result checks.Result) bool { return result.Ungraded }); i >= 0 {
		return blocked(i, provider.KindJudge)
	}
	if i := slices.IndexFunc(v, func(result checks.Result) bool {
		return result.Status == checks.Blocked && (result.Name != checks.Finished || stop != trace.StopUserLimit)
	}); i >= 0 {
		return blocked(i, provider.KindBlocked)
	}
	return Trouble{"the simulated user was still talking at max_turns; raise that, or say in its instructions when to stop", provider.KindUserModel}
}

// Rewind makes the trial what it was when one of its Abandoned attempts broke off, ready to be scored.
func (t *Trial) Rewind(attempt int) {
	last, spent := t.Abandoned[attempt], trace.NoExpense()
	for _, a := range t.Abandoned[:attempt+1] {
		if len(a.Turns) > 0 {
			spent.Add(trace.Expense{Cost: a.Cost})
		}
	}
	t.Provider, t.Protocol, t.Abandoned = last.Provider, last.Protocol, t.Abandoned[:attempt]
	t.Trace, t.StatePatch, t.Notes = trace.Trace{Turns: last.Turns}, nil, nil
	t.Trouble, t.Error = &Trouble{last.Error, last.ErrorKind}, nil
	t.TotalUsage, t.Cost, t.ServedModel = t.Usage(), spent.Cost, t.LastServed()
}

// ScrubExplanations removes secrets from the words that explain the verdict. They quote what a check read, such as a variable.
func (t *Trial) ScrubExplanations(scrubber *secret.Scrubber) {
	scrub := func(texts ...*string) {
		for _, text := range texts {
			*text = scrubber.Content(*text)
		}
	}
	for i := range t.Checks {
		check := &t.Checks[i]
		scrub(&check.Detail, &check.Assert, &check.Message, &check.Criterion)
		for j := range check.Values {
			scrub(&check.Values[j].Expr, &check.Values[j].Value)
		}
	}
	for i := range t.Notes {
		scrub(&t.Notes[i])
	}
	for i := range t.Grades {
		scrub(&t.Grades[i].Criterion)
	}
	if t.Error != nil {
		scrub(t.Error)
	}
	if t.Trouble != nil {
		scrub(&t.Trouble.Error)
	}
}
