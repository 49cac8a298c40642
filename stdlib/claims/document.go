package claims

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// document is all that was read from one message or result.
type document struct {
	claims []claim
	words  *vocabulary
	lists  []list
	// isReply leaves out of the claims what asserts nothing in a reply, though it would serve as a source.
	isReply bool

	seen   set[[2]string] // the strings that were read, by their keys
	fields map[fieldKey]field
}

type fieldKey struct {
	key      string
	role     role
	currency currencies
	cents    bool
}

var (
	jsonOpening = lazy.Regexp(`\{\s*"|\[\s*(?:"|\{\s*")`)
	// program matches a fenced block in a programming language, whose numbers are not about the world.
	program  = lazy.Regexp("(?s)```(?:python|py|js|javascript|ts|typescript|go|rust|java|c|cpp|ruby|php|sql|css|html|bash|sh|shell)\n.*?(?:```|$)")
	listItem = lazy.Regexp(`(?m)^\s*(?:[-*•|]|[0-9]+[.)]) |^\s*・`)
	// numberedKey matches keys such as address1 or line_2.
	numberedKey = lazy.Regexp(`^[a-z_]{4,}[0-9]{1,2}(?:_[a-z_]+)?$`)
	version     = lazy.Regexp(`^v?([0-9]+\.[0-9]+)(?:\.[0-9]|$)`)
	embeddedDay = lazy.Regexp(`((?:19|20)[0-9]{2})[-_/]?(0[1-9]|1[0-2])[-_/]?([0-3][0-9])`)
)

func readReply(reply string) *document {
	d := &document{words: &vocabulary{}, isReply: true}
	if strings.Contains(reply, "```") {
		reply = program().ReplaceAllString(reply, "\n")
	}
	d.text(reply, field{})
	return d
}

// text reads prose, and the JSON in it as JSON.
func (d *document) text(s string, in field) {
	done := 0
	for from := 0; strings.ContainsAny(s[from:], "{["); {
		opening := jsonOpening().FindStringIndex(s[from:])
		if opening == nil {
			break
		}
		start := from + opening[0]
		value, size := leadingJSON(s[start:])
		if from = start + max(size, 1); !value.IsNull() {
			d.prose(s[done:start], in)
			d.value(value, in)
			done = from
		}
	}
	d.prose(s[done:], in)
}

// leadingJSON returns the value that s opens with and its size, or else null and how far s is sound.
func leadingJSON(s string) (value jsonv.Value, size int) {
	raw, err := jsontext.NewDecoder(strings.NewReader(s)).ReadValue()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return value, min(int(syntax.ByteOffset), len(s))
	} else if err != nil {
		return value, len(s)
	}
	value, _ = jsonv.Parse([]byte(raw))
	return value, len(raw)
}

func (d *document) prose(s string, in field) {
	t := newText(s)
	d.words.add(t.plain)
	claims := readProse(t, in)
	if d.isReply {
		excuseSuggestions(t, claims)
	} else {
		claims = append(claims, hiddenIn(t, claims)...)
	}
	d.claims = append(d.claims, claims...)
	if strings.Contains(s, "\n") {
		items := len(listItem().FindAllStringIndex(s, -1))
		if in.name != "" || items == 0 && !d.isReply && strings.Count(s, ",") > strings.Count(s, "\n") && !strings.Contains(s, ". ") { // lines of data
			items = strings.Count(s, "\n") + 1
		}
		d.lists = append(d.lists, list{length: items, isProse: true})
	}
}

// hiddenIn returns what a source holds beyond its claims: LH402 in "LH 402", 2.14 in "v2.14.3", and the date in "report_20270309.pdf".
func hiddenIn(t text, claims []claim) (hidden []claim) {
	for _, c := range claims {
		digits := t.plain[c.start:c.end]
		if before := t.plain[max(c.start-len(" abcde "), 0):c.start]; isDigit(digits[0]) && strings.HasSuffix(before, " ") {
			if words := runs(before, isLetter); len(words) > 0 && words[len(words)-1].end == len(before)-1 {
				hidden = append(hidden, claim{code: code{text: before[words[len(words)-1].start:] + digits}})
			}
		}
		if len(c.dates) == 0 && len(digits) >= len("20270309") {
			if found := embeddedDay().FindStringSubmatch(digits); found != nil {
				hidden = append(hidden, claim{dates: []date{{integer(found[1]), integer(found[2]), integer(found[3])}}})
			}
		}
		if found := version().FindStringSubmatch(c.code.text); found != nil {
			release := bare(found[1])
			release.numbers[0].role = label
			hidden = append(hidden, release)
		}
		if c.code.text == "" && len(c.numbers) > 0 && strings.ContainsFunc(digits, func(r rune) bool { return r == '.' || 'a' <= r && r <= 'z' }) { // a version, or 14c
			hidden = append(hidden, claim{code: code{text: digits}, idle: true})
		}
	}
	return hidden
}

