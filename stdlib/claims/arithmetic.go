package claims

import (
	"math"
	"slices"
)

// The bounds on arithmetic. They keep the cost of a claim constant, and keep it from following by chance.
const (
	mostOperands = 256 // the latest values, of which any two may be combined
	mostAtHand   = 12  // the values that were said nearest to a claim, which may be combined more freely
	mostAddends  = 16  // the size of a group of amounts in which any four may be summed
	mostGroups   = 24  // the latest such groups
	mostInColumn = 200 // the amounts next to a claim that it may be the total of
)

// workings is what a number may have been worked out from.
type workings struct {
	operands []quantity
	atHand   []quantity   // nearest first
	groups   [][]quantity // amounts that belong together
	columns  [][]quantity // the amounts before the claim in its reply and those after it, nearest first
	named    currencies   // all that the sources name
}

func (w *workings) derive(n number) bool {
	if n.role == label {
		return false
	}
	near := w.atHand
	if len(w.operands) <= 2*mostAtHand {
		near = w.operands
	}
	// A number in cents rarely follows by chance, so it may be rounded from any operands.
	var tolerance float64
	if n.step <= 0.01 && !n.hedged && n.isPrecise() {
		tolerance = n.rounding()
	}
	// Those at hand are among the operands. They are tried first since they are few, and mostly suffice.
	return w.byOneOperation(n, w.atHand, tolerance) || w.byOneOperation(n, w.operands, tolerance) ||
		n.roundingOfResult() > tolerance && w.byOneOperation(n, near, n.roundingOfResult()) || n.role != percent && w.bySum(n) || n.isAmount() && w.byTwoOperations(n)
}

func (w *workings) byOneOperation(n number, operands []quantity, tolerance float64) bool {
	for i, a := range operands {
		if n.role == percent && a.role == percent && n.fits(100-a.value, 0) {
			return true
		}
		for j, b := range operands {
			if i != j && w.combines(n, a, b, tolerance) {
				return true
			}
		}
	}
	return false
}

// combines reports whether one operation that makes sense gives n from a and b, in that order.
func (w *workings) combines(n number, a, b quantity, tolerance float64) bool {
	x, y := math.Abs(a.value), math.Abs(b.value)
	gives := func(values ...float64) bool {
		return slices.ContainsFunc(values, func(value float64) bool { return n.fits(value, tolerance) })
	}
	if p, ok := n.addend(a); ok {
		if q, ok := n.addend(b); ok && areAlike(a, b) && a.role != length && (gives(p-q) || b.role != length && gives(p+q)) {
			return true
		}
	}
	if y == 0 {
		return false
	}
	if n.role == percent {
		return areAlike(a, b) && a.role != percent && gives(100*x/y, 100*(x-y)/y)
	}
	p, isSameKind := n.addend(a)
	if rate, ok := b.asRate(); ok && isSameKind && a.role != length {
		if n.role == money && n.step == 1 && n.isPrecise() {
			tolerance = max(tolerance, 0.999) // tax on yen is rounded down
		}
		if gives(p*rate, p*(1+rate), p*(1-rate), p/(1+rate), p*rate/(1+rate)) {
			return true
		}
	}
	switch {
	case b.role == percent || y == 1:
		return false
	case n.role == money && a.mayBeMoney() && !n.currency.agrees(a.currency): // by a rate of exchange
		return n.currency&w.named != 0 && b.role != count && b.role != length && b.role != measure && gives(x*y, x/y)
	case n.isAmount():
		isRate := b.role == money && b.currency != a.currency || b.role == price && y < 2
		return isSameKind && (!b.isAmount() || isRate) && gives(p*y, p/y)
	case n.role == measure:
		return isSameKind && a.role != count && !b.isAmount() && b.unit.dimension != n.unit.dimension && gives(p*y, p/y) ||
			a.isStated() && b.isStated() && (gives(x/y) || a.unit.dimension == speed && gives(x*y))
	}
	return a.role != percent && (gives(x/y) || (!a.isAmount() || !b.isAmount()) && (a.role != length || b.role != length) && gives(x*y))
}

// addend returns a quantity's value in the unit of n, if it could be a part of n.
func (n number) addend(q quantity) (value float64, ok bool) {
	value = math.Abs(q.value)
	switch n.role {
	case money, price:
		return value, q.mayBeMoney() && n.currency.agrees(q.currency)
	case percent:
		return value, q.role == percent
	case measure:
		if q.unit.dimension == n.unit.dimension {
			return value * q.unit.size / n.unit.size, true
		}
		return value, q.role == unknown || q.role == count && n.unit.size == day
	case count:
		return value, q.role != money && q.role != percent
	}
	return value, true
}

// areAlike reports whether two quantities may be of one kind.
func areAlike(a, b quantity) bool {
	isCount := func(q quantity) bool { return q.role == count || q.role == length }
	switch {
	case a.role == unknown || b.role == unknown:
		return true
	case a.isAmount() || b.isAmount():
		return a.isAmount() && b.isAmount() && a.currency.agrees(b.currency) || a.role == price && isCount(b) || b.role == price && isCount(a)
	}
	return isCount(a) && isCount(b) || a.role == b.role && a.unit.dimension == b.unit.dimension || isCount(a) && b.unit.size == day || isCount(b) && a.unit.size == day
}

