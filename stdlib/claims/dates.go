package claims

import (
	"strconv"
	"strings"
	"time"

	"scn/stdlib/lazy"
)

// date is a day, or with no day a month. A year of 0 is not known.
type date struct{ year, month, day int }

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	dayNumber = `([0-3]?[0-9])(?:st|nd|rd|th)?`
	dayRange  = dayNumber + `(?:(?: ?[-–—] ?| to | and | or | through )` + dayNumber + `)?`
	fullYear  = `((?:19|20|21)[0-9]{2})`
)

var (
	timestamp    = lazy.Regexp(fullYear + `([-/.])([01]?[0-9])[-/.]([0-3]?[0-9])(?:t([0-2][0-9]):([0-5][0-9])(?::[0-9]{2}(?:\.[0-9]+)?)?(z|[-+][0-9]{2}(?::?[0-9]{2})?)?)?`)
	yearLast     = lazy.Regexp(`([0-3]?[0-9])([-/.])([0-3]?[0-9])[-/.]((?:19|20|21)?[0-9]{2})`)
	dayFirst     = lazy.Regexp(`\b` + dayRange + `(?: of |[ -])?` + monthName + `(?:(?:,? |-)` + fullYear + `\b)?`)
	monthFirst   = lazy.Regexp(`\b` + monthName + ` (?:the )?` + dayRange + `\b(?:,? ` + fullYear + `\b)?`)
	monthAlone   = lazy.Regexp(`\b` + monthName + `,? (?:of )?` + fullYear + `\b|` + fullYear + `[-/](0[1-9]|1[0-2])\b`)
	japaneseDate = lazy.Regexp(`(?:(?:(令和|平成|昭和) ?(元|[0-9]{1,2})|([0-9]{4})) ?年(?:[（(][^）)]{1,8}[）)])? ?)?([01]?[0-9]) ?月(?: ?([0-3]?[0-9]) ?日)?`)
	eraYear      = lazy.Regexp(`(令和|平成|昭和) ?(元|[0-9]{1,2}) ?年|\b([rh])([0-9]{1,2})[./]([01]?[0-9])[./]([0-3]?[0-9])\b`)
	slashedPair  = lazy.Regexp(`([0-9]+(?:\.[0-9]+)?)/([0-9]+)`)
	// notADay matches what shows that the number after a month's name is something else: "in May 20% more".
	notADay = lazy.Regexp(`^(?:[:.,][0-9]{2}(?:[^0-9]|$)|,[0-9]{3}(?:[^0-9]|$)| ?%| ?[ap]\.?m\b)`)
)

func (s *scanner) dates() {
	if strings.ContainsAny(s.plain, "-/.") {
		s.numericDates()
	}
	if strings.ContainsAny(s.plain, "年月") {
		s.each(japaneseDate(), func(m match) (claim, bool) {
			return s.dated(m, date{yearOfEra(m.group(1), m.group(2)) + integer(m.group(3)), integer(m.group(4)), integer(m.group(5))})
		})
	}
	s.each(eraYear(), func(m match) (claim, bool) {
		if m.group(3) != "" {
			return s.dated(m, date{yearOfEra(m.group(3), m.group(4)), integer(m.group(5)), integer(m.group(6))})
		}
		return claim{numbers: []number{{quantity: quantity{value: float64(yearOfEra(m.group(1), m.group(2))), role: label}}}}, true
	})
	s.each(dayFirst(), func(m match) (claim, bool) {
		dayFollows := m.group(4) == "" && monthFirst().MatchString(strings.TrimLeft(m.group(0), "0123456789 -")+s.plain[m.end:min(m.end+len(" 30th "), len(s.plain))])
		if dayFollows && !notADay().MatchString(strings.TrimLeft(s.after(m.end), " 0123456789")) || m.group(3) == "may" && !strings.Contains(s.quote(m.span), "M") && m.group(4) == "" && s.countsThings(m.end) {
			return claim{}, false
		}
		return s.days(m, m.group(4), m.group(3), m.group(1), m.group(2))
	})
	s.each(monthFirst(), func(m match) (claim, bool) {
		if notADay().MatchString(s.after(m.end)) && m.group(4) == "" {
			if m.group(3) == "" {
				return claim{}, false
			}
			m.end = m.start + m.groups[5] - m.groups[0] // "March 9 - 10:30"
			return s.days(m, "", m.group(1), m.group(2), "")
		}
		return s.days(m, m.group(4), m.group(1), m.group(2), m.group(3))
	})
	s.each(monthAlone(), func(m match) (claim, bool) {
		if strings.HasPrefix(s.after(m.end), "-") {
			return claim{}, false
		}
		return s.dated(m, date{integer(m.group(2) + m.group(3)), monthNumber(m.group(1)) + integer(m.group(4)), 0})
	})
}

