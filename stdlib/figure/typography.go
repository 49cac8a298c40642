package figure

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"scn/stdlib/lazy"
)

var spacedThousands = lazy.Regexp(`[0-9](?:[\x{202f}\x{2009}\x{a0}][0-9]{3})+\b`)

// PlainType undoes typography: full-width forms, special hyphens, apostrophes and spaces.
func PlainType(text string) string {
	text = strings.ReplaceAll(text, `\_`, "_") // as Markdown escapes it
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(PlainRune, GroupByCommas(text))
}

// GroupByCommas puts commas for the narrow and unbreakable spaces that group thousands. It keeps the count of characters.
func GroupByCommas(text string) string {
	if !strings.ContainsAny(text, "\u202f\u2009\u00a0") {
		return text
	}
	return spacedThousands().ReplaceAllStringFunc(text, func(number string) string { return strings.Join(strings.Fields(number), ",") })
}

// PlainRune is PlainType for one character.
func PlainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case strings.ContainsRune("\u2010\u2011\u2212", r):
		return '-'
	case r == '’':
		return '\''
	case unicode.Is(unicode.Zs, r):
		return ' '
	case unicode.IsPunct(r) && r != '－' && r != '．': // a full-width comma is never a decimal mark, so it must stay apart from ours
		return r
	}
	return cmp.Or(width.LookupRune(r).Folded(), r)
}
