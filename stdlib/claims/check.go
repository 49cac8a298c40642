package claims

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// MostFindings is how many claims of one reply are named.
	MostFindings = 20
	// mostUnremarked is the largest count that needs no source: "2 things to confirm".
	mostUnremarked = 3
)

// Check returns the claims in a reply that do not follow from what is known, in order and each once.
// Those that do follow become known, so that a later reply can build on them.
func (k *Knowledge) Check(reply string) (findings []Finding) {
	d := readReply(reply)
	if len(d.claims) == 0 {
		return nil
	}
	k.catchUp()
	r := review{Knowledge: k, reply: d, holds: make([]bool, len(d.claims)), values: make([]*quantity, len(d.claims))}
	for _, l := range d.lists {
		r.ownItems += l.length
	}
	r.settle()
	var named set[string]
	for i := range d.claims {
		c := &d.claims[i]
		k.uttered.add(c.identity())
		if r.values[i] != nil {
			k.said = append(k.said, *r.values[i])
		}
		if !r.holds[i] && len(findings) < MostFindings && named.add(c.written) && !k.reports(reply, c) {
			findings = append(findings, Finding{c.written, k.instead(c)})
		}
	}
	return findings
}

// review is the checking of one reply.
type review struct {
	*Knowledge
	reply    *document
	ownItems int         // in the reply's lists, which it may count
	holds    []bool      // for each claim
	values   []*quantity // of each claim that holds and is a number
}

// settle looks up every claim, and then works out the rest from those. A second round is for a total that comes before its parts.
func (r *review) settle() {
	for i := range r.reply.claims {
		c := &r.reply.claims[i]
		if r.holds[i] = r.restates(c, r.used(zoneWords()...)); r.holds[i] {
			r.values[i] = r.valueOf(c)
			r.anchor(c)
		}
		r.holds[i] = r.holds[i] || c.idle
	}
	for round, progress := 0, true; round < 2 && progress; round++ {
		var failed set[string]
		progress = false
		for i := range r.reply.claims {
			if c := &r.reply.claims[i]; !r.holds[i] && len(failed) < 2*MostFindings && !failed[c.written] {
				if r.holds[i] = r.follows(c, i); r.holds[i] {
					progress = true
				} else {
					failed.add(c.written)
				}
			}
		}
	}
}

// anchor brings a date or time that the reply repeats back among the latest, from which others are counted.
func (r *review) anchor(c *claim) {
	if len(c.dates) == 1 && r.calendar.dates[c.dates[0]] && c.dates[0].year != 0 {
		r.calendar.addDate(c.dates[0])
	}
	for _, at := range c.clocks {
		if r.calendar.clocks[at] {
			r.calendar.addClock(at)
		}
	}
}

// used reports whether the sources or the reply have any of the terms. The weekday that a reply gives a date does not vouch for it.
func (r *review) used(terms ...string) bool {
	return r.words.has(terms...) || !strings.HasSuffix(terms[len(terms)-1], "曜") && r.reply.words.has(terms...)
}

// restates reports whether a claim is known as it stands, in some spelling.
func (k *Knowledge) restates(c *claim, zoneTalk bool) bool {
	return slices.ContainsFunc(c.numbers, func(n number) bool { _, ok := k.numbers.source(n); return ok && !k.swapsCurrency(n) }) ||
		slices.ContainsFunc(c.dates, k.calendar.hasDate) ||
		slices.ContainsFunc(c.clocks, func(at clock) bool { return k.calendar.hasClock(at, zoneTalk) }) ||
		c.code.text != "" && k.codes.has(c.code, k.words) ||
		len(c.parts) > 0 && !slices.ContainsFunc(c.parts, func(part claim) bool { return !part.idle && !k.restates(&part, zoneTalk) })
}

// swapsCurrency reports whether an amount is known in another currency, while nobody has named its own.
// The same number with no currency, as in {"refunded": 75}, is then no excuse.
func (k *Knowledge) swapsCurrency(n number) bool {
	if n.role != money || n.currency == 0 || n.currency&k.words.currencies != 0 {
		return false
	}
	_, found := k.numbers.find(n.value, 0, func(q quantity) bool { return q.mayBeMoney() && !n.currency.agrees(q.currency) })
	return found
}

// valueOf returns the quantity of a claim that restates a number, in the currency of its source.
func (r *review) valueOf(c *claim) *quantity {
	for _, n := range c.numbers {
		if source, ok := r.numbers.source(n); ok && source.role != label && n.role != label {
			if n.role != money {
				n.currency = source.currency
			}
			if n.role == unknown && n.fits(source.value, 0) {
				return &source
			}
			return &n.quantity
		}
	}
	return nil
}

