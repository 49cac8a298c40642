package claims

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"scn/stdlib/figure"
)

// text is a string as the reader wants it, in small letters and plain type
// with its numbers in digits, and the way back to how it was written.
type text struct {
	written string
	plain   string
	origin  []int32 // for each byte of plain, and for its end, the offset in written
}

func newText(written string) text {
	t := text{written: written, origin: make([]int32, 0, len(written)+1)}
	plain := make([]byte, 0, len(written))
	grouped := figure.GroupByCommas(written)
	for at := 0; at < len(written); {
		_, size := utf8.DecodeRuneInString(written[at:])
		r, groupedSize := utf8.DecodeRuneInString(grouped)
		if !isMarkup(written, at) {
			for plain = utf8.AppendRune(plain, plainRune(r)); len(t.origin) < len(plain); {
				t.origin = append(t.origin, int32(at))
			}
		}
		at, grouped = at+size, grouped[groupedSize:]
	}
	t.plain, t.origin = string(plain), append(t.origin, int32(len(written)))
	return t.with(englishNumerals).with(kanjiNumerals).with(packedDurations)
}

// isMarkup reports whether a byte is Markdown's, for bold type, code or an escape. It may stand between a number and its unit.
func isMarkup(written string, at int) bool {
	switch written[at] {
	case '`':
		return true
	case '*':
		return strings.HasPrefix(written[at:], "**") || strings.HasSuffix(written[:at], "*")
	case '\\':
		return at+1 < len(written) && strings.IndexByte("_$#.-", written[at+1]) >= 0
	}
	return false
}

func plainRune(r rune) rune {
	switch r {
	case '：', '／', '％', '＃', '＠':
		return r - '！' + '!'
	case '〜':
		return '~'
	}
	return unicode.ToLower(figure.PlainRune(r))
}

// edit replaces a span.
type edit struct {
	span
	text string
}

// with returns the text after the edits that find gives, which are in order.
func (t text) with(find func(plain string) []edit) text {
	edits := find(t.plain)
	if len(edits) == 0 {
		return t
	}
	var plain strings.Builder
	origin, done := make([]int32, 0, len(t.origin)), 0
	for _, e := range edits {
		plain.WriteString(t.plain[done:e.start])
		plain.WriteString(e.text)
		for origin = append(origin, t.origin[done:e.start]...); len(origin) < plain.Len(); {
			origin = append(origin, t.origin[e.start])
		}
		done = e.end
	}
	plain.WriteString(t.plain[done:])
	return text{t.written, plain.String(), append(origin, t.origin[done:]...)}
}

// quote returns a span as it was written, without Markdown's marks.
func (t text) quote(s span) string {
	written := t.written[t.origin[s.start]:t.origin[s.end]]
	return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(written, "**", ""), "`", ""))
}

// inWords reports whether a span was written without digits.
func (t text) inWords(s span) bool { return !strings.ContainsFunc(t.quote(s), unicode.IsDigit) }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

func hasDigit(s string) bool  { return strings.ContainsAny(s, "0123456789") }
func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// runs returns the longest stretches of bytes of one class.
func runs(s string, in func(byte) bool) (found []span) {
	for i := 0; i < len(s); i++ {
		start := i
		for i < len(s) && in(s[i]) {
			i++
		}
		if i > start {
			found = append(found, span{start, i})
		}
	}
	return found
}

// among reports whether a word is in a list that spaces divide.
func among(word, list string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

// latest returns the last n items.
func latest[T any](items []T, n int) []T { return items[max(len(items)-n, 0):] }
