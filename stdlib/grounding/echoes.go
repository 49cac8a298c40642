package grounding

import (
	"strings"

	"scn/stdlib/jsonv"
)

// Echoes returns those of a model's words that a result holds. fixed is the
// part of the result that is the same for any call, so a whole value in it is no echo.
func Echoes(words []string, result, fixed jsonv.Value) (found []string) {
	if len(words) == 0 {
		return nil
	}
	var text strings.Builder
	whole := map[string]bool{} // spares most words a search of the text
	for scalar := range result.Scalars() {
		folded := Fold(scalar.Text())
		text.WriteString(folded + "\n")
		whole[folded] = true
	}
	seen := map[string]bool{"": true}
	for scalar := range fixed.Scalars() {
		seen[Fold(scalar.Text())] = true
	}
	for _, word := range words {
		folded := Fold(word)
		if !seen[folded] && (whole[folded] || strings.Contains(text.String(), folded)) {
			found = append(found, word)
		}
		seen[folded] = true
	}
	return found
}
