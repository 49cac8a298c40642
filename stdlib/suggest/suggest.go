// Package suggest finds the name that a wrong one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

const (
	mostListed  = 12
	longestName = 200
)

// Hint returns a sentence to follow a complaint about name, with its leading
// space: the nearest of the choices, else all of them if they are few, else nothing.
func Hint(name string, choices []string) string {
	if nearest := Nearest(name, choices); nearest != "" {
		return fmt.Sprintf(" Did you mean %q?", nearest)
	}
	if len(choices) == 0 || len(choices) > mostListed {
		return ""
	}
	return " Choose from: " + strings.Join(choices, ", ") + "."
}

// Nearest returns the choice that name may be a misspelling of, or "".
func Nearest(name string, choices []string) string {
	if len(name) > longestName {
		return ""
	}
	best, least := "", max(2, len(name)/3)+1
	for _, choice := range choices {
		a, b := strings.ToLower(name), strings.ToLower(choice)
		distance := levenshtein.Distance(a, b, nil)
		if min(len(a), len(b)) >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) {
			distance = min(distance, 2)
		}
		if distance < least && distance < len(name) {
			best, least = choice, distance
		}
	}
	return best
}