// value reads JSON, and returns the quantity of a number.
func (d *document) value(v jsonv.Value, in field) (q quantity, isNumber bool) {
	switch v.Kind() {
	case jsonv.KindNumber:
		return d.number(v, in)
	case jsonv.KindString:
		const longestNumeric = 24
		first := len(d.claims)
		mayRecur := len(v.Text()) > longestNumeric || !hasDigit(v.Text())
		if !mayRecur || d.seen.add([2]string{in.name, v.Text()}) {
			d.text(v.Text(), in)
		}
		if read := d.claims[first:]; !mayRecur && len(read) > 0 && len(read[0].numbers) > 0 && read[0].written == v.Text() {
			return read[0].numbers[0].quantity, true
		}
	case jsonv.KindArray:
		l := list{name: in.name, length: v.Len()}
		for _, item := range v.Items() {
			if item.Kind() == jsonv.KindObject {
				l.addRecord(item, d.object(item, in))
			} else if q, ok := d.value(item, in); ok {
				l.addRecord(item, []cell{{in.name, q}})
			}
		}
		d.lists = append(d.lists, l)
	case jsonv.KindObject:
		d.object(v, in)
	}
	return quantity{}, false
}

// object reads an object, and returns its own numbers. If its members are all alike, it is a list too.
func (d *document) object(v jsonv.Value, in field) (cells []cell) {
	if named := currencyField(v); named != 0 {
		in.currency = named
	}
	l, records := list{name: in.name, length: v.Len()}, 0
	for key, item := range v.Members() {
		if d.seen.add([2]string{"", key}) && (!d.isReply || !numberedKey().MatchString(key)) {
			d.prose(key, field{role: label})
		}
		if d.isReply && strings.Contains(key, "confidence") { // which is the writer's own to give
			continue
		}
		inner := d.field(in, key)
		if item.Kind() == jsonv.KindObject {
			records++
			l.addRecord(item, d.object(item, inner))
		} else if q, ok := d.value(item, inner); ok {
			cells = append(cells, cell{key, q})
		}
	}
	if len(cells) == v.Len() {
		for _, c := range cells {
			l.addRecord(jsonv.Value{}, []cell{{in.name, c.quantity}})
		}
	}
	if records == v.Len() || len(cells) == v.Len() {
		d.lists = append(d.lists, l)
	}
	if d.isReply {
		return cells
	}
	if y, m, dd := v.Get("year"), v.Get("month"), v.Get("day"); !m.IsNull() {
		d.claims = append(d.claims, claim{dates: []date{{integer(y.Text()), integer(m.Text()), integer(dd.Text())}}})
	}
	if total, ok := lineTotal(cells); ok {
		cells = append(cells, total)
		d.claims = append(d.claims, claim{numbers: []number{{quantity: total.quantity}}})
	}
	return cells
}

// field is in.member, which a long list would otherwise work out for each of its records.
func (d *document) field(in field, key string) field {
	at := fieldKey{key, in.role, in.currency, in.cents}
	f, ok := d.fields[at]
	if !ok {
		if d.fields == nil {
			d.fields = map[fieldKey]field{}
		}
		f = in.member(key)
		d.fields[at] = f
	}
	return f
}

func (d *document) number(v jsonv.Value, in field) (quantity, bool) {
	digits := strings.TrimPrefix(v.Text(), "-")
	c := claim{written: v.Text()}
	if allDigits(digits) && (len(digits) > longestNumber || in.role == label && len(digits) > len("2027")) {
		c.code.text = digits
		d.claims = append(d.claims, c)
		return quantity{}, false
	}
	meanings := in.meanings(digits, false)
	c.numbers = readings(v.Float(), stepOf(digits, v.Float()), false, meanings)
	if !d.isReply && allDigits(digits) {
		c.parts = otherReadings(digits, in)
	}
	d.claims = append(d.claims, c)
	return c.numbers[0].quantity, true
}

// otherReadings returns what a whole number in a result may be as well: an hour, a date, or a moment as Unix counts it.
func otherReadings(digits string, in field) []claim {
	n, _ := strconv.ParseInt(digits, 10, 64)
	const year2001, year2100 = 1e9, 4.1e9
	if n > 1000*year2001 {
		n /= 1000
	}
	switch {
	case n <= 24 && in.isTime:
		return []claim{{clocks: clocksAt(int(n), 0, false)}}
	case year2001 < n && n < year2100 && in.role == unknown:
		t := time.Unix(n, 0).UTC()
		return []claim{{dates: []date{dateOf(t)}, clocks: []clock{{t.Hour()*60 + t.Minute(), zoneAt("utc")}}}}
	case len(digits) == len("20270309") && embeddedDay().MatchString(digits):
		return []claim{{dates: []date{{int(n / 1e4), int(n / 100 % 100), int(n % 100)}}}}
	}
	return nil
}
