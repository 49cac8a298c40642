package predicate

import (
	"regexp"
	"strings"
)

// tokenKind is what a piece of CEL source is.
type tokenKind int

// The kinds of token, in the order of tokenPattern's groups.
const (
	tokenString     tokenKind = iota + 1
	tokenOpenString           // it runs to the end of the source
	tokenQuotedName           // in backticks
	tokenOpenName             // likewise, and it runs to the end
	tokenComment
	tokenSpace
	tokenWord // a name, a keyword or digits
	tokenMark // an operator, a bracket or anything else
)

// tokenPattern has one group for each kind of token. A backslash escapes nothing in a raw string.
var tokenPattern = regexp.MustCompile(`(?s)` +
	`((?:[bB]?[rR]|[rR][bB])(?:'''.*?'''|""".*?"""|'[^'\n]*'|"[^"\n]*")|` +
	`[bB]?(?:'''(?:\\.|.)*?'''|"""(?:\\.|.)*?"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"))|` +
	`(['"][^\n]*\z)|` +
	"(`[^`]*`)|(`[^`]*\\z)|" +
	`(//[^\n]*)|(\s+)|(\w+)|(\.\??|[=!]=|.)`)

type token struct {
	kind tokenKind
	text string
}

// isLayout reports whether the token means nothing to CEL.
func (t token) isLayout() bool { return t.kind == tokenSpace || t.kind == tokenComment }

// lex splits source into tokens that add up to it. The source need not be valid, or finished.
func lex(source string) (tokens []token) {
	for _, groups := range tokenPattern.FindAllStringSubmatchIndex(source, -1) {
		kind := tokenString
		for groups[2*kind] < 0 {
			kind++
		}
		tokens = append(tokens, token{kind, source[groups[0]:groups[1]]})
	}
	return tokens
}

// oneLine drops an expression's comments and layout, and leaves its strings as they are. Hashes cover the result.
func oneLine(source string) string {
	var line strings.Builder
	afterLayout := false
	for _, t := range lex(source) {
		if !t.isLayout() {
			line.WriteString(t.text)
		} else if !afterLayout {
			line.WriteByte(' ')
		}
		afterLayout = t.isLayout()
	}
	return strings.TrimSpace(line.String())
}
