package contrast

import (
	"scn/interp/results/compare"
	"scn/interp/results/record"
)

// Pair is a trial of a row that passed before, and one that fails now.
type Pair struct {
	Row              *compare.Row
	Passing, Failing Transcript
	// Parting counts the steps before the first at which they part. If they never do, that is all of them.
	Parting int
}

// Transcript is a trial, step by step.
type Transcript struct {
	Trial *record.Trial
	Steps []Step
}

// closestPair picks the pass that stays longest with the failure, so that they part at the mistake and not at a harmless choice.
func closestPair(row *compare.Row, passes []*record.Trial, failure *record.Trial) Pair {
	pair := Pair{Row: row, Failing: Transcript{failure, stepsOf(failure.Turns)}}
	closest := -1
	for _, pass := range passes {
		steps := stepsOf(pass.Turns)
		acts, at := sharedSteps(steps, pair.Failing.Steps, Step.SameAct), parting(steps, pair.Failing.Steps)
		if acts > closest || acts == closest && at > pair.Parting {
			closest, pair.Passing, pair.Parting = acts, Transcript{pass, steps}, at
		}
	}
	return pair
}