func (s *scanner) numericDates() {
	s.each(timestamp(), func(m match) (claim, bool) {
		c, ok := s.dated(m, date{integer(m.group(1)), integer(m.group(3)), integer(m.group(4))})
		if !ok || m.group(5) == "" {
			return c, ok
		}
		at := clock{minute: integer(m.group(5))*60 + integer(m.group(6)), zone: zoneAt(m.group(7))}
		return claim{parts: []claim{c, {clocks: []clock{at}}}}, true
	})
	s.each(yearLast(), func(m match) (claim, bool) {
		a, b, y := integer(m.group(1)), integer(m.group(3)), integer(m.group(4))
		if y >= 100 {
			return s.dated(m, date{y, a, b}, date{y, b, a})
		}
		c, ok := s.dated(m, date{2000 + y, a, b}, date{2000 + y, b, a}, date{2000 + a, b, y})
		c.code.text = m.group(0) // it may be a version or a sort code
		return c, ok
	})
}

// slashed reads a pair such as 3/4, which is a date, a fraction or a score.
func (s *scanner) slashed() {
	if !strings.Contains(s.plain, "/") {
		return
	}
	s.each(slashedPair(), func(m match) (claim, bool) {
		a, b := integer(m.group(1)), integer(m.group(2))
		c, _ := s.dated(m, date{0, a, b}, date{0, b, a}, date{2000 + b, a, 0}, date{b, a, 0})
		c.code.text = m.group(0)
		c.parts = []claim{bare(m.group(1)), bare(m.group(2))}
		c.parts[1].idle = b == 5 || b == 10 || b == 100
		if len(c.dates) > 0 && !c.parts[1].idle { // small numbers come too easily to vouch for a date
			c.parts[0].numbers[0].role, c.parts[1].numbers[0].role = label, label
		}
		c.idle = a < b && b <= 4
		hasUnit := len(s.meanings(&span{m.start, m.end}, 0)) > 0
		return c, s.standsAlone(m.span) && (!hasUnit || c.idle)
	})
}

// days reads one day of a named month, or two.
func (s *scanner) days(m match, year, month, first, second string) (claim, bool) {
	if month == "may" && s.inWords(m.span) && !strings.Contains(s.quote(m.span), "M") { // "you may first"
		return claim{}, false
	}
	if strings.HasSuffix(s.plain[:m.end], ".") {
		m.end--
	}
	c, ok := s.dated(m, date{integer(year), monthNumber(month), integer(first)})
	if last, isRange := s.dated(m, date{integer(year), monthNumber(month), integer(second)}); ok && isRange && second != "" {
		return claim{span: m.span, parts: []claim{c, last}}, true
	}
	return c, ok
}

// dated returns the claim of those readings that the calendar has room for.
func (s *scanner) dated(m match, readings ...date) (claim, bool) {
	c := claim{span: m.span}
	for _, d := range readings {
		if 1 <= d.month && d.month <= 12 && d.day <= 31 && (d.year == 0 || 1900 <= d.year && d.year < 2200) {
			c.dates = append(c.dates, d)
		}
	}
	return c, len(c.dates) > 0 && s.standsAlone(m.span)
}

func yearOfEra(era, year string) int {
	n := max(integer(year), 1) // the first is written 元
	switch era {
	case "令和", "r":
		return 2018 + n
	case "平成", "h":
		return 1988 + n
	case "昭和":
		return 1925 + n
	}
	return 0
}

func monthNumber(name string) int {
	if name == "" {
		return 0
	}
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", name[:3])/len("jan ") + 1
}

// integer is 0 for what is no whole number.
func integer(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func dateOf(t time.Time) date { return date{t.Year(), int(t.Month()), t.Day()} }

// moment returns the start of a day. One with no year is put in the given year.
func (d date) moment(year int) time.Time {
	if d.year != 0 {
		year = d.year
	}
	return time.Date(year, time.Month(d.month), max(d.day, 1), 0, 0, 0, 0, time.UTC)
}

// covers reports whether a claimed date is a known one, or its month.
func (d date) covers(known date) bool {
	return d.month == known.month && (d.day == 0 || d.day == known.day) && (d.year == 0 || known.year == 0 || d.year == known.year)
}
