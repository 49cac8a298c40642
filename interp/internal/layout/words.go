package layout

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// Unknown stands for a figure that nobody reported. It is never shown as 0.
const Unknown = "-"

// Known reports whether a figure can be shown.
func Known(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// Duration shows milliseconds to a precision that suits their size.
func Duration(millis float64) string {
	switch {
	case !Known(millis):
		return Unknown
	case millis < 9.95:
		return fmt.Sprintf("%.1fms", millis)
	case millis < 999.5:
		return fmt.Sprintf("%.0fms", millis)
	default:
		return fmt.Sprintf("%.1fs", millis/1000)
	}
}

// Count puts a number before a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List joins at most limit names, and counts the rest.
func List(names []string, limit int) string {
	if len(names) > limit+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}

// Clause puts words around a text, unless it is empty.
func Clause(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// RuneStart steps back from i to the start of its character.
func RuneStart(text string, i int) int {
	for last := i - utf8.UTFMax + 1; i > max(last, 0) && !utf8.RuneStart(text[i]); {
		i--
	}
	return i
}