// follows reports whether the claim at an index, or a part of it, can be worked out. If so, it becomes known.
func (r *review) follows(c *claim, index int) bool {
	if c.idle || r.restates(c, r.used(zoneWords()...)) {
		if r.values[index] == nil {
			r.values[index] = r.valueOf(c)
		}
		return true
	}
	if len(c.numbers)+len(c.dates)+len(c.clocks)+len(c.parts) == 0 {
		return false
	}
	w := r.workings(index)
	for _, d := range c.dates {
		if r.calendar.reachesDate(d, w.operands, r.used) {
			r.add(&claim{dates: []date{d}})
			return true
		}
	}
	for _, at := range c.clocks {
		if r.calendar.reachesClock(at, w.operands) {
			r.add(&claim{clocks: []clock{at}})
			return true
		}
	}
	for _, n := range c.numbers {
		if r.isCount(n) {
			r.values[index] = &quantity{value: n.value, role: length}
			if n.role == count {
				r.values[index].role = count
			}
			return true
		}
		if n.role == label && strings.HasSuffix(c.written, "日") && r.isDayOfMonth(int(n.value), w.operands) {
			return true
		}
		if (len(c.clocks) == 0 || n.role != measure) && !r.swapsCurrency(n) && (r.calendar.spans(n) || w.derive(n)) {
			r.values[index] = &n.quantity
			r.add(&claim{written: c.written, numbers: []number{n}})
			return true
		}
	}
	return len(c.parts) > 0 && !slices.ContainsFunc(c.parts, func(part claim) bool { return !r.follows(&part, index) })
}

// isCount reports whether a number may count what was shown, or some of it. 0, 100% and one day need no source.
func (r *review) isCount(n number) bool {
	if n.value == 0 || n.role == percent && n.value == 100 || n.role == measure && n.value == 1 && n.unit.size == day {
		return true
	}
	isBare := n.role == count || n.role == unknown || n.role == price && n.step == 1
	return isBare && n.value == math.Trunc(n.value) && 0 < n.value && n.value <= float64(max(mostUnremarked, r.mostSeen, r.calls, r.ownItems))
}

func (r *review) isDayOfMonth(day int, operands []quantity) bool {
	for month := 1; month <= 12 && day <= 31; month++ {
		if r.calendar.reachesDate(date{0, month, day}, operands, r.used) {
			return true
		}
	}
	return false
}

// workings gathers what the claim at an index may have been worked out from.
func (r *review) workings(index int) *workings {
	var before, after, near []quantity
	for step := 1; step <= mostInColumn; step++ {
		if i := index - step; i >= 0 && r.values[i] != nil {
			before, near = append(before, *r.values[i]), append(near, *r.values[i])
		}
		if i := index + step; i < len(r.values) && r.values[i] != nil {
			after, near = append(after, *r.values[i]), append(near, *r.values[i])
		}
	}
	slices.Reverse(near)
	said := distinct(slices.Concat(latest(r.said, mostOperands), near), 4*mostAtHand)
	w := &workings{atHand: said[:min(len(said), mostAtHand)], columns: [][]quantity{before, after}, groups: latest(r.groups, mostGroups), named: r.words.currencies}
	w.operands = distinct(slices.Concat(distinct(r.operands, mostOperands), said), math.MaxInt)
	if r.used("half", "twice", "double", "both", "couple", "pair", "半分", "半額", "倍", "往復") {
		w.operands = append(w.operands, quantity{value: 2, role: length})
	}
	if r.used("year", "annual", "annually", "yearly", "年間", "年額") && r.used("month", "monthly", "月額", "毎月", "月々") {
		w.operands = append(w.operands, quantity{value: 12, role: length})
	}
	if len(r.amounts) <= mostAddends {
		w.groups = append(slices.Clip(w.groups), r.amounts)
	}
	return w
}

// instead returns how a source has a claim's number, if that is in another currency or unit.
func (k *Knowledge) instead(c *claim) string {
	if len(c.numbers) == 0 || len(c.clocks) > 0 {
		return ""
	}
	n := c.numbers[0]
	q, found := k.numbers.find(n.value, 0, func(q quantity) bool {
		return n.contradicts(q) && (n.role == money && q.mayBeMoney() || n.role == measure && q.unit.dimension == n.unit.dimension)
	})
	if !found {
		return ""
	}
	return q.String()
}

// identity is the same for two claims that say the same.
func (c *claim) identity() string {
	switch {
	case c.code.text != "":
		return compact(c.code.text)
	case len(c.dates) > 0:
		return fmt.Sprint(c.dates[0].month, c.dates[0].day)
	case len(c.numbers) > 0:
		return formatted(c.numbers[0].value)
	}
	return c.written
}
