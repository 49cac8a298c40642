package reuse

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"scn/interp/results/record"
	"scn/interp/results/rescore"
	"scn/interp/verdict"
	"scn/stdlib/role"
)

// rankedCopy is one run's copy of a trial. Through earlier reuse, several runs may have one.
type rankedCopy struct {
	run  *record.Run
	rank int
}

// bestCopies picks the copy of each trial to take. It prefers the one with the most grades
// by judge, so that none is asked for twice, then one that failed, then one that stands, and then the last.
func bestCopies(runs []*record.Run, judge role.Player) (map[record.Origin]rankedCopy, error) {
	best := map[record.Origin]rankedCopy{}
	for _, run := range runs {
		for trial, err := range run.Trials() {
			if err != nil {
				return nil, err
			}
			found := rankedCopy{run: run}
			for _, grade := range trial.Grades {
				if grade.Judge == judge && grade.Ruling != "" {
					found.rank += 4
				}
			}
			if trial.Outcome == verdict.Fail {
				found.rank += 2
			}
			if trial.Stands() {
				found.rank++
			}
			if origin := trial.OriginIn(run.Manifest); found.rank >= best[origin].rank {
				best[origin] = found
			}
		}
	}
	return best, nil
}

// taking is a trial that belongs in a row of the taker.
type taking struct {
	*record.Trial
	row
	from    *record.Run
	stopped bool // its row stopped by its results
}

// takings yields, in the order of their launch, all the trials that would not be played again: passes, failures,
// and errors that may hide one. To leave out any would be a second chance.
// Without scoreAll, a trial is scored by today's checks only where they decide whether it is taken.
func (j *Job) takings(scoreAll bool) iter.Seq2[taking, error] {
	return func(yield func(taking, error) bool) {
		j.Left = map[Why]int{}
		for _, run := range j.runs {
			recorded := run.Manifest.PlansByID()
			for draws, err := range run.Draws() {
				var t taking
				if err == nil && j.best[draws[0].OriginIn(run.Manifest)].run == run {
					t, err = j.consider(run, recorded[draws[0].PlanID()], draws, scoreAll)
				}
				if err != nil {
					yield(t, err)
					return
				}
				if t.Trial != nil && !yield(t, nil) {
					return
				}
			}
		}
	}
}

// consider gives a taking with no Trial for a slot that is not taken.
func (j *Job) consider(run *record.Run, was *record.Plan, draws []*record.Trial, score bool) (t taking, err error) {
	trial := draws[len(draws)-1]
	if was == nil {
		return t, fmt.Errorf("%s is damaged: it has a trial of %s, which it did not plan", run.Dir, trial.Name())
	}
	r, found, why := j.rowFor(was, trial)
	if found && why == "" && !j.hasSourcesOf(run) {
		why = secondDraws
	}
	if why != "" && trial.Stands() {
		j.Left[why]++
	}
	if !found || why != "" {
		return t, nil
	}
	// Today's checks may turn an error into a failure, or a failure that was cut short back into an error.
	if score || !trial.Stands() || trial.CutShort() {
		providers := j.Providers(r.plan, r.target)
		draws = slices.DeleteFunc(draws, func(draw *record.Trial) bool { return providers[draw.Identity] == "" }) // played before the setup was mended
		if trial, err = rescore.Settle(draws, j.Plans[r.plan], was.Hashes, j.Judge); err != nil || !trial.Stands() {
			return t, err
		}
	}
	stopped := run.Manifest.UntilDecided || slices.ContainsFunc(was.Targets, func(target int) bool { return was.Rows[target].Stopped })
	return taking{trial, r, run, stopped}, nil
}

// hasSourcesOf reports whether every run is reused from which --failed selected this one's rows.
func (j *Job) hasSourcesOf(run *record.Run) bool {
	return !slices.ContainsFunc(run.Manifest.SelectedFrom, func(id string) bool {
		return !slices.ContainsFunc(j.runs, func(other *record.Run) bool { return other.Manifest.ID == id })
	})
}

// rowFor finds the taker's row of a trial's name, and says why the trial does not belong there, if it does not. Where variables
// are an axis, that is the row whose model would see the same, and if there are several, the one with the same values.
func (j *Job) rowFor(was *record.Plan, trial *record.Trial) (best row, found bool, why Why) {
	for _, p := range j.plans[was.ID().Unvaried()] {
		for _, target := range j.Manifest.Plans[p].Targets {
			if t := j.Manifest.Targets[target]; t.Model != trial.Model || t.Stream != trial.Stream {
				continue
			}
			misfit := j.misfit(row{p, target}, was, trial)
			if !found || why != "" && misfit == "" || misfit == "" && j.Plans[p].Varied == was.Varied {
				best, found, why = row{p, target}, true, misfit
			}
		}
	}
	return best, found, why
}

// misfit says why a trial does not belong in a row. It is empty if it does.
func (j *Job) misfit(r row, was *record.Plan, trial *record.Trial) Why {
	seen, providers := was.Hashes, j.Providers(r.plan, r.target)
	seen.Checks = j.Manifest.Plans[r.plan].Hashes.Checks
	switch changed := seen.Changed(j.Manifest.Plans[r.plan].Hashes); {
	case len(changed) > 0:
		return Why("the " + changed[0] + " changed")
	case len(providers) == 0:
		return unwatched
	case trial.Identity == "":
		return tooOld
	case providers[trial.Identity] == "":
		return otherModel
	case cmp.Or(trial.SimulatedBy(), j.UserModel) != j.UserModel:
		return otherUser
	}
	return ""
}
