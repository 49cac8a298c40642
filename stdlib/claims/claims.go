// Package claims finds the numbers, amounts, dates, times and identifiers in a
// text, English or Japanese, and decides whether each follows from what its
// writer knew: as it stands, in another spelling, or by a little arithmetic.
//
// Sources and replies go through the same reader. Where words can be read in
// several ways, every reading is kept, and one that holds is enough.
package claims

// Finding is a claim with no source.
type Finding struct {
	Written string
	// Instead is the same number as a source has it, in another currency or unit, if one does.
	Instead string
}

// claim is one figure or identifier, with every way of reading it.
type claim struct {
	written string
	span

	numbers []number
	dates   []date
	clocks  []clock
	code    code
	// parts are what it consists of, if it may be no whole: "2 hours 30 minutes", "3/4".
	parts []claim
	// idle is set for what asserts nothing, such as "step 2". It still serves as a source.
	idle bool
}

// isMoment reports whether a claim may be a date or a time, or a range of them.
func (c *claim) isMoment() bool {
	return len(c.dates)+len(c.clocks) > 0 || len(c.parts) > 0 && c.parts[0].isMoment()
}

// span is a stretch of plain text, in bytes.
type span struct{ start, end int }

// quantity is a number and what is known of its meaning.
type quantity struct {
	value    float64
	role     role
	currency currencies // that it is in, if it is money at all; none means any
	unit     unit       // of a measure
}

// role is what a number stands for. It decides which arithmetic makes sense.
type role uint8

const (
	unknown role = iota
	count        // of things: "3 mugs"
	length       // of a list
	price        // probably money, by its key or its two decimals
	money        // with a currency beside it or in its key
	percent
	measure
	label // names something, as an id or the day of a month does, so it is no operand
)

// number is a quantity as it was written.
type number struct {
	quantity
	step   float64 // the value of its last digit
	hedged bool    // by "about" or the like
}

func (q quantity) isAmount() bool   { return q.role == price || q.role == money }
func (q quantity) mayBeMoney() bool { return q.isAmount() || q.role == unknown }

// isStated reports whether the role is certain.
func (q quantity) isStated() bool { return q.role == money || q.role == percent || q.role == measure }

// contradicts reports whether two quantities cannot be the same thing, whatever their values.
func (q quantity) contradicts(other quantity) bool {
	return q.isStated() && other.isStated() && (q.role != other.role || q.unit != other.unit) ||
		q.role == money && !q.currency.agrees(other.currency) ||
		q.role == measure && other.role == price && other.currency != 0
}

// String gives an amount with its currency, or a measure with its unit.
func (q quantity) String() string {
	if q.role == measure {
		return formatted(q.value) + " " + q.unit.String()
	}
	return formatted(q.value) + " " + q.currency.String()
}
