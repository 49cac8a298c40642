package dispatch

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"scn/stdlib/figure"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const mostFound = 5

// search answers search_tools with the deferred tools that share the most words with the query.
func (s *Session) search(call *trace.Call, query string) {
	wanted := terms(query)
	scores := map[string]int{}
	var names []string
	for _, tool := range s.plan.Tools {
		if !tool.Deferred {
			continue
		}
		inName, inDescription := terms(tool.Name), terms(tool.Description)
		for _, term := range wanted {
			related := func(other string) bool { return sameStem(term, other) }
			if slices.ContainsFunc(inName, related) {
				scores[tool.Name] += 2
			}
			if slices.ContainsFunc(inDescription, related) {
				scores[tool.Name]++
			}
		}
		if scores[tool.Name] > 0 {
			names = append(names, tool.Name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	names = names[:min(len(names), mostFound)]
	for _, name := range names {
		if !slices.Contains(s.found, name) {
			s.found, call.Found = append(s.found, name), append(call.Found, name)
		}
	}
	show(call, jsonv.Object(jsonv.Pair("found", jsonv.Strings(names...))), false)
}

// sameStem lets "invoices" find "invoice".
func sameStem(a, b string) bool {
	const shortestStem = 3
	return a == b || min(len(a), len(b)) >= shortestStem && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// terms splits a text into words. A script without spaces gives each pair of neighbouring characters.
func terms(text string) (terms []string) {
	const mostTerms = 1000
	for word := range strings.FieldsFuncSeq(grounding.Fold(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }) {
		runes := []rune(word)
		if len(runes) > 2 && slices.ContainsFunc(runes, figure.Unspaced) {
			for i := range len(runes) - 1 {
				terms = append(terms, string(runes[i:i+2]))
			}
		} else if !slices.Contains([]string{"a", "an", "the", "of", "to", "for", "and", "or", "in", "on", "by", "tool", "tools"}, word) {
			terms = append(terms, word)
		}
	}
	return terms[:min(len(terms), mostTerms)]
}
