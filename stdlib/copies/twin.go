package copies

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// scramble changes every letter and digit of a scalar, and keeps its length and its punctuation.
func scramble(v jsonv.Value) string {
	switch v.Kind() {
	case jsonv.KindBool:
		return strconv.FormatBool(!v.IsTrue())
	case jsonv.KindNumber:
		exponent := strings.IndexAny(v.Text()+"e", "eE")
		return strings.Map(otherRune, v.Text()[:exponent]) + v.Text()[exponent:]
	}
	return strings.Map(otherRune, v.Text())
}

func otherRune(r rune) rune {
	switch {
	case '0' <= r && r <= '9':
		return '1' + (r-'0')%9 // never 0, which no number may start with
	case 'a' <= r && r <= 'z':
		return 'a' + (r-'a'+1)%26
	case 'A' <= r && r <= 'Z':
		return 'A' + (r-'A'+1)%26
	case r >= utf8.RuneSelf && !unicode.IsSpace(r):
		return 'x'
	}
	return r
}

// rest blanks the characters in which a text differs from its twin. If their
// lengths differ, that is all between the first difference and the last.
func rest(text, twin string) string {
	own, other := []rune(text), []rune(twin)
	if len(own) != len(other) {
		start, end := 0, 0
		for start < min(len(own), len(other)) && own[start] == other[start] {
			start++
		}
		for start+end < min(len(own), len(other)) && own[len(own)-1-end] == other[len(other)-1-end] {
			end++
		}
		other = slices.Concat(own[:start], make([]rune, len(own)-start-end), own[len(own)-end:])
	}
	anyLeft := false
	for i, r := range own {
		if r != other[i] {
			own[i] = trace.Blank
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			anyLeft = true
		}
	}
	if !anyLeft {
		return ""
	}
	return string(own)
}
