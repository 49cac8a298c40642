package predicate

import (
	"strings"
)

// CEL reserves the word var, so the parser is given a stand-in of the same length.
const varStandIn = "_v_"

func disguise(source string) string { return rename(source, "var", varStandIn) }

func reveal(source string) string { return rename(source, varStandIn, "var") }

// rename replaces a variable's name. A field of that name stays as it is.
func rename(source, from, to string) string {
	if !strings.Contains(source, from) {
		return source
	}
	var renamed strings.Builder
	isField := false
	for _, t := range lex(source) {
		if t.text == from && !isField {
			t.text = to
		}
		renamed.WriteString(t.text)
		if !t.isLayout() {
			isField = t.text == "." || t.text == ".?"
		}
	}
	return renamed.String()
}
