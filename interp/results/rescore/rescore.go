// Package rescore applies today's checks to a recorded run, and changes nothing in the record.
package rescore

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"scn/interp/internal/secret"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/role"
)

// Job is a run that can be scored again.
type Job struct {
	// Manifest is the run's, with today's checklists.
	Manifest *record.Manifest

	run      *record.Run
	plans    []*lang.Plan
	scorer   *scorer
	scrubber *secret.Scrubber
	recorded *summary.Summary
}

// New refuses plans that would have led to other conversations than those recorded.
// The grades of judge count; if that is nobody, each trial keeps the judge that it has.
// scrubber has the secrets that today's checks may quote.
func New(run *record.Run, plans []*lang.Plan, judge role.Player, scrubber *secret.Scrubber) (*Job, error) {
	if err := record.CheckNames(plans); err != nil {
		return nil, err
	}
	onlyScripts := !slices.ContainsFunc(run.Manifest.Targets, func(t record.Target) bool { return !t.Scripted })
	if onlyScripts && judge.Name == "" && run.Manifest.Judge == "" {
		plans = lang.WithoutJudge(plans)
	}
	j := &Job{run: run, plans: plans, scorer: newScorer(run.Manifest, plans), scrubber: scrubber}
	j.scorer.judge = judge
	var err error
	if j.Manifest, err = update(*run.Manifest, j.scorer.today); err != nil {
		return nil, err
	}
	j.Manifest.Judge = cmp.Or(judge.Name, j.Manifest.Judge)
	j.recorded, err = summary.Of(run) // this also refuses a trial that belongs to no plan
	return j, err
}

// JudgeOf returns the judge whose grades count in a run or, if it has none, the one that was asked for them. That may be nobody.
func JudgeOf(run *record.Run) (asked role.Player, err error) {
	for trial, err := range run.Trials() {
		if err != nil {
			return asked, err
		}
		if by := trial.GradedBy(); by.Name != "" {
			return by, nil
		}
		asked = cmp.Or(asked, trial.Judge)
	}
	return asked, nil
}

// MissingGrades counts the grades that today's checks lack, and those of them without which the run cannot be scored.
// A grade is not needed if the judge has already failed to give it, and the trial fails anyway.
func (j *Job) MissingGrades() (missing, needed int, err error) {
	if !slices.ContainsFunc(j.plans, (*lang.Plan).NeedsJudge) {
		return 0, 0, nil
	}
	for draws, err := range j.scorer.slots(j.run) {
		if err != nil {
			return 0, 0, err
		}
		for _, d := range draws.upToFailure() {
			for _, criterion := range d.Ungraded(j.scorer.plan(d.Trial).Criteria()) {
				missing++
				if !d.fails() || d.Grade(criterion).Trouble == "" {
					needed++
				}
			}
		}
	}
	return missing, needed, nil
}

// Run scores each slot again, gives them to each in order, and returns the new summary.
// grade is called for jobs trials at a time, and may be nil.
func (j *Job) Run(grade Grade, jobs int, each func(Settled) error) (*summary.Summary, error) {
	scored, spent := summary.New(j.Manifest), j.recorded.Spent // with the errors that a resumed run replaced
	for settled, err := range j.settled(grade, jobs) {
		if err != nil {
			return nil, err
		}
		scored.Add(settled.Trial)
		for _, grading := range settled.spent {
			spent.AddOthers(grading.after, grading.before)
		}
		if err := each(settled); err != nil {
			return nil, err
		}
	}
	scored.Spent, scored.SecondDraws, scored.Simulated = spent, j.recorded.SecondDraws, j.recorded.Simulated
	for _, plan := range j.plans {
		if _, played := j.scorer.recorded[plan.ID()]; !played {
			scored.Unplayed = append(scored.Unplayed, plan.Title())
		}
	}
	return scored, nil
}

// Scorable yields, scored, the errors of a run that today's scn can tell to be a pass or a
// fail, so that a resumed run does not play them again. plans must be those of the run.
func Scorable(run *record.Run, plans []*lang.Plan) iter.Seq2[*record.Trial, error] {
	return func(yield func(*record.Trial, error) bool) {
		s := newScorer(run.Manifest, plans)
		for trials, err := range run.Draws() {
			if err != nil {
				yield(nil, err)
				return
			}
			if trials[len(trials)-1].Outcome != verdict.Error {
				continue
			}
			draws, err := s.scoreSlot(trials)
			if err != nil {
				yield(nil, err)
				return
			}
			decided := draws.settle().Trial
			decided.Rescored = true
			if decided.Outcome != verdict.Error && !yield(decided, nil) {
				return
			}
		}
	}
}

// update gives a manifest today's checklists. A threshold stays as it was recorded, since a flag may have set it.
func update(manifest record.Manifest, today map[lang.ID]*lang.Plan) (*record.Manifest, error) {
	const mostNamed = 10
	var changes []string
	manifest.Plans = slices.Clone(manifest.Plans)
	for i := range manifest.Plans {
		recorded := &manifest.Plans[i]
		plan := today[recorded.ID()]
		if plan == nil {
			changes = append(changes, recorded.Name()+" is not in the files given")
			continue
		}
		now := record.Describe(plan)
		recorded.Checks, recorded.LeftOut, recorded.Hashes.Checks = now.Checks, now.LeftOut, now.Hashes.Checks
		recorded.Unfair, recorded.AcceptsStop = now.Unfair, now.AcceptsStop
		if changed := recorded.Hashes.Changed(now.Hashes); len(changed) > 0 {
			changes = append(changes, fmt.Sprintf("the %s of %s have changed", strings.Join(changed, " and "), recorded.Name()))
		}
	}
	if len(changes) > mostNamed {
		changes = append(changes[:mostNamed], fmt.Sprintf("and %d more", len(changes)-mostNamed))
	}
	if len(changes) > 0 {
		return nil, fmt.Errorf("the run cannot be scored again, since only checks may differ: %s", strings.Join(changes, "; "))
	}
	return &manifest, nil
}
