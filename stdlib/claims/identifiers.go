package claims

import (
	"strconv"
	"strings"

	"scn/stdlib/lazy"
)

// code is an identifier: an id, a phone number, an e-mail address or a URL.
type code struct {
	text     string
	kind     codeKind
	isEnding bool // it is only the end of one: "the card ending in 4242"
	// mayBeWord is set for what has the looks of S3 or B2B, where no word such as "gate" says that it is an id.
	mayBeWord bool
}

type codeKind uint8

const (
	id codeKind = iota
	phone
	email
	url
)

var (
	address = lazy.Regexp(`(?:https?://|\bwww\.)[a-z0-9][a-z0-9._~:/?#@!$&+,;=%{}-]*|([a-z0-9][a-z0-9._%+*-]*@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,})`)
	// phoneNumber also matches the numbers of cards and accounts, which are grouped as freely.
	phoneNumber  = lazy.Regexp(`[a-z]{2}[0-9]{2} [a-z0-9]{4}(?: [0-9]{4}){2,6}(?: [0-9]{1,3})?|\+[0-9]{1,3}(?:[ .-]?\(?[0-9]{1,4}\)?){2,5}[0-9]|\([0-9]{2,4}\) ?[0-9]{3,4}[ .-]?[0-9]{4}|[0-9]{2,5}(?:-[0-9]{2,4}){1,3}-[0-9]{3,4}|[0-9]{3}\.[0-9]{3}\.[0-9]{4}|[0-9]{2,5}(?: [0-9]{3,4}){2,3}`)
	word         = lazy.Regexp(`[a-z0-9]+(?:[-_.][a-z0-9]+)*`)
	oneDigitWord = lazy.Regexp(`^(?:[a-z]+[0-9][a-z]*|[2-5](?:d|g|fa))$`)
	// suffixed matches a number with a unit that the reader does not know, such as 30mp or 4-in-1.
	suffixed = lazy.Regexp(`^([1-9][0-9]{0,3}(?:\.[0-9]+)?)(?:[a-z]{2,}|(?:-[a-z]+)+(?:-[0-9])?)$`)
)

// addresses reads URLs and e-mail addresses.
func (s *scanner) addresses() {
	if !strings.Contains(s.plain, "@") && !strings.Contains(s.plain, "://") && !strings.Contains(s.plain, "www.") {
		return
	}
	for _, at := range address().FindAllStringSubmatchIndex(s.plain, -1) {
		found := strings.TrimRight(s.plain[at[0]:at[1]], ".,;:!?")
		c := claim{span: span{at[0], at[0] + len(found)}, code: code{text: found, kind: email}}
		if at[2] < 0 {
			for _, prefix := range []string{"https://", "http://", "www."} {
				found = strings.TrimPrefix(found, prefix)
			}
			c.code = code{text: strings.TrimRight(found, "/"), kind: url}
		} else {
			isMasked := strings.Contains(s.written[s.origin[c.start]:s.origin[c.end]], "*@")
			c.idle = isMasked || among(found, "name@example.com you@example.com user@example.com email@example.com")
		}
		s.take(c)
	}
}

func (s *scanner) phoneNumbers() {
	s.each(phoneNumber(), func(m match) (claim, bool) {
		c := claim{code: code{text: m.group(0), kind: phone}}
		if groups := strings.Fields(m.group(0)); len(groups) > 2 && allDigits(groups[0]) { // it may be a row of numbers, or 1 200 000
			for _, group := range groups {
				c.parts = append(c.parts, bare(group))
			}
			c.numbers = bare(strings.Join(groups, "")).numbers
		}
		continues := strings.HasPrefix(s.after(m.end), "-") || strings.HasSuffix(s.before(m.start), "-")
		return c, s.standsAlone(m.span) && !continues && len(compact(m.group(0))) >= shortestPhone
	})
}

// codes reads every word that still has a digit in it.
func (s *scanner) codes() {
	unread := string(s.unread)
	for _, at := range runs(unread, func(c byte) bool { return isAlnum(c) || c == '-' || c == '_' || c == '.' }) {
		if !hasDigit(unread[at.start:at.end]) {
			continue
		}
		for _, found := range word().FindAllStringIndex(unread[at.start:at.end], -1) {
			s.code(span{at.start + found[0], at.start + found[1]})
		}
	}
}

func (s *scanner) code(at span) {
	text := s.plain[at.start:at.end]
	if !hasDigit(text) {
		return
	}
	c := claim{span: at, code: code{text: text}, idle: s.inWords(at)}
	c.code.mayBeWord = oneDigitWord().MatchString(text) && !labelBefore().MatchString(s.before(at.start)) && s.key.role != label
	masked := strings.TrimLeft(text, "x-")
	if found := suffixed().FindStringSubmatch(text); found != nil {
		c.parts = []claim{bare(found[1])}
	} else if _, err := strconv.ParseFloat(text, 64); err == nil && len(text) <= len("100") {
		c.idle = true // the figure reader has passed it over, so it numbers a list
	} else if allDigits(masked) && (strings.HasPrefix(text, "xx") || endingWords().MatchString(s.before(at.start))) {
		c.code = code{text: masked, isEnding: true}
	}
	if !c.idle || len(text) > len("100") {
		s.take(c)
	}
}

// compact returns the letters and digits of a code.
func compact(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 'z' || !isAlnum(byte(r)) {
			return -1
		}
		return r
	}, text)
}
