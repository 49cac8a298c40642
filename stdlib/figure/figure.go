// Package figure reads the numbers in a text as people write them, in English
// and Japanese: -$84.50, .25, 18kg, 12,50 €, 1万2000円. Digits that belong to a
// code, a date, a time or a list's numbering are no figure.
//
// Texts must be in small letters, and in plain type: see PlainType.
package figure

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Figure is a number in a text.
type Figure struct {
	Start, End int // in bytes; from its sign to its last digit or multiplier, without its unit
	// Values has the number. "2 million" has two, since a source may count in millions.
	Values []jsonv.Value
}

var (
	// cluster matches digits with all the marks between them. Which of those belong to a number is decided later.
	cluster = regexp.MustCompile(`\.?[0-9]+(?:[.,，':/][0-9]+)*(?:e[+-][0-9]+)?`)
	plain   = regexp.MustCompile(`^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?$`)
)

// Spelt returns the number that a whole text spells. One with a leading zero is a code.
func Spelt(text string) (jsonv.Value, bool) {
	if text == "" || text[0] != '-' && !isDigit(rune(text[0])) || !plain.MatchString(text) {
		return jsonv.Value{}, false
	}
	number, err := jsonv.Number(text)
	return number, err == nil
}

// Find returns the figures of a text, in order.
func Find(text string) (figures []Figure) {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	numbering := listNumbers(text)
	read := 0 // how far the text has been read
	for _, span := range cluster.FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		if text[start] == '.' && !opensFraction(text[:start]) {
			start++
		}
		if start < read || numbering[start] {
			continue
		}
		f, ok := readAt(text, start, end)
		if ok && !isInList(text[:start], text[start:end]) {
			figures = append(figures, f)
		} else {
			figures = append(figures, listed(text, start, end)...)
		}
		if len(figures) > 0 {
			read = figures[len(figures)-1].End
		}
	}
	return figures
}

// Spans reports whether an offset lies within a figure, as that of "$50" does in "-$50". It reads only the text nearby.
func Spans(text string, offset int) bool {
	start := max(offset-2*reach, 0)
	return slices.ContainsFunc(Find(text[start:min(offset+2*reach, len(text))]), func(f Figure) bool {
		return f.Start < offset-start && offset-start < f.End
	})
}

// readAt reads the cluster text[start:end] as one number, with its sign and its multipliers.
func readAt(text string, start, end int) (Figure, bool) {
	value, ok := amount(text[start:end])
	if !ok {
		return Figure{}, false
	}
	if isPhoneNumber(text, start, end) {
		return Figure{}, false
	}
	value, end = withMyriads(value, text, end)
	if !beginsWord(text[:start], text[end:]) || !endsWord(text[:start], text[end:]) {
		return Figure{}, false
	}
	values := []*big.Rat{value}
	switch found := scaleWord.FindStringSubmatch(head(text[end:])); {
	case found == nil:
	case found[1] != "":
		values = append(values, new(big.Rat).Mul(value, scale(found[1])))
	default: // 5k is never 5
		value.Mul(value, scale(found[2]))
	}
	signAt, negative := minusBefore(text[:start], text[end:])
	f := Figure{Start: signAt, End: end}
	for _, value := range values {
		if negative {
			value.Neg(value)
		}
		if number, ok := exactly(value); ok {
			f.Values = append(f.Values, number)
		}
	}
	return f, len(f.Values) > 0
}

// isInList reports whether the commas in a cluster part its numbers, as in a row of CSV or in JSON.
// One comma before three digits, as in [1,200], still groups thousands.
func isInList(before, digits string) bool {
	commas := strings.Count(digits, ",")
	return commas > 0 && (strings.HasSuffix(before, ",") || strings.HasSuffix(before, "[") && (commas > 1 || !grouped.MatchString(digits)))
}

// listed reads the numbers between the commas of the cluster text[start:end], if it has any.
func listed(text string, start, end int) (figures []Figure) {
	if !strings.ContainsAny(text[start:end], ",，") {
		return nil
	}
	for _, span := range betweenCommas.FindAllStringIndex(text[start:end], -1) {
		if f, ok := readAt(text, start+span[0], start+span[1]); ok {
			figures = append(figures, f)
		}
	}
	return figures
}

func exactly(r *big.Rat) (jsonv.Value, bool) {
	places, _ := r.FloatPrec()
	number, err := jsonv.Number(r.FloatString(places))
	return number, err == nil
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
