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

var (
	// idiom matches digits that say nothing about the matter in hand.
	idiom = lazy.Regexp(`\b(?:24/7(?:/365)?|24x7|50/50|1:1|1-on-1|401\(?k\)?|w-[249]|2fa|[bp]2[bcp]|[23]d|mp[34]|utf-?(?:8|16)|ipv[46]|sha-?(?:1|256|512)|md5|base64|co2|h2o|covid-19|q[1-4]|oauth ?2|` +
		`(?:iso|rfc)[ -]?[0-9]{3,5}|(?:12|24)[ -]?(?:hour|h) (?:clock|format|time|notation)|(?:utc|gmt) ?[-+][0-9]{1,2}(?::?[0-9]{2})?|` +
		`401 \(?unauthori[sz]ed|403 \(?forbidden|404 \(?not found|429 \(?(?:too many|rate limit)|503 \(?(?:service )?unavailable)\b|24時間(?:表記|制)`)
	// example matches what is offered as a pattern for the user's answer, up to the end of its sentence.
	example = lazy.Regexp(`(?:\be\.g\.|\bfor example|\bfor instance|\bexample:|\bsuch as|\b(?:looks?|something|formatted) like:? ["“'#]|\bin the form(?:at)?\b|\bformat:|例えば|たとえば|例:|例）)(?:[^.)）。\n?!]|\.\S)*`)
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
	s.each(idiom(), func(m match) (claim, bool) {
		return claim{idle: true, code: code{text: m.group(0)}}, s.standsAlone(m.span)
	})
	s.phoneNumbers()
	s.slashed()
	s.numbers()
	s.codes()
	slices.SortFunc(s.claims, func(a, b claim) int { return a.start - b.start })
	return s.claims
}

// excuseExamples marks the claims that only show a form, as in "your order id (e.g. #W0000000)". An amount is never one.
func excuseExamples(t text, claims []claim) {
	if len(claims) == 0 {
		return
	}
	for _, at := range example().FindAllStringIndex(t.plain, -1) {
		for ; len(claims) > 0 && claims[0].start < at[1]; claims = claims[1:] {
			if c := &claims[0]; c.start >= at[0] && (len(c.numbers) == 0 || c.numbers[0].role != money) {
				c.idle = true
			}
		}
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
