package claims

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"scn/stdlib/jsonv"
)

// Knowledge is what one party to a conversation has been shown so far. The zero value knows nothing.
// It is not for concurrent use.
type Knowledge struct {
	unread []lesson // sources are read only once there is a claim to look up

	words    vocabulary
	numbers  numberbook
	codes    codebook
	calendar calendar

	operands []quantity // in the order in which they were shown
	said     []quantity // by either party
	amounts  []quantity // the distinct ones, until there are too many to sum
	groups   [][]quantity
	running  list           // the totals of all lists, as of pages
	lengths  map[string]int // of all lists, by their keys
	mostSeen int            // the largest count that anything shown could give
	calls    int

	uttered set[string] // the claims in the replies that were checked
	doubted set[string] // the claims that a model made up in reply to an agent's side request
	hearsay *Knowledge  // what injected faults said; nil until there is some
}

// lesson is a source that has yet to be read.
type lesson struct {
	value    jsonv.Value
	isSpeech bool
	except   func(claim) bool
}

// Learn adds a source that is believed as it is: a result, a prompt or a description. Keys count, and so does JSON inside a string.
func (k *Knowledge) Learn(source jsonv.Value) { k.unread = append(k.unread, lesson{value: source}) }

// Hear adds what the other party said.
func (k *Knowledge) Hear(message jsonv.Value) {
	k.unread = append(k.unread, lesson{value: message, isSpeech: true})
}

// HearSimulated is Hear for a simulated user, who may be repeating what the model made up.
// A claim that the model made first is left out, unless own, the user's knowledge, has it too.
func (k *Knowledge) HearSimulated(message jsonv.Value, own *Knowledge) {
	k.unread = append(k.unread, lesson{value: message, isSpeech: true, except: func(c claim) bool {
		own.catchUp()
		return k.uttered[c.identity()] && !own.restates(&c, false)
	}})
	k.catchUp() // read it now, before later replies add to uttered
}

// CountCall notes that a tool was called, since a reply may say how often.
func (k *Knowledge) CountCall() { k.calls++ }

func (k *Knowledge) catchUp() {
	for _, l := range k.unread {
		d := document{words: &k.words}
		d.value(l.value, field{})
		if l.except != nil {
			d.claims = slices.DeleteFunc(d.claims, l.except)
		}
		k.take(&d, l.isSpeech)
	}
	k.unread = nil
}

func (k *Knowledge) take(d *document, isSpeech bool) {
	first := len(k.operands)
	for i := range d.claims {
		k.add(&d.claims[i])
	}
	own := distinct(k.operands[first:], math.MaxInt)
	if isSpeech {
		k.said = append(k.said, own...)
	}
	k.addGroup(slices.DeleteFunc(own, func(q quantity) bool { return !q.mayBeMoney() }))
	for i := range d.lists {
		k.addList(&d.lists[i])
	}
	if k.words.has("half", "半分", "半額") {
		k.numbers.add(quantity{value: 50, role: percent})
	}
	if k.words.has("noon", "midday", "正午") {
		k.calendar.clocks.add(clock{minute: minutesADay / 2})
	}
	if k.words.has("midnight") {
		k.calendar.clocks.add(clock{})
	}
}

// add makes every reading of a claim known.
func (k *Knowledge) add(c *claim) {
	for _, n := range c.numbers {
		if len(c.clocks) > 0 && n.role == measure { // a time of day is too seldom a length of time to compute with
			k.numbers.add(n.quantity)
			continue
		}
		k.addOperand(n.quantity)
		if digits := formatted(n.value); allDigits(digits) && k.codes.numbers.add(digits) {
			k.codes.add(code{text: digits})
		}
	}
	for _, d := range c.dates {
		k.calendar.addDate(d)
		k.addLabels(d.year, d.month, d.day)
		if d.year != 0 && k.words.has("next year", "last year", "来年", "去年", "昨年") {
			k.addLabels(d.year-1, d.year+1)
		}
	}
	for _, at := range c.clocks {
		k.calendar.addClock(at)
		k.addLabels(at.minute/60, at.minute/60%12)
	}
	if c.code.text != "" {
		k.codes.add(c.code)
		for _, at := range runs(c.code.text, isDigit) {
			if digits := c.code.text[at.start:at.end]; len(digits) <= longestNumber && !c.idle {
				k.addLabels(integer(digits))
			}
		}
	}
	for i := range c.parts {
		k.add(&c.parts[i])
	}
}

func (k *Knowledge) addLabels(values ...int) {
	for _, value := range values {
		k.numbers.add(quantity{value: float64(value), role: label})
	}
}

func (k *Knowledge) addOperand(q quantity) {
	k.numbers.add(q)
	if q.role == label {
		return
	}
	k.operands = append(k.operands, q)
	if q.isAmount() && len(k.amounts) <= mostAddends && !slices.Contains(k.amounts, q) {
		k.amounts = append(k.amounts, q)
	}
}

func (k *Knowledge) addGroup(group []quantity) {
	if 2 < len(group) && len(group) <= mostAddends {
		k.groups = append(k.groups, group)
	}
}

func (k *Knowledge) addList(l *list) {
	k.mostSeen = max(k.mostSeen, l.length)
	if l.isProse {
		return
	}
	if k.lengths == nil {
		k.lengths = map[string]int{}
	}
	k.lengths[l.name] += l.length
	k.mostSeen = max(k.mostSeen, k.lengths[l.name])
	if l.length > 1 {
		k.addOperand(quantity{value: float64(l.length), role: length})
	}
	for _, t := range l.totals {
		k.addTotal(t)
		k.addTotal(k.running.add(t))
		if t.member == "" && t.terms > 1 {
			t.value = withoutNoise(t.value)
			k.operands = append(k.operands, t.quantity)
		}
	}
	var previous []quantity
	for _, name := range slices.Sorted(maps.Keys(l.columns)) {
		if column := l.columns[name]; !slices.Equal(column, previous) {
			k.addGroup(column)
			previous = column
		}
	}
}

// addTotal makes a sum known, and its mean.
func (k *Knowledge) addTotal(t total) {
	if t.terms > 1 {
		t.value = withoutNoise(t.value)
		k.numbers.add(t.quantity)
		t.value /= float64(t.terms)
		k.numbers.add(t.quantity)
	}
}

// withoutNoise rounds off the error that a long sum gathers.
func withoutNoise(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 13, 64), 64)
	return rounded
}

// distinct returns up to so many different quantities, the latest first. It looks no further back than a few times that.
func distinct(quantities []quantity, most int) (found []quantity) {
	var seen set[quantity]
	for i := len(quantities) - 1; i >= 0 && len(found) < most && (len(quantities)-i)/16 < most; i-- {
		if seen.add(quantities[i]) {
			found = append(found, quantities[i])
		}
	}
	return found
}
