package rescore

import (
	"iter"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
)

// Grade completes the grades of a scored trial, and its verdict. It returns the requests that it made.
type Grade func(*lang.Plan, *record.Trial) []provider.Exchange

// Settled is what became of one slot.
type Settled struct {
	Trial    *record.Trial   // that counts
	Replaced []*record.Trial // the errors before it

	wire  map[*record.Trial][]provider.Exchange // the new requests
	spent []purchase
}

// purchase is what the other roles of a draw had cost before it went to the judge, and after.
type purchase struct{ before, after summary.Spending }

// gradeAndSettle has the draws of a slot graded until one fails, and then settles it. grade may be nil.
func (j *Job) gradeAndSettle(draws slot, grade Grade) Settled {
	wire := map[*record.Trial][]provider.Exchange{}
	var spent []purchase
	for i := 0; grade != nil && i < len(draws.upToFailure()); i++ {
		trial := draws[i].Trial
		before := summary.SpentByOthers(trial)
		wire[trial] = grade(j.scorer.plan(trial), trial)
		spent = append(spent, purchase{before, summary.SpentByOthers(trial)})
	}
	settled := draws.settle()
	settled.Trial.ScrubExplanations(j.scrubber)
	settled.wire, settled.spent = wire, spent
	return settled
}

// settled yields the slots in order, while up to jobs of them are being graded.
func (j *Job) settled(grade Grade, jobs int) iter.Seq2[Settled, error] {
	return func(yield func(Settled, error) bool) {
		var underWay []chan Settled
		// yieldUntil hands on the oldest slots, until only so many are left.
		yieldUntil := func(left int) bool {
			for ; len(underWay) > left; underWay = underWay[1:] {
				if !yield(<-underWay[0], nil) {
					return false
				}
			}
			return true
		}
		for draws, err := range j.scorer.slots(j.run) {
			if err != nil {
				_ = yieldUntil(0) && yield(Settled{}, err)
				return
			}
			next := make(chan Settled, 1)
			go func() { next <- j.gradeAndSettle(draws, grade) }()
			if underWay = append(underWay, next); !yieldUntil(jobs - 1) {
				return
			}
		}
		yieldUntil(0)
	}
}
