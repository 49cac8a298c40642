package claims

import (
	"math"
	"slices"
	"strconv"
)

// numberbook holds the quantities that are known, and finds those near a value.
type numberbook struct {
	all     set[quantity]
	buckets map[uint64][]quantity
	labels  set[float64]
}

// bucketOf groups positive values that are within a part in a thousand of each other, in their order.
func bucketOf(value float64) uint64 { return math.Float64bits(math.Abs(value)) >> 42 }

func (b *numberbook) add(q quantity) {
	if q.role == label {
		b.labels.add(math.Abs(q.value))
	} else if b.all.add(q) {
		if b.buckets == nil {
			b.buckets = map[uint64][]quantity{}
		}
		b.buckets[bucketOf(q.value)] = append(b.buckets[bucketOf(q.value)], q)
	}
}

// find returns a quantity that is accepted, among those within tolerance of a value. Signs do not count.
func (b *numberbook) find(value, tolerance float64, accept func(quantity) bool) (quantity, bool) {
	value = math.Abs(value)
	tolerance = min(tolerance, value/2) + noise(value)
	if math.IsInf(value+tolerance, 0) || math.IsNaN(value+tolerance) {
		return quantity{}, false
	}
	for i := bucketOf(max(value-tolerance, value/2)); i <= bucketOf(min(value+tolerance, value*2)); i++ {
		if at := slices.IndexFunc(b.buckets[i], func(q quantity) bool { return math.Abs(math.Abs(q.value)-value) <= tolerance && accept(q) }); at >= 0 {
			return b.buckets[i][at], true
		}
	}
	return quantity{}, false
}

// noise is the error that floating point may have put into a value.
func noise(value float64) float64 { return 1e-9 + math.Abs(value)*1e-14 }

// source returns the known quantity that a number restates: as it is, rounded, in another unit, or from cents or a fraction.
func (b *numberbook) source(n number) (quantity, bool) {
	if q, ok := b.find(n.value, 0, func(q quantity) bool { return !n.contradicts(q) }); ok {
		return q, true
	}
	if n.role != money && n.role != percent && b.labels[math.Abs(n.value)] && (n.role != measure || n.unit.dimension != duration) {
		return quantity{role: label}, true
	}
	if n.role == label {
		return quantity{}, false
	}
	// Nobody rounds a price to get a number of days, or of things.
	if q, ok := b.find(n.value, n.rounding(), func(q quantity) bool {
		return !n.contradicts(q) && (n.mayBeMoney() || !q.isAmount() || n.hedged && n.role == count)
	}); ok {
		return q, true
	}
	switch n.role {
	case percent:
		return b.find(n.value/100, n.rounding()/100, func(q quantity) bool {
			return q.role != money && q.role != measure && q.role != count && q.role != length
		})
	case measure:
		return b.converted(n)
	case count:
		return quantity{}, false
	}
	if n.step < 1 || n.role == money {
		return b.find(n.value*100, 0, func(q quantity) bool {
			return (q.role == price || q.role == unknown) && !n.contradicts(q) && q.currency != currencyTable()["jpy"]
		})
	}
	return b.find(n.value/100, 0, quantity.isAmount)
}

// converted finds a measure in another unit. A number with no unit may be in any, unless it is so small that it could be anything.
func (b *numberbook) converted(n number) (quantity, bool) {
	const leastWithoutUnit = 10
	for _, other := range units() {
		if other.dimension != n.unit.dimension || other.unit == n.unit {
			continue
		}
		tolerance := n.rounding() * n.unit.size / other.size
		if q, ok := b.find(n.unit.to(other.unit, n.value), tolerance, func(q quantity) bool {
			return q.unit == other.unit || q.role == unknown && (math.Abs(q.value) >= leastWithoutUnit && n.isPrecise() || other.dimension == temperature ||
				math.Abs(q.value) >= leastWithoutUnit && n.fits(other.to(n.unit, q.value), 0) || n.step < 1)
		}); ok {
			return q, true
		}
	}
	return quantity{}, false
}

// rounding is how far a number may be from the value that it stands for. After "about", its trailing zeros are not digits.
func (n number) rounding() float64 {
	size := math.Abs(n.value)
	if !n.hedged || size == 0 || n.step == 0 {
		return n.step / 2
	}
	step := n.step
	for step < size && math.Mod(math.Round(size/step), 10) == 0 {
		step *= 10
	}
	if math.Mod(math.Round(size/step), 5) == 0 && size/step > 10 {
		step *= 2.5
	}
	return max(min(step, size/4), n.step/2)
}

// roundingOfResult is rounding for what was worked out. Many results lie near a short whole number, so that must be exact.
func (n number) roundingOfResult() float64 {
	if n.hedged || n.step < 1 || n.role == percent || n.isPrecise() {
		return n.rounding()
	}
	return 0
}

// hasDigits reports whether a number has at least so many. The more it has, the more seldom it follows by chance.
func (n number) hasDigits(least int) bool { return math.Abs(n.value) >= math.Pow10(least-1)*n.step }

func (n number) isPrecise() bool { return n.hasDigits(3) }

// fits reports whether a value is within tolerance of the number. Signs do not count.
func (n number) fits(value, tolerance float64) bool {
	return math.Abs(math.Abs(value)-math.Abs(n.value)) <= tolerance+noise(value)
}

func formatted(value float64) string { return strconv.FormatFloat(math.Abs(value), 'f', -1, 64) }
