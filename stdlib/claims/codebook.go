package claims

import (
	"slices"
	"strings"
	"unicode"
)

const (
	shortestPhone = 7 // digits
	// mostSegments is how many of an id's segments, such as ord and 55120, can be cited together without the rest.
	mostSegments = 4
	// longestEnding is the most characters that are cited as the end of an id.
	longestEnding = 8
	// A hash is cited by its first characters.
	shortestHash, shortestPrefix, longestPrefix = 32, 6, 12
)

// codebook holds the identifiers that are known, in every form in which they may be cited.
type codebook struct {
	ids       set[string] // compact, whole or in part
	endings   set[string]
	series    set[string] // the letters of the ids that have one digit
	numbers   set[string] // the digits of whole numbers that stood alone
	addresses set[string] // URLs also up to each of their slashes
	phones    map[string][]string
}

type set[T comparable] map[T]bool

// add reports whether the item is new.
func (s *set[T]) add(item T) bool {
	if *s == nil {
		*s = set[T]{}
	}
	isNew := !(*s)[item]
	(*s)[item] = true
	return isNew
}

func (b *codebook) add(c code) {
	switch c.kind {
	case email:
		b.addresses.add(c.text)
		b.addresses.add(c.text[strings.IndexByte(c.text, '@')+1:])
	case url:
		b.addresses.add(c.text)
		for i := range min(len(c.text), longestURL) {
			if strings.IndexByte("/?#=", c.text[i]) >= 0 {
				b.addresses.add(c.text[:i])
			}
		}
	}
	segments := runs(c.text, isAlnum)
	for i, first := range segments {
		for _, last := range segments[i:min(i+mostSegments, len(segments))] {
			b.ids.add(compact(c.text[first.start:last.end]))
		}
	}
	for _, digits := range runs(c.text, isDigit) {
		b.ids.add(c.text[digits.start:digits.end])
	}
	whole := compact(c.text)
	b.ids.add(strings.TrimPrefix(whole, "v"))
	if isNew := b.endings.add(whole); !isNew {
		return
	}
	b.ids.add(whole)
	if len(lettersOf(whole)) == len(whole)-1 {
		b.series.add(lettersOf(whole))
	}
	if len(whole) >= shortestHash {
		for n := shortestPrefix; n <= longestPrefix; n++ {
			b.ids.add(whole[:n])
		}
	}
	for n := 2; n <= min(longestEnding, len(whole)); n++ {
		b.endings.add(whole[len(whole)-n:])
	}
	if allDigits(whole) && len(whole) >= shortestPhone {
		if b.phones == nil {
			b.phones = map[string][]string{}
		}
		ending := whole[len(whole)-shortestPhone:]
		b.phones[ending] = append(b.phones[ending], strings.TrimLeft(whole, "0"))
	}
}

// longestURL is how much of a URL is searched for the shorter ones that it begins with, in bytes.
const longestURL = 512

// has reports whether a code is known. It may be put together from known words and numbers, as seat 14C is from row 14.
func (b *codebook) has(c code, words vocabulary) bool {
	whole := compact(c.text)
	switch {
	case c.kind == email:
		return b.addresses[c.text]
	case c.kind == url:
		return b.hasURL(c.text, words)
	case b.ids[whole], b.ids[strings.TrimPrefix(whole, "v")] && strings.Contains(c.text, "."), c.isEnding && b.endings[whole]:
		return true
	case c.mayBeWord && !b.series[lettersOf(whole)]:
		return true
	case allDigits(whole):
		return (c.kind == phone || strings.Contains(c.text, "-")) && b.hasPhone(whole)
	}
	numbers := runs(c.text, isDigit)
	if slices.ContainsFunc(numbers, func(at span) bool { return !b.numbers[c.text[at.start:at.end]] }) {
		return false
	}
	const unmistakable = 5 // digits, to which a prefix adds nothing
	return len(numbers) == 1 && numbers[0].end-numbers[0].start >= unmistakable ||
		!slices.ContainsFunc(runs(c.text, isLetter), func(at span) bool { return c.text[at.start:at.end] != "x" && !words.has(c.text[at.start:at.end]) })
}

func lettersOf(code string) string {
	return strings.Join(strings.FieldsFunc(code, unicode.IsDigit), "")
}

// hasPhone disregards a country's code and the zero that stands for it.
func (b *codebook) hasPhone(digits string) bool {
	significant := strings.TrimLeft(digits, "0")
	return len(digits) >= shortestPhone && slices.ContainsFunc(b.phones[digits[len(digits)-shortestPhone:]], func(known string) bool {
		const longestCountryCode = 3
		return strings.HasSuffix(known, significant) || strings.HasSuffix(significant, known) && len(significant)-len(known) <= longestCountryCode
	})
}

// hasURL also accepts a known URL with a known id at its end, and the home page of a site whose name was given.
func (b *codebook) hasURL(address string, words vocabulary) bool {
	if b.addresses[address] {
		return true
	}
	if cut := strings.LastIndexAny(address, "/=#"); cut >= 0 && hasDigit(address[cut:]) && b.addresses[address[:cut]] && b.ids[compact(address[cut:])] {
		return true
	}
	return words.has(address)
}
