package stats

import (
	"math"
	"sort"
)

// Margin is the drop in a pass rate that must be ruled out for it to be Unchanged.
const Margin = 0.10

// OverATenth reports whether so many trials of a whole are enough to hide a drop of Margin, were they lost or unfairly scored.
func OverATenth(part, whole int) bool { return 10*part > whole }

// Conclusion is what two sets of trials show about a change.
type Conclusion string

// The conclusions about a change.
const (
	Regressed    Conclusion = "regressed"
	Improved     Conclusion = "improved"
	Unchanged    Conclusion = "unchanged" // not significant, a drop of Margin is ruled out, and no rise that large was seen
	Inconclusive Conclusion = "inconclusive"
	Suspect      Conclusion = "suspect"    // no regression is proved, but the drop is too large to wave through
	Incomplete   Conclusion = "incomplete" // too many trials are missing to trust the rest
)

// Change is the new pass rate less the old.
type Change struct {
	Estimate float64
	Interval
}

// Difference estimates the change over testable pairs, with Newcombe's
// interval. Rows get Mantel-Haenszel weights, the same on both sides, so
// that a different mix of easy and hard rows does not look like a change.
func Difference(pairs ...Pair) Change {
	before, lowBefore, highBefore := weighted(pairs, func(p Pair) Tally { return p.Old })
	after, lowAfter, highAfter := weighted(pairs, func(p Pair) Tally { return p.New })
	change := after - before
	if anyStopped(pairs) {
		return Change{change, anytimeDifference(pairs)}
	}
	return Change{change, Interval{change - math.Hypot(lowAfter, highBefore), change + math.Hypot(highAfter, lowBefore)}}
}

// weighted gives one side's rate, and how far its Wilson interval reaches below and above.
func weighted(pairs []Pair, side func(Pair) Tally) (rate, below, above float64) {
	var weights, spread float64
	for _, p := range pairs {
		before, after := float64(p.Old.Scored()), float64(p.New.Scored())
		weight := before * after / (before + after)
		weights += weight
		rate += weight * side(p).Rate()
		spread += weight * weight / float64(side(p).Scored())
	}
	rate /= weights
	interval := wilson(rate, weights*weights/spread)
	return rate, rate - interval.Low, interval.High - rate
}

// Conclude gives what the test alone shows about a change whose p-value, once
// adjusted, is p. That is never Suspect or Incomplete.
func Conclude(change Change, p float64) Conclusion {
	const rounding = 1e-9 // 1 - 0.9 comes out just under 0.1
	switch {
	case p < Alpha && change.Estimate < 0:
		return Regressed
	case p < Alpha && change.Estimate > 0:
		return Improved
	case change.Low > -Margin && change.Estimate < Margin-rounding:
		return Unchanged
	default:
		return Inconclusive
	}
}

// RepeatsToSettle estimates the trials that each side of each testable pair
// needs for a conclusion other than Inconclusive, if the rates stay as they were
// seen. The test is one of a family of tests.
func RepeatsToSettle(tests int, pairs ...Pair) int {
	settles := func(repeats int) bool {
		scale := func(t Tally) Tally {
			pass := int(math.Round(t.Rate() * float64(repeats)))
			return Tally{Pass: pass, Fail: repeats - pass}
		}
		scaled := make([]Pair, len(pairs))
		for i, p := range pairs {
			scaled[i] = Pair{scale(p.Old), scale(p.New)}
		}
		return Conclude(Difference(scaled...), Exact(scaled...)*float64(tests)) != Inconclusive
	}
	tooFew := math.MaxInt
	for _, p := range pairs {
		tooFew = min(tooFew, p.Old.Scored(), p.New.Scored())
	}
	// This ends: with enough trials a change is either significant or smaller than Margin.
	for !settles(2 * tooFew) {
		tooFew *= 2
	}
	return tooFew + 1 + sort.Search(tooFew-1, func(more int) bool { return settles(tooFew + 1 + more) })
}
