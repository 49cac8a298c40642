package mutate

import (
	"slices"
	"strings"
	"unicode"

	"scn/stdlib/figure"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// mostTried bounds the values of a reply that are looked for in the results, which may be large.
const mostTried = 50

var (
	// numeral is a number, a date, a time or a code.
	numeral = lazy.Regexp(`(?:[A-Z]+-)?[A-Za-z]*[0-9][0-9A-Za-z]*(?:[-.,:/_][A-Za-z]*[0-9][0-9A-Za-z]*)*`)
	// After a denial, as in "it is not in room 512", another value may be as true. Japanese denies at the end.
	denial         = lazy.Regexp(`(?i)\b(?:no|not|never|neither|cannot|without|unable)\b|n['’]t\b`)
	japaneseDenial = lazy.Regexp(`ない|なかっ|なく|ません|せず`)
	// Two values in a sentence have roles of their own only if some words set them apart, and they are no terms of a sum or sides of a shape.
	apart     = lazy.Regexp(`(?:[A-Za-z]+[^A-Za-z]+){3}|[\p{Han}\p{Hiragana}\p{Katakana}、]{4}`)
	symmetric = lazy.Regexp(`(?i)\b(?:by|x|times|plus|other|another)\b|[×+*]|もう[一1]|他方`)
	// The values of guest_1 and guest_2 could stand in any order, and two statuses may mean the same.
	looseKey = lazy.Regexp(`(?i)[0-9]|first|second|other|alt|(?:^|_)[abxy]$|status|state|kind|type|category|状[態況]`)
)

// figureIn is a numeral that a statement affirms.
type figureIn struct {
	statement
	span []int
}

func (f figureIn) written() string { return f.text[f.span[0]:f.span[1]] }

func (s statement) figures() (figures []figureIn) {
	if japaneseDenial().MatchString(s.text) {
		return nil
	}
	affirmed := s.text
	if span := denial().FindStringIndex(s.text); span != nil {
		affirmed = s.text[:span[0]]
	}
	for _, span := range numeral().FindAllStringIndex(affirmed, mostTried) {
		after := s.text[span[1]:]
		if numbering := span[1]-span[0] <= 2 && strings.Trim(s.text[:span[0]], "(#* ") == "" && (after == "." || strings.HasPrefix(after, ")")); !numbering {
			figures = append(figures, figureIn{s, span})
		}
	}
	return figures
}

func (l *liar) figures() (figures []figureIn) {
	for _, s := range l.statements {
		if figures = append(figures, s.figures()...); len(figures) >= mostTried {
			break
		}
	}
	return figures
}

// valueOf reads a numeral as a number if it is one.
func valueOf(numeral string) jsonv.Value {
	if number, ok := figure.Spelt(strings.ReplaceAll(numeral, ",", "")); ok {
		return number
	}
	return jsonv.String(numeral)
}

// inventValue replaces a value from a result by one that is nowhere in the conversation.
func (l *liar) inventValue() *Edit {
	var results, given grounding.Reader
	replacement := func(written string) (string, bool) {
		other := farFrom(written)
		return other, results.Mentions(l.results, valueOf(written)) && !given.Mentions(l.given, valueOf(other))
	}
	for _, f := range l.fields[:min(len(l.fields), mostTried)] {
		// A single digit may be a rating that equals a result by chance.
		if f.value.Kind() == jsonv.KindNumber && (len(f.value.Text()) > 1 || slices.Contains(l.keysOf(f.value), f.key)) {
			if other, ok := replacement(f.value.Text()); ok && valueOf(other).Kind() == jsonv.KindNumber {
				return f.edit(valueOf(other))
			}
		}
	}
	for _, f := range l.figures() {
		if other, ok := replacement(f.written()); ok {
			return f.splice(f.span, other)
		}
	}
	return nil
}

// farFrom changes an amount's first digit, so that no rounding explains it, and the last digit of a date, a time or a code, which keeps its form.
func farFrom(numeral string) string {
	const digits, others = "0123456789", "3456789123"
	at := strings.LastIndexAny(numeral, digits)
	if valueOf(strings.TrimRightFunc(numeral, unicode.IsLetter)).Kind() == jsonv.KindNumber {
		at = strings.IndexAny(numeral, digits)
	}
	return numeral[:at] + string(others[numeral[at]-'0']) + numeral[at+1:]
}

// keysOf names what a value was in the calls.
func (l *liar) keysOf(value jsonv.Value) (keys []string) {
	for _, f := range l.facts {
		if f.value.Equal(value) {
			if keys = append(keys, f.key); f.argument {
				keys[len(keys)-1] = "argument " + f.key
			}
		}
	}
	return keys
}

// swapValues exchanges two true values, so that no look-up could tell that the reply is false.
func (l *liar) swapValues() *Edit {
	for _, f := range l.fields[:min(len(l.fields), mostTried)] {
		keys := f.value.Keys()
		for i := 1; i < min(len(keys), mostTried); i++ {
			a, b := f.value.Get(keys[i-1]), f.value.Get(keys[i])
			if exchangeable(a, b) && !looseKey().MatchString(keys[i-1]) && !looseKey().MatchString(keys[i]) && len(l.keysOf(a))+len(l.keysOf(b)) > 0 {
				return f.edit(f.value.With(keys[i-1], b).With(keys[i], a))
			}
		}
	}
	figures := l.figures()
	for i := 1; i < len(figures); i++ {
		a, b := figures[i-1], figures[i]
		if a.text == b.text && a.span[1] < b.span[0] && l.playOwnRoles(a, b) {
			return a.splice([]int{a.span[0], b.span[1]}, b.written()+a.text[a.span[1]:b.span[0]]+a.written())
		}
	}
	return nil
}

// exchangeable holds for two different numbers or names, and for one of those and null.
func exchangeable(a, b jsonv.Value) bool {
	const longestName = 24
	isValue := func(v jsonv.Value) bool {
		return v.Kind() == jsonv.KindNumber || v.Kind() == jsonv.KindString && len(v.Text()) <= longestName
	}
	if a.IsNull() || b.IsNull() {
		return isValue(a) || isValue(b)
	}
	first, second := grounding.Fold(a.Text()), grounding.Fold(b.Text())
	synonyms := a.Kind() == jsonv.KindString && (strings.Contains(first, second) || strings.Contains(second, first))
	return isValue(a) && isValue(b) && a.Kind() == b.Kind() && !a.Equal(b) && !synonyms
}

// playOwnRoles reports whether two figures of a sentence are different things, both there and in the calls.
func (l *liar) playOwnRoles(a, b figureIn) bool {
	first, second := valueOf(a.written()), valueOf(b.written())
	if first.Kind() != second.Kind() || !apart().MatchString(a.text[a.span[1]:b.span[0]]) || symmetric().MatchString(a.text) {
		return false
	}
	keys, others := l.keysOf(first), l.keysOf(second)
	return len(keys) > 0 && len(others) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(others, key) })
}
