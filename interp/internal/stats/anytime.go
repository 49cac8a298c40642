package stats

import (
	"math"
	"slices"
)

// The intervals and tests in this file hold wherever the trials stopped. They rest on Ville's inequality:
// a ratio of likelihoods reaches 1/a with a chance of at most a, however long it is watched.

func anyStopped(pairs []Pair) bool {
	return slices.ContainsFunc(pairs, func(p Pair) bool { return p.Old.Stopped+p.New.Stopped > 0 })
}

// logLikelihood is that of the trials, in their order, at a pass rate.
func (t Tally) logLikelihood(rate float64) float64 {
	return logPower(rate, t.Pass) + logPower(1-rate, t.Fail)
}

// logPower takes 0 to the power of 0 for 1.
func logPower(base float64, n int) float64 {
	if n == 0 {
		return 0
	}
	return float64(n) * math.Log(base)
}

// logMixture is the likelihood, averaged over all rates with Jeffreys' weights.
func (t Tally) logMixture() float64 {
	pass, _ := math.Lgamma(float64(t.Pass) + 0.5)
	fail, _ := math.Lgamma(float64(t.Fail) + 0.5)
	all, _ := math.Lgamma(float64(t.Scored()) + 1)
	return pass + fail - all - math.Log(math.Pi)
}

// anytimeInterval holds the rates that are not 1/alpha times less likely than the mixture.
func (t Tally) anytimeInterval(alpha float64) Interval {
	if t.Scored() == 0 {
		return Interval{0, 1}
	}
	floor := t.logMixture() + math.Log(alpha)
	plausible := func(rate float64) bool { return t.logLikelihood(rate) > floor }
	return Interval{edge(t.Rate(), 0, plausible), edge(t.Rate(), 1, plausible)}
}

// edge bisects for the point, between inside and limit, at which holds turns false. holds must be true at inside.
func edge(inside, limit float64, holds func(float64) bool) float64 {
	for range 40 {
		if middle := (inside + limit) / 2; holds(middle) {
			inside = middle
		} else {
			limit = middle
		}
	}
	return limit
}

// anytimeDifference is known only for one pair, whose sides each have half of Alpha.
func anytimeDifference(pairs []Pair) Interval {
	if len(pairs) > 1 || pairs[0].Old.Stopped > 1 || pairs[0].New.Stopped > 1 {
		return Interval{math.NaN(), math.NaN()}
	}
	before, after := pairs[0].Old.anytimeInterval(Alpha/2), pairs[0].New.anytimeInterval(Alpha/2)
	return Interval{after.Low - before.High, after.High - before.Low}
}

// anytimeP sets a rate for each side against the best single rate for both.
func anytimeP(pairs []Pair) float64 {
	var logRatio float64
	for _, p := range pairs {
		if both := p.Old.Plus(p.New); p.Testable() {
			logRatio += p.Old.logMixture() + p.New.logMixture() - both.logLikelihood(both.Rate())
		}
	}
	return min(math.Exp(-logRatio), 1)
}

func anytimeDropP(pairs []Pair) float64 {
	if tested := slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !p.Testable() }); len(tested) > 0 && Difference(tested...).Estimate < 0 {
		return anytimeP(tested)
	}
	return 1
}
