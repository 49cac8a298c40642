// Package rescore applies today's checks to a recorded run, and changes nothing in the record.
package rescore

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"scn/interp/internal/secret"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/verdict"
	"scn/lang"
)

// Run scores each trial of the run again, shows it to each, and returns the new summary.
// It refuses plans that would have led to other conversations than those recorded.
func Run(run *record.Run, plans []*lang.Plan, each func(*record.Trial) error) (*summary.Summary, error) {
	if err := record.Distinct(plans); err != nil {
		return nil, err
	}
	s := newScorer(run.Manifest, plans)
	manifest, err := update(*run.Manifest, s.today)
	if err != nil {
		return nil, err
	}
	recorded, err := summary.Of(run) // this also refuses a trial that belongs to no plan
	if err == nil && recorded.SecondDraws.Trials > 0 {
		err = s.findReplacedFailures(run)
	}
	if err != nil {
		return nil, err
	}

	scored := summary.New(manifest)
	for trial, err := range run.Trials() {
		if err != nil {
			return nil, err
		}
		counted := s.score(trial)
		scored.Add(counted)
		if err := each(counted); err != nil {
			return nil, err
		}
	}
	scored.Spent, scored.SecondDraws = recorded.Spent, recorded.SecondDraws // with the errors that a resumed run replaced
	for _, plan := range plans {
		if _, played := s.recorded[caseKey{plan.Name, plan.Case}]; !played {
			scored.Unplayed = append(scored.Unplayed, plan.Title())
		}
	}
	return scored, nil
}

// Decided yields, scored, the errors of a run that today's scn can tell to be a pass or a
// fail, so that a resumed run does not play them again. plans must be those of the run.
func Decided(run *record.Run, plans []*lang.Plan) iter.Seq2[*record.Trial, error] {
	return func(yield func(*record.Trial, error) bool) {
		s := newScorer(run.Manifest, plans)
		if err := s.findReplacedFailures(run); err != nil {
			yield(nil, err)
			return
		}
		for trial, err := range run.Trials() {
			if err != nil {
				yield(nil, err)
				return
			}
			if trial.Outcome != verdict.Error {
				continue
			}
			decided := s.score(trial)
			decided.Rescored = true
			if decided.Outcome != verdict.Error && !yield(decided, nil) {
				return
			}
		}
	}
}

// MaskedVars names the variables of a run from whose values a secret was removed.
// Checks that were compiled with what is left would look for something else.
func MaskedVars(manifest *record.Manifest) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(manifest.Vars)), func(name string) bool {
		return !strings.Contains(manifest.Vars[name], secret.Mask)
	})
}

// update gives a manifest today's checklists. A threshold stays as it was recorded, since a flag may have set it.
func update(manifest record.Manifest, today map[caseKey]*lang.Plan) (*record.Manifest, error) {
	const mostNamed = 10
	var changes []string
	manifest.Plans = slices.Clone(manifest.Plans)
	for i := range manifest.Plans {
		recorded := &manifest.Plans[i]
		plan := today[caseKey{recorded.Scenario, recorded.Case}]
		if plan == nil {
			changes = append(changes, recorded.Name()+" is not in the files given")
			continue
		}
		now := record.Describe(plan)
		recorded.Checks, recorded.Hashes.Checks = now.Checks, now.Hashes.Checks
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
