package claims

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"scn/stdlib/lazy"
)

// reach is how much of the text on either side of a figure can bear on it, in bytes.
const reach = 48

// scanner reads the claims in prose. Each of its steps blots out what it has read, so that the next cannot misread it.
type scanner struct {
	text
	unread []byte
	key    field // of the JSON member that the prose is the value of
	claims []claim
}

const blot = '|'

const (
	httpStatus = `(?:20[0124]|30[124]|40[0134589]|41[03]|42[29]|50[0-4])`
	// inSentence matches one more character of the same sentence, or of the same brackets.
	inSentence = `(?:[^.)）。\n?!？]|\.\S)`
)

var (
	// idiom matches digits that say nothing about the matter in hand.
	idiom = lazy.Regexp(`\b(?:24/7(?:/365)?|24x7|50/50|1:1|1-on-1|401\(?k\)?|w-[249]|utf-?(?:8|16)|sha-?(?:1|256|512)|base64|i18n|a11y|covid-19|oauth ?2|` +
		`(?:iso|rfc)[ -]?[0-9]{3,5}|(?:12|24)[ -]?(?:hour|h) (?:clock|format|time|notation)|(?:utc|gmt) ?[-+][0-9]{1,2}(?::?[0-9]{2})?|` +
		`scale (?:of|from) [01](?: to |[-–])(?:5|10)|[45]xx|(?:call|dial|contact) (?:911|112|999|988)|[48]k (?:monitor|tv|video|display|screen|resolution)s?)\b|24時間(?:表記|制|365日)|11[09]番`)
	// statusCode matches how a reply names a kind of error, whether or not the tool gave the number.
	statusCode = lazy.Regexp(`(?:\b(?:http|status|error)(?: code)?|エラー|ステータス(?:コード)?)[ :(（]*` + httpStatus + `\b|\b` + httpStatus +
		`[ (/]*(?:エラー|(?:error|status|response|ok|bad|unauthori[sz]ed|forbidden|not found|conflict|too many|rate limit|internal|service unavailable|unavailable|gateway)\b)`)
	// example matches what is offered as a pattern for the user's answer.
	example = lazy.Regexp(`(?:\be\.g\.|\bfor example|\bfor instance|\bexample:|\bsuch as|(?:\b(?:looks?|something|formatted) |, |\()like\b|\bin the form(?:at)?\b|\bformat:|例えば|たとえば|例:|例）)` +
		inSentence + `*|[^、。\s]+(?:のよう[なに]|などの形式|の形式)`)
	// proposal matches words that suggest a day or a time.
	proposal = lazy.Regexp(`\b(?:how about|what about|shall we say|i can offer|i(?:'d| would)? suggest)` + inSentence + `*|\b(?:would|does|will) ` + inSentence + `+ (?:works?|suit)\b|[^。\n]+はいかが`)
)

// readProse returns the claims of a text, in order.
func readProse(t text, key field) []claim {
	if !hasDigit(t.plain) && !strings.ContainsAny(t.plain, "@/") && !strings.Contains(t.plain, "www.") {
		return nil
	}
	s := scanner{text: t, unread: []byte(t.plain), key: key}
	s.addresses()
	s.dates()
	s.clocks()
	s.each(idiom(), s.idle)
	s.each(statusCode(), s.idle)
	s.phoneNumbers()
	s.slashed()
	s.numbers()
	s.codes()
	slices.SortFunc(s.claims, func(a, b claim) int { return a.start - b.start })
	return s.claims
}

func (s *scanner) idle(m match) (claim, bool) {
	return claim{idle: true, code: code{text: m.group(0)}}, s.standsAlone(m.span)
}

// excuseSuggestions marks the claims that a reply only suggests: "your order id (e.g. #W0000000)", "would 11:00 work?". An amount is never one.
func excuseSuggestions(t text, claims []claim) {
	excuse := func(pattern *regexp.Regexp, applies func(*claim) bool) {
		rest := claims
		for _, at := range pattern.FindAllStringIndex(t.plain, -1) {
			for ; len(rest) > 0 && rest[0].start < at[1]; rest = rest[1:] {
				if c := &rest[0]; c.start >= at[0] && applies(c) {
					c.idle = true
				}
			}
		}
	}
	if len(claims) > 0 {
		excuse(example(), func(c *claim) bool { return len(c.numbers) == 0 || c.numbers[0].role != money })
		excuse(proposal(), (*claim).isMoment)
	}
}

// match is one match of a pattern.
type match struct {
	span
	in     string
	groups []int
}

func (m match) group(i int) string {
	if m.groups[2*i] < 0 {
		return ""
	}
	return m.in[m.groups[2*i]:m.groups[2*i+1]]
}

// each offers read every match of a pattern in what is unread. A claim with no span of its own gets the match's.
func (s *scanner) each(pattern *regexp.Regexp, read func(match) (claim, bool)) {
	unread := string(s.unread)
	for _, stretch := range nearDigits(unread) {
		for _, groups := range pattern.FindAllStringSubmatchIndex(unread[stretch.start:stretch.end], -1) {
			m := match{span{stretch.start + groups[0], stretch.start + groups[1]}, unread[stretch.start:], groups}
			if c, ok := read(m); ok {
				if c.end == 0 {
					c.span = m.span
				}
				s.take(c)
			}
		}
	}
}

// nearDigits returns the stretches of whole words around a text's digits. It spares the patterns most of a long text.
func nearDigits(plain string) (stretches []span) {
	const margin = 24
	for _, digits := range runs(plain, isDigit) {
		last := len(stretches) - 1
		if last < 0 || digits.start-margin > stretches[last].end {
			stretches = append(stretches, span{max(digits.start-margin, 0), 0})
			last++
		}
		end := min(digits.end+margin, len(plain))
		for end < min(digits.end+reach, len(plain)) && isLetter(plain[end]) {
			end++
		}
		stretches[last].end = end
	}
	return stretches
}

func (s *scanner) take(c claim) {
	c.written = s.quote(c.span)
	s.claims = append(s.claims, c)
	for i := c.start; i < c.end; i++ {
		s.unread[i] = blot
	}
}

// standsAlone reports whether a span is no part of a longer code or number. A hyphen before a digit may make a range.
func (s *scanner) standsAlone(at span) bool {
	byteAt := func(i int) byte {
		if i < 0 || i >= len(s.unread) {
			return ' '
		}
		return s.unread[i]
	}
	joins := func(edge, next, beyond byte) bool {
		return isAlnum(edge) && (isAlnum(next) || next == '_' || (next == '.' || next == '/') && isDigit(edge) && isDigit(beyond))
	}
	before := s.before(at.start)
	afterPrefix := strings.HasSuffix(before, "-") && isLetter(byteAt(at.start-2)) && isDigit(byteAt(at.start)) && !strings.HasSuffix(before, "m-") && !strings.HasSuffix(before, "z-")
	return !afterPrefix && !joins(byteAt(at.start), byteAt(at.start-1), byteAt(at.start-2)) && !joins(byteAt(at.end-1), byteAt(at.end), byteAt(at.end+1))
}

// before returns the text within reach before an offset.
func (s *scanner) before(offset int) string {
	start := max(offset-reach, 0)
	for start > 0 && !utf8.RuneStart(s.plain[start]) {
		start--
	}
	return s.plain[start:offset]
}

// after returns the text within reach after an offset.
func (s *scanner) after(offset int) string { return head(s.plain[offset:]) }

func head(s string) string { return s[:min(len(s), reach)] }
