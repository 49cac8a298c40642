package claims

import (
	"math"
	"slices"
	"strings"
	"time"
)

// mostAnchors is how many of the latest dates, and of the latest times, others are counted from.
const mostAnchors = 32

// calendar holds the dates and times that are known.
type calendar struct {
	dates      set[date] // each also without its year, and as its month
	yearless   set[date] // those that were given with no year
	clocks     set[clock]
	dateOrder  []date
	clockOrder []clock
	year       int // the latest that was named
}

func (c *calendar) addDate(d date) {
	for _, form := range []date{d, {0, d.month, d.day}, {d.year, d.month, 0}, {0, d.month, 0}} {
		c.dates.add(form)
	}
	if d.year == 0 {
		c.yearless.add(d)
		c.yearless.add(date{0, d.month, 0})
	} else {
		c.year = d.year
	}
	if !slices.Contains(latest(c.dateOrder, mostAnchors), d) {
		c.dateOrder = append(c.dateOrder, d)
	}
}

func (c *calendar) addClock(at clock) {
	c.clocks.add(at)
	if !slices.Contains(latest(c.clockOrder, mostAnchors), at) {
		c.clockOrder = append(c.clockOrder, at)
	}
}

// anchors returns the dates that others may be counted from: the latest, and the first, which is often today's.
func (c *calendar) anchors() []date {
	return slices.Concat(c.dateOrder[:min(len(c.dateOrder), 2)], latest(c.dateOrder, mostAnchors))
}

func (c *calendar) hasDate(d date) bool { return c.dates[d] || c.yearless[date{0, d.month, d.day}] }

// hasClock accepts a known time, also in another zone where there is talk of zones.
func (c *calendar) hasClock(at clock, zoneTalk bool) bool {
	if c.clocks[at] {
		return true
	}
	for known := range c.clocks {
		apart := at.minute - known.minute
		switch {
		case at.zone.known && known.zone.known:
			if (apart-at.zone.offset+known.zone.offset)%minutesADay == 0 {
				return true
			}
		case apart == 0, at.zone.named && known.zone.named && apart%30 == 0, zoneTalk && (at.zone.named || known.zone.named) && apart%60 == 0:
			return true
		}
	}
	return false
}

// reachesClock reports whether a time lies a given duration from a known one.
func (c *calendar) reachesClock(at clock, operands []quantity) bool {
	for _, q := range operands {
		lengths := []float64{q.value, q.value * 60}
		if q.unit.dimension == duration && q.unit.size < day {
			lengths = []float64{q.value * q.unit.size / minute}
		} else if q.role != unknown {
			continue
		}
		for _, minutes := range lengths {
			for _, from := range latest(c.clockOrder, mostAnchors) {
				if n := int(math.Round(minutes)); n < minutesADay && ((from.minute+n-at.minute)%minutesADay == 0 || (from.minute-n-at.minute)%minutesADay == 0) {
					return true
				}
			}
		}
	}
	return false
}

// reachesDate reports whether a date lies a given duration from a known one, or where words such as "tomorrow" point.
func (c *calendar) reachesDate(d date, operands []quantity, used func(terms ...string) bool) bool {
	for _, anchor := range c.anchors() {
		from := anchor.moment(c.someYear())
		is := func(t time.Time) bool {
			reached := dateOf(t)
			if anchor.year == 0 {
				reached.year = 0
			}
			return d.covers(reached)
		}
		if anchor.day == 0 && d.day != 0 {
			if is(from) || is(from.AddDate(0, 1, -1)) {
				return true
			}
			continue
		}
		if slices.ContainsFunc(pointedAt(from, used), is) || slices.ContainsFunc(operands, func(q quantity) bool { return slices.ContainsFunc(shifted(from, q), is) }) {
			return true
		}
	}
	return false
}

// someYear is for dates that have none. Failing a named one, it is a leap year, which has every day.
func (c *calendar) someYear() int {
	if c.year == 0 {
		return 2000
	}
	return c.year
}

