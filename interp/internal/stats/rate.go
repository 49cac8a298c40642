// Package stats says how much a count of trials proves. docs/results.md and docs/comparing.md give the methods.
package stats

import "math"

const (
	// Alpha is the chance of a false alarm that every interval and test allows.
	Alpha = 0.05
	// z is the standard normal quantile at 1 - Alpha/2.
	z = 1.959963984540054
	// maxK is the largest k for which pass^k is given.
	maxK = 10
)

// Tally counts scored trials. Those that ended in an error are in neither count.
type Tally struct {
	Pass, Fail int
	// Stopped counts the rows in it whose results decided how many trials they had. The usual intervals and tests do not hold for those.
	Stopped int
}

// Interval is a range that holds the true value with 95% confidence.
type Interval struct{ Low, High float64 }

// Scored counts all the trials of the tally.
func (t Tally) Scored() int { return t.Pass + t.Fail }

// Plus pools two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Pass + other.Pass, t.Fail + other.Fail, t.Stopped + other.Stopped}
}

// Rate is the share that passed. It is NaN when nothing was scored.
func (t Tally) Rate() float64 { return float64(t.Pass) / float64(t.Scored()) }

// Below reports whether the rate falls short of threshold. With nothing scored it does not.
//
// A division and a decimal literal both round to the nearest float, so 7 of
// 100 equals 0.07 here. Multiplying the threshold by the count would not.
func (t Tally) Below(threshold float64) bool { return t.Rate() < threshold }

// Interval is Wilson's, or for a Stopped row one that holds wherever it stopped. With nothing scored it is 0 to 1.
// It is NaN for several Stopped rows, since their results decided how many trials each adds.
func (t Tally) Interval() Interval {
	switch t.Stopped {
	case 0:
		return wilson(t.Rate(), float64(t.Scored()))
	case 1:
		return t.anytimeInterval(Alpha)
	}
	return Interval{math.NaN(), math.NaN()}
}

func wilson(rate, n float64) Interval {
	centre := (n*rate + z*z/2) / (n + z*z)
	reach := z / (n + z*z) * math.Sqrt(n*rate*(1-rate)+z*z/4)
	interval := Interval{0, 1} // at a rate of 0 or 1, the formula would miss that bound by a rounding error
	if rate > 0 {
		interval.Low = centre - reach
	}
	if rate < 1 {
		interval.High = centre + reach
	}
	return interval
}

// PassK estimates the chance that k trials in a row all pass, for k from 1 to
// the lesser of the scored trials and 10.
func (t Tally) PassK() []float64 {
	chances, chance := make([]float64, min(t.Scored(), maxK)), 1.0
	for k := range chances {
		chance *= float64(max(t.Pass-k, 0)) / float64(t.Scored()-k)
		chances[k] = chance
	}
	return chances
}
