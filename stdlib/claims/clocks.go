package claims

import (
	"strings"

	"scn/stdlib/lazy"
)

// clock is a time of day, to the minute.
type clock struct {
	minute int // since midnight
	zone   zone
}

// zone is what was said of a time's zone.
type zone struct {
	named  bool
	known  bool // its offset is, which that of "local time" is not
	offset int  // minutes east of UTC
}

const (
	minutesADay = 24 * 60
	meridiem    = `([ap])(?:m\b|\.m\b\.?)`
)

var (
	// twelveHour matches 7pm and 7:30 p.m., and 7-9pm, whose first time borrows from the second.
	twelveHour     = lazy.Regexp(`(?:\b([01]?[0-9])(?::([0-5][0-9]))?(?: ?[-–—] ?| to ))?\b([01]?[0-9])(?:[:. ]([0-5][0-9])(?::[0-5][0-9])?)? ?` + meridiem)
	spokenTime     = lazy.Regexp(`\b(?:(half|quarter) (past|to) ([01]?[0-9])|([01]?[0-9]) o'clock|12(?::00)? (noon|midnight))\b`)
	japaneseTime   = lazy.Regexp(`(?:(午前|午後|朝|昼|夕方|夜|晩)の? ?)?(?:([0-2]?[0-9])[-~])?([0-2]?[0-9])(?:時(間)?(?:(半)|([0-5]?[0-9])分(?:[0-5]?[0-9]秒)?)?)`)
	twentyFourHour = lazy.Regexp(`(午前|午後)? ?([0-2]?[0-9]):([0-5][0-9])(:[0-5][0-9](?:\.[0-9]+)?)?(z\b|\+[0-9]{2}:[0-9]{2})?`)
	zoneAfter      = lazy.Regexp(`^ ?[(（]?(?:(?:utc|gmt) ?([-+][0-9]{1,2}(?::?[0-9]{2})?)|(utc|gmt|[ecmp][sd]?t|ces?t|[bijk]st|ae[sd]t|sgt|hkt|eastern|central|mountain|pacific|local)\b|(?:[a-z]+ ){1,3}time\b|in (?:[^t]|t[^h])|[\p{Han}\p{Katakana}ー]+時間)`)
	zoneBefore     = lazy.Regexp(`[\p{Han}\p{Katakana}ー]時間[でのは:]?[^。\n]*$`)
)

func (s *scanner) clocks() {
	s.each(twelveHour(), func(m match) (claim, bool) {
		h := integer(m.group(3))
		c := s.timed(m, []clock{{minute: inHalf(h, m.group(5) == "p")*60 + integer(m.group(4))}})
		if m.group(1) != "" {
			first := s.timed(m, clocksAt(integer(m.group(1)), integer(m.group(2)), false))
			if m.group(2) == "" {
				first.numbers = bare(m.group(1)).numbers // "for 4 - 7pm"
			}
			c = claim{parts: []claim{first, c}}
		}
		return c, s.standsAlone(m.span)
	})
	s.each(spokenTime(), func(m match) (claim, bool) {
		h, minutes := integer(m.group(3)+m.group(4)), 0
		switch m.group(1) + m.group(2) + m.group(5) {
		case "halfpast":
			minutes = 30
		case "quarterpast":
			minutes = 15
		case "quarterto":
			h, minutes = h+11, 45
		case "noon":
			return s.timed(m, clocksAt(12, 0, true)), true
		case "midnight":
			return s.timed(m, clocksAt(0, 0, true)), true
		}
		return s.timed(m, clocksAt(h%12, minutes, false)), true
	})
	if strings.Contains(s.plain, "時") {
		s.each(japaneseTime(), s.japaneseClock)
	}
	if strings.Contains(s.plain, ":") {
		s.each(twentyFourHour(), s.digitalClock)
	}
}

func (s *scanner) japaneseClock(m match) (claim, bool) {
	if m.group(4) != "" { // hours, not o'clock
		halves := number{quantity: quantity{value: float64(integer(m.group(3))) + 0.5, role: measure, unit: unit{duration, hour, 0}}, step: 0.1}
		return claim{numbers: []number{halves}}, m.group(5) != "" && s.standsAlone(m.span)
	}
	minutes := integer(m.group(6))
	if m.group(5) != "" {
		minutes = 30
	}
	c := s.timed(m, clocksIn(m.group(1), integer(m.group(3)), minutes, false))
	if m.group(2) != "" {
		c = claim{parts: []claim{s.timed(m, clocksAt(integer(m.group(2)), 0, false)), c}}
	}
	return c, true
}

func (s *scanner) digitalClock(m match) (claim, bool) {
	if strings.HasPrefix(m.group(0), " ") {
		m.start++
	}
	h, minutes := integer(m.group(2)), integer(m.group(3))
	c := s.timed(m, clocksIn(m.group(1), h, minutes, m.group(2)[0] == '0' || m.group(4) != ""))
	for i := range c.clocks {
		if m.group(5) != "" {
			c.clocks[i].zone = zoneAt(m.group(5))
		}
	}
	if m.group(4) == "" { // it may be a length of time
		for _, size := range []float64{minute, 1} {
			c.numbers = append(c.numbers, number{quantity: quantity{value: float64(h*60 + minutes), role: measure, unit: unit{duration, size, 0}}})
		}
	}
	return c, s.standsAlone(m.span)
}

// timed returns the claim of a time, in the zone that stands beside it.
func (s *scanner) timed(m match, readings []clock) claim {
	in := zone{named: zoneBefore().MatchString(s.before(m.start))}
	if found := zoneAfter().FindStringSubmatch(s.after(m.end)); found != nil {
		in = zoneAt(found[1] + found[2])
		in.named = true
	}
	for i := range readings {
		readings[i].zone = in
	}
	return claim{clocks: readings}
}

// clocksAt returns both times that an hour up to 12 may mean, unless it is certainly on the 24-hour clock.
func clocksAt(hour, minute int, certain bool) []clock {
	clocks := []clock{{minute: (hour*60 + minute) % minutesADay}}
	if !certain && hour <= 12 {
		clocks = append(clocks, clock{minute: ((hour+12)*60 + minute) % minutesADay})
	}
	return clocks
}

// clocksIn is clocksAt for a time that may follow a Japanese word for a part of the day.
func clocksIn(part string, hour, minute int, certain bool) []clock {
	if among(part, "午前 午後 朝 夕方") && hour != 12 {
		return clocksAt(inHalf(hour, part == "午後" || part == "夕方"), minute, true)
	}
	return clocksAt(hour, minute, certain)
}

func inHalf(hour int, afternoon bool) int {
	if afternoon || hour > 12 {
		return hour%12 + 12
	}
	return hour % 12
}

// zoneAt reads an offset such as +09:00, or an abbreviation that has only one meaning.
func zoneAt(name string) zone {
	if name == "" {
		return zone{}
	}
	if name[0] == '+' || name[0] == '-' {
		digits := strings.ReplaceAll(name[1:], ":", "")
		offset := integer(digits) * 60
		if len(digits) > 2 {
			offset = integer(digits)/100*60 + integer(digits)%100
		}
		if name[0] == '-' {
			offset = -offset
		}
		return zone{true, true, offset}
	}
	hours, known := map[string]int{"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "jst": 9, "kst": 9, "sgt": 8, "hkt": 8, "edt": -4, "pdt": -7}[name]
	return zone{true, known, hours * 60}
}