// shifted returns the days that lie a duration before and after one. A period may count its first day, and only working days.
func shifted(from time.Time, q quantity) (days []time.Time) {
	const mostDays, mostWorkingDays = 100 * 366, 90
	size := q.unit.size
	if q.role == unknown {
		size = day
	} else if q.unit.dimension != duration {
		return nil
	}
	length := math.Abs(q.value) * size
	if length > mostDays*day || length < hour {
		return nil
	}
	n := int(math.Ceil(length / day))
	if size >= month {
		months := int(math.Round(length / month))
		return []time.Time{from.AddDate(0, months, 0), from.AddDate(0, months, -1), from.AddDate(0, -months, 0)}
	}
	days = []time.Time{from.AddDate(0, 0, n), from.AddDate(0, 0, n-1), from.AddDate(0, 0, -n)}
	if q.unit.size == day && n <= mostWorkingDays {
		for n > 0 {
			if from = from.AddDate(0, 0, 1); from.Weekday() != time.Saturday && from.Weekday() != time.Sunday {
				n--
			}
		}
		days = append(days, from)
	}
	return days
}

// pointedAt returns the days that the words which were used can mean, seen from one.
func pointedAt(from time.Time, used func(terms ...string) bool) (days []time.Time) {
	add := func(offsets ...int) {
		for _, n := range offsets {
			days = append(days, from.AddDate(0, 0, n))
		}
	}
	if used("tomorrow", "overnight", "next day", "the day", "明日", "あした", "翌日") {
		add(1)
	}
	if used("yesterday", "the day", "昨日", "昨夜", "前日") {
		add(-1)
	}
	if used("明後日", "あさって") || used("tomorrow") && used("the day") {
		add(2)
	}
	if used("一昨日", "おととい") || used("yesterday") && used("the day") {
		add(-2)
	}
	if used(zoneWords()...) {
		add(-1, 1)
	}
	anyDay := used("next week", "last week", "this week", "weekend", "今週", "来週", "先週", "週末")
	for n := -13; n <= 13; n++ {
		weekday := (int(from.Weekday()) + n + 14) % 7
		if anyDay || used(strings.ToLower(time.Weekday(weekday).String()), string([]rune("日月火水木金土")[weekday])+"曜") {
			add(n)
		}
	}
	if used("next month", "last month", "this month", "the month", "monthly", "今月", "来月", "先月", "翌月", "月末") {
		for n := -1; n <= 1; n++ {
			first := from.AddDate(0, n, 1-from.Day())
			days = append(days, first, first.AddDate(0, 1, -1), from.AddDate(0, n, 0))
		}
	}
	if used(strings.ToLower(from.Month().String())) {
		add(1-from.Day(), from.AddDate(0, 1, -from.Day()).Day()-from.Day()) // its first day and its last
	}
	if used("next year", "last year", "annual", "annually", "yearly", "来年", "去年", "昨年") {
		days = append(days, from.AddDate(1, 0, 0), from.AddDate(-1, 0, 0))
	}
	return days
}

// zoneWords show that times may have been converted.
func zoneWords() []string {
	return []string{"timezone", "tz", "zone", "local", "est", "edt", "pst", "pdt", "cet", "cest", "jst", "時差", "タイムゾーン", "現地時間", "日本時間"}
}

// spans reports whether a number is the time between two known dates, or between two known times.
func (c *calendar) spans(n number) bool {
	sizes := []float64{n.unit.size}
	if n.role == unknown {
		sizes = []float64{day, year}
	} else if n.unit.dimension != duration {
		return false
	}
	const mostEnds = 12
	for _, size := range sizes {
		dates := latest(c.anchors(), mostEnds)
		for i, a := range dates {
			for _, b := range dates[:i] {
				apart := math.Abs(float64(a.moment(c.someYear()).Unix()-b.moment(c.someYear()).Unix())) / size
				// Days may be counted with both ends, and an age is rounded down.
				if a != b && size >= hour && (n.fits(apart, n.rounding()) || size == day && n.value == apart+1 || n.value == math.Floor(apart)) {
					return true
				}
			}
		}
		clocks := latest(c.clockOrder, mostEnds)
		for _, a := range clocks {
			for _, b := range clocks {
				apart := a.minute - b.minute
				if a.zone.known && b.zone.known {
					ahead := a.zone.offset - b.zone.offset
					if size == hour && n.fits(float64(ahead)/60, 0) {
						return true
					}
					apart -= ahead
				}
				if size < day && n.fits(float64((apart+2*minutesADay)%minutesADay)*minute/size, n.roundingOfResult()) {
					return true
				}
			}
		}
	}
	return false
}
