package grounding

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"scn/stdlib/figure"
	"scn/stdlib/jsonv"
)

var (
	timestamp     = regexp.MustCompile(`\b([0-9]{4}-[0-9]{2}-[0-9]{2})[t ](([0-9]{2}:[0-9]{2})(?::[0-9]{2})?)`)
	clockTime     = regexp.MustCompile(`[0-9]+(?::[0-9]+)+`)
	fileExtension = regexp.MustCompile(`(\.[a-z][a-z0-9]{0,4})+$`)
	urlPath       = regexp.MustCompile(`\bhttps?://[^/\s]+(/[^\s?#"'<>()]*)`)
)

// Fold returns text without its letter case, and with each accented letter in one spelling.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Fold().String(text))
}

// Mentions reports whether text holds a scalar as whole words, in any letter
// case. A number may be written another way there: 1200 is in "$1,200.00", and in "a 1200-euro fee".
func Mentions(text string, value jsonv.Value) bool { return new(Reader).Mentions(text, value) }

// Reader answers Mentions, and is quick when it is given the same text again. It is not for concurrent use.
type Reader struct{ last scalar }

// Mentions is the function of that name.
func (r *Reader) Mentions(text string, value jsonv.Value) bool {
	if r.last.value.Text() != text {
		r.last = newScalar(jsonv.String(text))
	}
	wanted := newScalar(value)
	return r.last.holds(&wanted)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// standsAlone reports whether text[start:end] is no part of a longer word, code or number.
func standsAlone(text string, start, end int) bool {
	first, firstSize := utf8.DecodeRuneInString(text[start:end])
	second, _ := utf8.DecodeRuneInString(text[start+firstSize : end])
	before, beforeSize := utf8.DecodeLastRuneInString(text[:start])
	earlier, _ := utf8.DecodeLastRuneInString(text[:start-beforeSize])
	last, lastSize := utf8.DecodeLastRuneInString(text[start:end])
	lastButOne, _ := utf8.DecodeLastRuneInString(text[start : end-lastSize])
	after, afterSize := utf8.DecodeRuneInString(text[end:])
	later, _ := utf8.DecodeRuneInString(text[end+afterSize:])

	return !continues(second, first, before, earlier) && !continues(lastButOne, last, after, later)
}

// continues reports whether a word runs on from its edge into next. The runes are in order outwards.
func continues(inner, edge, next, beyond rune) bool {
	return inWord(edge) && inWord(next) || joins(edge, next, beyond) || joins(inner, edge, next)
}

// joins reports whether a mark makes one word of its neighbours, as in SF-2048, in_transit or 10:30.
func joins(a, mark, b rune) bool {
	return strings.ContainsRune("-_.@", mark) && inWord(a) && inWord(b) ||
		strings.ContainsRune(":/", mark) && unicode.IsDigit(a) && unicode.IsDigit(b)
}

// inWord is false for scripts without spaces, which therefore match as substrings.
func inWord(r rune) bool {
	return unicode.IsLetter(r) && !figure.Unspaced(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !figure.Unspaced(r)
}
