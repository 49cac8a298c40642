package rescore

import (
	"iter"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// graded is a trial that has been to the judge.
type graded struct {
	trial  *record.Trial
	before summary.Spending // what its other roles had cost until then
	wire   []provider.Exchange
	done   chan struct{}
}

// graded yields the trials in order, while up to jobs of them are being graded.
func (j *Job) graded(grade Grade, jobs int) iter.Seq2[*graded, error] {
	return func(yield func(*graded, error) bool) {
		var underWay []*graded
		// yieldUntil hands on the oldest trials, until only so many are left.
		yieldUntil := func(left int) bool {
			for ; len(underWay) > left; underWay = underWay[1:] {
				if <-underWay[0].done; !yield(underWay[0], nil) {
					return false
				}
			}
			return true
		}
		for trial, err := range j.trials() {
			if err != nil {
				_ = yieldUntil(0) && yield(nil, err)
				return
			}
			next := &graded{trial: trial, before: summary.SpentByOthers(trial), done: make(chan struct{})}
			go func() {
				defer close(next.done)
				if grade != nil {
					next.wire = grade(j.scorer.plan(trial), trial)
				}
			}()
			if underWay = append(underWay, next); !yieldUntil(jobs - 1) {
				return
			}
		}
		yieldUntil(0)
	}
}
