package term

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Clean makes text safe to print. Control characters, escape sequences,
// bidirectional overrides and invalid bytes become visible, as in a Go string.
// Line breaks are kept, and a tab becomes spaces.
func Clean(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Line(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

// Line is Clean for text that must stay on one line: breaks and tabs become visible too.
func Line(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case hidden(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// hidden reports whether r acts on the terminal or cannot be seen. The two
// joiners are let through, since emoji and several scripts are spelled with them.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r != '\u200c' && r != '\u200d' &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// Width counts the columns of one line. Colour takes none, and most Japanese characters two.
func Width(text string) int { return ansi.StringWidth(text) }

// Truncate cuts one line to width columns, and marks the cut.
func Truncate(text string, width int) string { return ansi.Truncate(text, width, "…") }

// Wrap breaks clean text into lines of at most width columns, at spaces where it can.
func Wrap(text string, width int) string {
	// The library also breaks at hyphens, which would split flags, ids and
	// dates. A noncharacter, which clean text never holds, stands in for them.
	const hyphen = "\ufdd0"
	width = max(width, 2)
	wrapped := ansi.Wrap(strings.ReplaceAll(text, "-", hyphen), width, "")
	wrapped = ansi.Hardwrap(wrapped, width, true) // ansi.Wrap lets a long word overflow after leading spaces
	return strings.ReplaceAll(wrapped, hyphen, "-")
}

// Hang wraps clean text to the style's width. The first line starts with
// prefix, and the rest are indented to match.
func (s Style) Hang(prefix, text string) string {
	indent := Width(prefix)
	lines := strings.Split(Wrap(text, max(s.Columns()-indent, minWidth/2)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(prefix+line, " ")
		prefix = strings.Repeat(" ", indent)
	}
	return strings.Join(lines, "\n")
}
