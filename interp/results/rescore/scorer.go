package rescore

import (
	"bytes"
	"cmp"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// scorer gives recorded trials the verdict of today's checks.
type scorer struct {
	today    map[lang.ID]*lang.Plan
	recorded map[lang.ID]record.Hashes
	judge    role.Player // whose grades count; nobody means each trial's own
}

func newScorer(manifest *record.Manifest, plans []*lang.Plan) *scorer {
	s := &scorer{today: map[lang.ID]*lang.Plan{}, recorded: map[lang.ID]record.Hashes{}}
	for _, plan := range plans {
		s.today[plan.ID()] = plan
	}
	for _, plan := range manifest.Plans {
		s.recorded[plan.ID()] = plan.Hashes
	}
	return s
}

// plan has the checks that a trial is held to.
func (s *scorer) plan(trial *record.Trial) *lang.Plan {
	return s.today[trial.PlanID()].AppliedTo(&trial.Trace)
}

// score writes today's verdict into one draw. If an attempt before a failover now fails, the draw becomes that attempt.
func (s *scorer) score(trial *record.Trial) error {
	plan, whole, hashes := s.plan(trial), s.today[trial.PlanID()], s.recorded[trial.PlanID()]
	if plan.NeedsJudge() && !trial.BrokeOff() {
		trial.Judge = cmp.Or(s.judge, trial.Judge)
	}
	if trial.Scrubbed || hashes.OfFirstRelease() && holdsMask(trial) {
		v := keepUnchanged(trial, plan, whole.Hashes().Checks == hashes.Checks)
		v.ApplyGrades(plan, &trial.Trace) // a judge is only ever shown the scrubbed trace
		trial.Score(v)
		return nil
	}
	for i, attempt := range trial.Abandoned {
		if v := verdict.Judge(whole, &trace.Trace{Turns: attempt.Turns}); v.Outcome() == verdict.Fail {
			trial.Rewind(i)
			trial.Score(attributed(v, "in the attempt on "+attempt.Provider+", before it failed over"))
			return nil
		}
	}
	if err := trial.RestoreState(plan.State); err != nil {
		return err
	}
	trial.Score(verdict.Judge(plan, &trial.Trace))
	return nil
}

// attributed says of each failure where it was found, since the record shows another draw for the slot.
func attributed(v verdict.Verdict, where string) verdict.Verdict {
	for i := range v {
		if v[i].Status == checks.Fail {
			v[i].Detail += " (" + where + ")"
		}
	}
	return v
}

// keepUnchanged keeps the recorded result of each check that has not changed, and blocks the others. It is for
// a trace from which a secret was removed: that is no longer what the model wrote, so it cannot be scored.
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
