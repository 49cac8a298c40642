package summary

import (
	"slices"

	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/stdlib/role"
)

// homes says where a trial counts that several runs have, since one reused it from another. The rest cede it.
type homes map[record.Origin]home

// home is the run in which a trial counts, and how the trial came out there.
type home struct {
	run     *record.Run
	judge   role.Player
	outcome verdict.Outcome
}

// findHomes gives a trial to others if one of them has it, and otherwise to the latest of runs, unless an earlier one outranks that.
func findHomes(runs, others []*record.Run) (homes, error) {
	others = slices.DeleteFunc(slices.Clone(others), func(other *record.Run) bool { // a run may be set against its own copy
		return slices.ContainsFunc(runs, func(run *record.Run) bool { return run.Manifest.ID == other.Manifest.ID })
	})
	all, found := slices.Concat(record.ByStart(runs), others), homes{}
	if len(all) < 2 || !slices.ContainsFunc(all, func(run *record.Run) bool { return run.Manifest.Reused > 0 }) {
		return nil, nil
	}
	for i, run := range all {
		for t, err := range run.Trials() {
			if err != nil {
				return nil, err
			}
			origin, here := t.OriginIn(run.Manifest), home{run, t.Judge, t.Outcome}
			if isOther := i >= len(runs); isOther || !found[origin].outranks(here) {
				found[origin] = here
			}
		}
	}
	return found, nil
}

// outranks reports whether the same judge has since failed the trial in h, or given it the verdict that it lacks in a later run.
func (h home) outranks(later home) bool {
	order := []verdict.Outcome{verdict.Error, verdict.Pass, verdict.Fail}
	return h.judge == later.judge && slices.Index(order, h.outcome) > slices.Index(order, later.outcome)
}
