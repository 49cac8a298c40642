package predicate

import (
	"regexp"
	"strings"
)

// CEL reserves the word var, so the parser is given a stand-in of the same length.
const varStandIn = "_v_"

// word matches a literal, comment, selected field or identifier, so that a whole identifier can be told from the rest.
var word = regexp.MustCompile(`(?s)[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')` +
	`|"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|` + "`[^`]*`" + `|//[^\n]*|\.\??\s*\w+|\w+`)

func disguise(source string) string { return rename(source, "var", varStandIn) }

func reveal(source string) string { return rename(source, varStandIn, "var") }

func rename(source, from, to string) string {
	if !strings.Contains(source, from) {
		return source
	}
	return word.ReplaceAllStringFunc(source, func(found string) string {
		if found == from {
			return to
		}
		return found
	})
}
