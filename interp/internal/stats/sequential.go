package stats

import (
	"math"
	"slices"
)

// Mark is how one trial came out, in a row's sequence.
type Mark byte

// The marks. Records hold them.
const (
	Passed Mark = 'p'
	Failed Mark = 'f'
	// Troubled is a failure amid trouble that would have taken a pass away. It counts against passing, and not towards failing.
	Troubled Mark = 't'
)

// Add counts one more trial.
func (t *Tally) Add(mark Mark) {
	if mark == Passed {
		t.Pass++
	} else {
		t.Fail++
	}
}

// logMean is the logarithm of the mean of some numbers, given theirs.
func logMean(logs ...float64) float64 {
	largest, sum := slices.Max(logs), 0.0
	if math.IsInf(largest, 0) {
		return largest
	}
	for _, log := range logs {
		sum += math.Exp(log - largest)
	}
	return largest + math.Log(sum/float64(len(logs)))
}

// proves reports whether a ratio of likelihoods is significant, with Alpha shared among so many tests.
func proves(logRatio float64, tests int) bool { return logRatio >= math.Log(float64(tests)/Alpha) }

// Gate is a sequential test of whether a pass rate is above a threshold or below it. It may be asked after every trial.
type Gate struct {
	Threshold       float64
	all, untroubled Tally
	up, down        float64 // the most evidence that there has been
}

// Add takes the next trial.
func (g *Gate) Add(mark Mark) {
	if g.all.Add(mark); mark != Troubled {
		g.untroubled.Add(mark)
	}
	if p := g.Threshold; p > 0 && p < 1 {
		g.up = max(g.up, g.evidence(g.all, p+(1-p)/2, p+(1-p)*3/4, 1))
		g.down = max(g.down, g.evidence(g.untroubled, p*0.9, p*0.75, p*0.5))
	}
}

func (g *Gate) evidence(t Tally, a, b, c float64) float64 {
	return logMean(t.logLikelihood(a), t.logLikelihood(b), t.logLikelihood(c)) - t.logLikelihood(g.Threshold)
}

// Above reports whether the rate has been shown to reach the threshold. For a threshold of 1, it never is.
func (g *Gate) Above() bool { return proves(g.up, 1) || g.Threshold == 0 && g.all.Scored() > 0 }

// Below reports whether the rate has been shown to be below the threshold. It is corrected for the number of rows, since any may fail the run.
func (g *Gate) Below(rows int) bool {
	return proves(g.down, rows) || g.Threshold == 1 && g.untroubled.Fail > 0
}

// Duel is a sequential test of a change, on pairs of an old and a new trial. It bets on each pair's difference, with three stakes.
type Duel struct {
	worse, same, better int
	excused             int     // of worse, those whose failure was Troubled
	drop, rise, safe    float64 // the most evidence that there has been
}

// NewDuel pairs two sequences, as far as both go.
func NewDuel(before, after []Mark) (d Duel) {
	d.AddAll(before, after)
	return d
}

// AddAll pairs two more sequences, as far as both go.
func (d *Duel) AddAll(before, after []Mark) {
	for i := range min(len(before), len(after)) {
		d.Add(before[i], after[i])
	}
}

// Add takes the next pair. One whose old trial was Troubled is passed over, since it would flatter the new.
func (d *Duel) Add(before, after Mark) {
	switch {
	case before == Troubled:
		return
	case (before == Passed) == (after == Passed):
		d.same++
	case after == Passed:
		d.better++
	case after == Troubled:
		d.excused++
		fallthrough
	default:
		d.worse++
	}
	d.drop = max(d.drop, wealth(d.better, d.same, d.worse-d.excused, 0))
	d.rise = max(d.rise, wealth(d.worse, d.same, d.better, 0))
	d.safe = max(d.safe, wealth(d.worse, d.same, d.better, -Margin))
}

// wealth is the evidence that the mean of some differences of -1, 0 and 1 is above a bound.
func wealth(minus, zero, plus int, bound float64) float64 {
	staking := func(stake float64) float64 {
		stake /= max(1, 1+bound) // so that no pair can lose it all
		return logPower(1+stake*(-1-bound), minus) + logPower(1-stake*bound, zero) + logPower(1+stake*(1-bound), plus)
	}
	return logMean(staking(0.3), staking(0.6), staking(0.9))
}

// Pairs counts the pairs that Add has not passed over.
func (d *Duel) Pairs() int { return d.worse + d.same + d.better }

// Dropped reports whether a drop has been shown. It is corrected for the number of rows.
func (d *Duel) Dropped(rows int) bool { return proves(d.drop, rows) && d.worse > d.better }

// Safe reports whether a drop of Margin has been ruled out.
func (d *Duel) Safe() bool { return proves(d.safe, 1) && d.estimate() > -Margin }

func (d *Duel) estimate() float64 { return float64(d.better-d.worse) / float64(d.Pairs()) }

// P is the p-value for "the rate did not move", against the way in which it seems to have.
func (d *Duel) P() float64 {
	if d.worse > d.better {
		return d.DropP()
	}
	return math.Exp(-d.rise)
}

// DropP is the p-value for "the rate did not fall".
func (d *Duel) DropP() float64 { return math.Exp(-d.drop) }

// Change is the mean difference of the pairs. Its interval holds the changes that no bet has ruled out.
func (d *Duel) Change() Change {
	mean := d.estimate()
	low := edge(mean, -1, func(bound float64) bool { return !proves(wealth(d.worse, d.same, d.better, bound), 2) })
	high := edge(mean, 1, func(bound float64) bool { return !proves(wealth(d.better, d.same, d.worse, -bound), 2) })
	return Change{mean, Interval{low, high}}
}

// Conclude gives what the Duel shows, given its adjusted p-value. That is never Suspect or Incomplete.
func (d *Duel) Conclude(p float64) Conclusion {
	switch change := d.estimate(); {
	case p <= Alpha && change < 0:
		return Regressed
	case p <= Alpha && change > 0:
		return Improved
	case d.Safe():
		return Unchanged
	}
	return Inconclusive
}
