package rescore

import (
	"iter"
	"slices"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/role"
)

// draw is one playing of a slot, under today's checks.
type draw struct {
	*record.Trial
	recorded record.Trial // with the verdict that it had
}

func (d draw) fails() bool { return d.Outcome == verdict.Fail }

// mayHideFailure reports whether a draw was recorded as an error to play again, but under today's checks is blocked or lacks a grade.
func (d draw) mayHideFailure() bool { return d.Error != nil && d.Stands() && !d.recorded.Stands() }

// slot has the draws that --resume replaced, and then the last one.
type slot []draw

func (s *scorer) scoreSlot(trials []*record.Trial) (scored slot, err error) {
	for _, trial := range trials {
		scored = append(scored, draw{trial, *trial})
		if err := s.score(trial); err != nil {
			return nil, err
		}
	}
	return scored, nil
}

// slots yields each slot of a run, scored with the grades that it has. An error ends it.
func (s *scorer) slots(run *record.Run) iter.Seq2[slot, error] {
	return func(yield func(slot, error) bool) {
		for trials, err := range run.Draws() {
			var scored slot
			if err == nil {
				scored, err = s.scoreSlot(trials)
			}
			if !yield(scored, err) || err != nil {
				return
			}
		}
	}
}

// Settle scores the draws of one slot by a plan that would have led to the same conversations, and returns the
// one that counts. recorded is as the slot's run had it. The grades of judge count.
func Settle(draws []*record.Trial, plan *lang.Plan, recorded record.Hashes, judge role.Player) (*record.Trial, error) {
	id := draws[0].PlanID()
	s := &scorer{map[lang.ID]*lang.Plan{id: plan}, map[lang.ID]record.Hashes{id: recorded}, judge}
	scored, err := s.scoreSlot(draws)
	if err != nil {
		return nil, err
	}
	return scored.settle().Trial, nil
}

// upToFailure leaves out the draws after the first that fails, which today's checks would not have let be played.
func (s slot) upToFailure() slot {
	if i := slices.IndexFunc(s, draw.fails); i >= 0 {
		return s[:i+1]
	}
	return s
}

// settle picks the draw that counts: the first that fails, or else the last, which cannot pass while
// another may fail. Those before it become the errors that they were. Call it once, after any grading.
func (s slot) settle() Settled {
	kept := s.upToFailure()
	counts, replaced := kept[len(kept)-1], kept[:len(kept)-1]
	if len(kept) < len(s) {
		counts.Checks = attributed(counts.Checks, "in an attempt that --resume replaced")
	}
	if i := slices.IndexFunc(replaced, draw.mayHideFailure); i >= 0 && counts.Outcome == verdict.Pass {
		counts.Outcome, counts.ErrorKind = verdict.Error, provider.KindBlocked
		counts.Error = new("in an attempt that --resume replaced, " + *replaced[i].Error)
	}
	settled := Settled{Trial: counts.Trial}
	for _, d := range replaced {
		d.Outcome, d.Error, d.ErrorKind, d.Checks = d.recorded.Outcome, d.recorded.Error, d.recorded.ErrorKind, d.recorded.Checks
		settled.Replaced = append(settled.Replaced, d.Trial)
	}
	return settled
}
