package rescore

import (
	"bytes"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

type caseKey struct{ scenario, name string }

// scorer gives recorded trials the verdict of today's checks.
type scorer struct {
	today    map[caseKey]*lang.Plan
	recorded map[caseKey]record.Hashes
	// replaced has, by slot, the first failure that today's checks find in a trial which --resume went on to replace.
	replaced map[int]verdict.Verdict
}

func newScorer(manifest *record.Manifest, plans []*lang.Plan) *scorer {
	s := &scorer{today: map[caseKey]*lang.Plan{}, recorded: map[caseKey]record.Hashes{}, replaced: map[int]verdict.Verdict{}}
	for _, plan := range plans {
		s.today[caseKey{plan.Name, plan.Case}] = plan
	}
	for _, plan := range manifest.Plans {
		s.recorded[caseKey{plan.Scenario, plan.Case}] = plan.Hashes
	}
	return s
}

// findReplacedFailures reads the whole history of a run.
func (s *scorer) findReplacedFailures(run *record.Run) error {
	current := map[int]verdict.Verdict{} // the failures among the errors that nothing has replaced so far
	for trial, err := range run.History() {
		if err != nil {
			return err
		}
		if failure := current[trial.Slot]; failure != nil && !trial.Rescored && s.replaced[trial.Slot] == nil {
			s.replaced[trial.Slot] = attributed(failure, "in an attempt that --resume replaced")
		}
		if trial.Outcome == verdict.Error {
			if v := s.judge(trial); v.Outcome() == verdict.Fail {
				current[trial.Slot] = v
			}
		}
	}
	return nil
}

// score writes today's verdict into a trial. A failure in an earlier draw for its slot stands.
func (s *scorer) score(trial *record.Trial) {
	if failure := s.replaced[trial.Slot]; failure != nil {
		trial.Score(failure)
		return
	}
	trial.Score(s.judge(trial))
}

func (s *scorer) judge(trial *record.Trial) verdict.Verdict {
	key := caseKey{trial.Scenario, trial.Case}
	plan, hashes := s.today[key], s.recorded[key]
	if trial.Scrubbed || hashes.OfFirstRelease() && holdsMask(trial) {
		return keepUnchanged(trial, plan, plan.Hashes().Checks == hashes.Checks)
	}
	for _, attempt := range trial.Abandoned {
		if v := verdict.Judge(plan, &trace.Trace{Turns: attempt.Turns}); v.Outcome() == verdict.Fail {
			return attributed(v, "in the attempt on "+attempt.Provider+", before it failed over")
		}
	}
	return verdict.Judge(plan, &trial.Trace)
}

// attributed says of each failure that it is not in the trial's own trace, and where it is.
func attributed(v verdict.Verdict, where string) verdict.Verdict {
	for i := range v {
		if v[i].Status == checks.Fail {
			v[i].Detail += " (" + where + ")"
		}
	}
	return v
}

// keepUnchanged is for a trace from which a secret was removed, and which is therefore not what the model wrote.
func keepUnchanged(trial *record.Trial, plan *lang.Plan, noneChanged bool) (v verdict.Verdict) {
	hashes := plan.CheckHashes()
	for i, name := range plan.CheckNames() {
		result := checks.Result{Name: name, Status: checks.Blocked, Detail: "it has changed, and a secret was removed from the recorded trial, so it needs a new run"}
		for _, recorded := range trial.Checks {
			if recorded.Name == name && (noneChanged || recorded.Hash == hashes[i]) {
				result = recorded
			}
		}
		v = append(v, result)
	}
	return v
}

// holdsMask finds the scrubbed trials of the first release, which did not mark them.
func holdsMask(trial *record.Trial) bool {
	conversations := record.Trial{Trace: trial.Trace}
	for _, attempt := range trial.Abandoned {
		conversations.Turns = slices.Concat(conversations.Turns, attempt.Turns)
	}
	whole, _ := conversations.Line() // it was read from such a line
	return bytes.Contains(whole, []byte(secret.Mask))
}
