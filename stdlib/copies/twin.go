package copies

import (
	"regexp"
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

var wordOrGap = regexp.MustCompile(`[\pL\pN]+|[^\pL\pN]+`)

// aligned returns a twin that is as long as its string, so that the two can be compared place by place.
// It pairs their words if it can, and else takes all between their first and their last difference for the model's.
func aligned(v jsonv.Value, twin string) string {
	own, other := []rune(v.Text()), []rune(twin)
	if v.Kind() != jsonv.KindString || len(own) == len(other) {
		return twin
	}
	if words, twins := wordOrGap.FindAllString(v.Text(), -1), wordOrGap.FindAllString(twin, -1); len(words) == len(twins) {
		for i, word := range words {
			if word != twins[i] {
				words[i] = strings.Map(otherRune, word)
			}
		}
		return strings.Join(words, "")
	}
	start, end := 0, 0
	for start < min(len(own), len(other)) && own[start] == other[start] {
		start++
	}
	for start+end < min(len(own), len(other)) && own[len(own)-1-end] == other[len(other)-1-end] {
		end++
	}
	return string(own[:start]) + strings.Map(otherRune, string(own[start:len(own)-end])) + string(own[len(own)-end:])
}

var code = regexp.MustCompile(`[\w` + string(trace.Blank) + `]+(?:[-.:/]+[\w` + string(trace.Blank) + `]+)*`)

// rest blanks the characters in which a string differs from its twin.
func rest(v jsonv.Value, twin string) string {
	own, other := []rune(v.Text()), []rune(twin)
	if v.Kind() != jsonv.KindString || len(own) != len(other) {
		return ""
	}
	blanked := slices.Clone(own)
	for i := range own {
		if own[i] != other[i] {
			blanked[i] = trace.Blank
		}
	}
	text, at, counted := string(blanked), 0, 0
	for _, span := range code.FindAllStringIndex(text, -1) {
		at += utf8.RuneCountInString(text[counted:span[0]])
		counted = span[0]
		left := text[span[0]:span[1]]
		if whole := own[at : at+utf8.RuneCountInString(left)]; isMinted(string(whole), left) {
			copy(blanked[at:], whole)
		}
	}
	if !slices.ContainsFunc(blanked, func(r rune) bool { return r != trace.Blank && (unicode.IsLetter(r) || unicode.IsDigit(r)) }) {
		return ""
	}
	return string(blanked)
}

// isMinted reports whether a word is an id that the tool made, such as OPS-1042 for the team OPS. It has
// a letter, and digits of the tool's own that are no padding. A time or a path only holds its parts side by side.
func isMinted(whole, blanked string) bool {
	return strings.ContainsAny(blanked, "123456789") && strings.ContainsFunc(whole, unicode.IsLetter) && !strings.ContainsAny(whole, ":/")
}