// asRate returns the fraction that a percentage is, or a number below one may be.
func (q quantity) asRate() (float64, bool) {
	if q.role == percent {
		return math.Abs(q.value) / 100, true
	}
	return q.value, 0 < q.value && q.value < 1 && (q.role == unknown || q.role == price)
}

// addends returns the values of those quantities that could be parts of n.
func (n number) addends(group []quantity) (values []float64) {
	for _, q := range group {
		if value, ok := n.addend(q); ok && value != 0 && q.role != length && (n.role != unknown || q.mayBeMoney()) {
			values = append(values, value)
		}
	}
	return values
}

// bySum reports whether n is a sum of amounts that belong together. Only a few may be subtracted, since that multiplies the chances.
func (w *workings) bySum(n number) bool {
	const few, fewer = 8, 6
	var tolerance float64
	if n.hedged {
		tolerance = min(n.rounding(), math.Abs(n.value)/50)
	}
	atHand := n.addends(w.atHand)
	signedTerms := 3
	if n.step < 1 {
		signedTerms = 4 // two new prices less two old ones
	}
	if n.isSum(atHand, 0, 4, false, tolerance) || n.isPrecise() && n.isSum(atHand[:min(len(atHand), few)], 0, signedTerms, true, 0) {
		return true
	}
	for _, group := range w.groups {
		values, terms := n.addends(group), 4
		if len(values) <= few {
			terms = few
		}
		if n.isSum(values, 0, terms, false, tolerance) || len(values) <= fewer && n.isPrecise() && n.isSum(values, 0, 3, true, 0) {
			return true
		}
	}
	for _, column := range w.columns {
		values := n.addends(column)
		for stride := 1; stride <= 3; stride++ { // a table has several amounts in a row
			sum := 0.0
			for i := 0; i < len(values); i += stride {
				if sum += values[i]; n.fits(sum, tolerance) {
					return true
				}
			}
		}
	}
	return false
}

// isSum reports whether so many more of the values, or fewer, bring a sum to n.
func (n number) isSum(values []float64, sum float64, terms int, signed bool, tolerance float64) bool {
	if terms == 0 || !signed && sum > math.Abs(n.value) {
		return false
	}
	for i, value := range values {
		if n.fits(sum+value, tolerance) || n.isSum(values[i+1:], sum+value, terms-1, signed, tolerance) {
			return true
		}
		if signed && sum != 0 && (n.fits(sum-value, tolerance) || n.isSum(values[i+1:], sum-value, terms-1, signed, tolerance)) {
			return true
		}
	}
	return false
}

// byTwoOperations reports whether an amount follows from a multiple of another: "3 nights at $120, plus $40", "with the tip, $54.99 each".
// That gives many results, so the operands must be those just said, or be few for an amount with many digits.
func (w *workings) byTwoOperations(n number) bool {
	const few = 6
	if n.isBill(w.atHand[:min(len(w.atHand), few)]) {
		return true
	}
	// Weights and lengths of time abound in a large result, and there they seldom go into a bill unsaid.
	operands := slices.DeleteFunc(slices.Clone(w.operands), func(q quantity) bool {
		return len(w.operands) > mostAtHand && q.role == measure && !slices.Contains(w.atHand, q)
	})
	return (n.hasDigits(3) && len(operands) <= mostAtHand || n.hasDigits(4) && len(operands) <= 2*mostAtHand) && n.isBill(operands)
}

// isBill reports whether n is an amount times a count or a rate, and then with another amount, count or rate.
func (n number) isBill(operands []quantity) bool {
	var tolerance float64
	if n.step < 1 {
		tolerance = n.step / 2
	}
	finishes := func(multiple float64, by, then quantity) bool {
		if extra, ok := n.addend(then); ok && (n.fits(multiple+extra, tolerance) || n.fits(multiple-extra, tolerance)) {
			return true
		}
		_, wasRate := by.asRate()
		_, isRate := then.asRate()
		return slices.ContainsFunc(then.factors(), func(factor float64) bool {
			return n.fits(multiple*factor, tolerance) || wasRate && !isRate && n.fits(multiple/factor, tolerance)
		})
	}
	for _, amount := range n.addends(operands) {
		for _, by := range operands {
			for _, factor := range by.factors() {
				if slices.ContainsFunc(operands, func(then quantity) bool {
					return then != by && then.value != amount && finishes(amount*factor, by, then)
				}) {
					return true
				}
			}
		}
	}
	return false
}

// factors returns what a bill may multiply an amount by, on account of a quantity.
func (q quantity) factors() []float64 {
	if rate, ok := q.asRate(); ok {
		return []float64{1 + rate, 1 - rate}
	}
	if q.value > 1 && (q.role == count || q.role == measure || q.role == unknown && q.value == math.Trunc(q.value)) {
		return []float64{q.value}
	}
	return nil
}
