package figure

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"scn/stdlib/lazy"
)

// Each function here is given the text before a number, the text after it, or both.

const (
	currencyCodes = `usd|eur|gbp|jpy|cny|rmb|chf|cad|aud|nzd|inr|krw|brl|mxn|sek|nok|dkk|pln|sgd|hkd`
	// units are what may follow a number with no space. Any other letters make a code of it, such as the seat 14c.
	units = currencyCodes + `|euros?|dollars?|cents?|yen|p|st|nd|rd|th|am|pm|x|k|bn|pcs?|pt|px|` +
		`[mkµμ]?g|kgs|lbs?|oz|t|[ckmnµμ]?m|mi|ft|in|yd|miles?|m?l|gal|mph|kmh|kph|rpm|` +
		`[mnµμ]?s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|wks?|weeks?|mos?|months?|y|yrs?|years?|` +
		`[kmgt]i?b|bytes?|[kmg]bps|[kmg]?hz|[km]?wh?|v|mah|kcal|cal|psi|bar|[hk]?pa|db`
	// reach is how much of the text before a number can bear on it, in bytes.
	reach = 40
)

var (
	unitAfter    = lazy.Regexp(`^(?:` + units + `)\b`)
	wordAfter    = lazy.Regexp(`^-(?:` + units + `|[a-z]{3}|[a-z]*[g-z][a-z]{2,}|[a-z]{2,}[g-z][a-z]*)(?:$|[^a-z0-9])`) // as in 10-year-old, but not in 2048-b or 10-abcd
	codeAfter    = lazy.Regexp(`^[-_.@:/]?[0-9]|^[-_.@]\pL|^\pL`)
	codeBefore   = lazy.Regexp(`[\pL0-9][-_.@]?$|[0-9][:/]$`)
	prefixEnd    = lazy.Regexp(`\b(?:x|` + currencyCodes + `)$`)
	minusEnd     = lazy.Regexp(`(?:[-–]\**|マイナス)(?:(?:[a-z]{0,2}\p{Sc}|` + currencyCodes + `) ?)?$`)
	figureEnd    = lazy.Regexp(`[0-9](?:` + units + `|[%°\p{Sc}]|°[cf])?$`)
	phoneNumber  = regexp.MustCompile(`\b[0-9]{3}-[0-9]{4}\b`)
	rangeOpening = lazy.Regexp(`(?:^|[^\pL0-9_.:/-]|[\p{Han}\p{Hiragana}\p{Katakana}])(?:0|[1-9][0-9.,]*)(?:` + units + `)?-$`)
	rangeClosing = lazy.Regexp(`^(?:` + units + `)?-(?:0|[1-9][0-9]*)(?:[.,][0-9]+)*(?:` + units + `)?(?:$|[^a-z0-9_:/-]|-[a-z]{3})`)

	lineNumber   = regexp.MustCompile(`(?m)^[ \t>#*-]*([0-9]{1,3})(?:[.)][ \t*]+\S|[.)）、][^\x00-\x7f])`)
	inlineNumber = regexp.MustCompile(`(?:^|[\s(（])([0-9]{1,2})(?:\) +(?:[^ao\s]|a[^n]|an[^d]|o[^r]|or\S)|）)`) // but not the counts in "lamps (1) and desks (2)"
)

func tail(before string) string {
	start := max(len(before)-reach, 0)
	for start > 0 && !utf8.RuneStart(before[start]) {
		start--
	}
	return before[start:]
}

// spaced removes what belongs to scripts without spaces, since those characters join a number to no word.
func spaced(text string) string {
	return strings.Map(func(r rune) rune {
		if Unspaced(r) {
			return ' '
		}
		return r
	}, text)
}

func head(after string) string { return after[:min(len(after), reach)] }

// opensFraction reports whether a full stop after this text is a decimal point, as in .25.
func opensFraction(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return !unicode.IsLetter(last) && !isDigit(last) && !strings.ContainsRune(".)]\"'", last)
}

// beginsWord reports whether a number is no continuation of a code. The second half of a range is none.
func beginsWord(before, after string) bool {
	if strings.HasSuffix(before, " ") {
		return true
	}
	before = spaced(tail(before))
	return !codeBefore().MatchString(before) || prefixEnd().MatchString(before) || rangeOpening().MatchString(before) && !rangeClosing().MatchString(head(after))
}

// endsWord reports whether nothing follows a number but a unit, a word after a hyphen, or the other half of a range.
func endsWord(before, after string) bool {
	if strings.HasPrefix(after, " ") {
		return true
	}
	after = spaced(head(after))
	if rangeClosing().MatchString(after) {
		return !rangeOpening().MatchString(tail(before))
	}
	after = after[len(unitAfter().FindString(after)):]
	return wordAfter().MatchString(after) || !codeAfter().MatchString(after)
}

// minusBefore returns where a number's minus sign stands, or else where the number starts.
// A dash is no minus straight after a word or a figure.
func minusBefore(before, after string) (at int, negative bool) {
	if triangle := strings.TrimRight(before, "▲△"); triangle != before && strings.HasPrefix(after, "円") { // as in Japanese accounts
		return len(triangle), true
	}
	if !strings.ContainsAny(tail(before), "-–ス") {
		return len(before), false
	}
	sign := minusEnd().FindString(tail(before))
	at = len(before) - len(sign)
	earlier := strings.TrimRight(tail(before[:at]), "*") // the end of bold text is no space
	last, size := utf8.DecodeLastRuneInString(earlier)
	lastButOne, _ := utf8.DecodeLastRuneInString(earlier[:len(earlier)-size])
	sameCounter := isDigit(lastButOne) && Unspaced(last) && strings.HasPrefix(after, string(last)) // as in 3時-5時
	if sign == "" || last == '-' || unicode.IsLetter(last) && !Unspaced(last) || sameCounter || figureEnd().MatchString(earlier) {
		return len(before), false
	}
	return at, true
}

// isPhoneNumber reports whether text[start:end] is half of 555-1234. Round numbers, as in 500-1000, are a range.
func isPhoneNumber(text string, start, end int) bool {
	nearby := text[max(start-len(" 555-"), 0):min(end+len("-1234 "), len(text))]
	if !strings.Contains(nearby, "-") {
		return false
	}
	found := phoneNumber.FindString(nearby)
	return found != "" && strings.Contains(found, text[start:end]) && (found[2] != '0' || !strings.HasSuffix(found, "0"))
}

// listNumbers returns the offsets of the numbers that count a list's items:
// a 1 that opens a line, and any that is one of a rising run.
func listNumbers(text string) map[int]bool {
	offsets := map[int]bool{}
	for _, pattern := range []*regexp.Regexp{lineNumber, inlineNumber} {
		seen := map[int]int{} // the offset of each number's latest item
		for _, found := range pattern.FindAllStringSubmatchIndex(text, -1) {
			number, _ := strconv.Atoi(text[found[2]:found[3]])
			previous, follows := seen[number-1]
			if follows && (pattern == lineNumber || number == 2 || offsets[previous]) {
				offsets[previous], offsets[found[2]] = true, true
			}
			if number == 1 && pattern == lineNumber {
				offsets[found[2]] = true
			}
			seen[number] = found[2]
		}
	}
	return offsets
}

// Unspaced reports whether a character's script does not set its words apart.
func Unspaced(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}
