package stats

import (
	"math"
	"slices"
)

// Mean is a running average of the values that are known.
type Mean struct {
	Sum   float64
	Count int
}

// Add counts one value.
func (m *Mean) Add(value float64) { m.Merge(Mean{value, 1}) }

// Merge counts all the values of other.
func (m *Mean) Merge(other Mean) {
	m.Sum += other.Sum
	m.Count += other.Count
}

// Value is the average. It is NaN when no value is known.
func (m Mean) Value() float64 { return m.Sum / float64(m.Count) }

// Sample keeps values for their quantiles, in four bytes each.
type Sample []float32

// Quantile interpolates between the two values nearest to q, from 0 to 1.
// It sorts the sample, and is NaN for an empty one.
func (s Sample) Quantile(q float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	slices.Sort(s)
	whole, fraction := math.Modf(q * float64(len(s)-1))
	low, high := float64(s[int(whole)]), float64(s[min(int(whole)+1, len(s)-1)])
	return low + fraction*(high-low)
}
