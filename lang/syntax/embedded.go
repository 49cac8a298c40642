package syntax

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/diag"
)

// Embedded is source in another language, held in an HCL string or heredoc.
type Embedded struct {
	Text    string
	Range   hcl.Range // of the whole string
	Quoted  bool      // it is not a heredoc, so HCL has read its escapes
	file    *File
	offsets []int // for each rune of Text and for its end, the byte offset in the file
}

var (
	quotedUnit  = regexp.MustCompile(`(?s)\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\.|\$\$\{|%%\{|.`)
	heredocUnit = regexp.MustCompile(`(?s)\$\$\{|%%\{|.`)
)

// Embedded reads a plain string, and remembers where each character came from.
func (f *File) Embedded(expr hclsyntax.Expression) (*Embedded, *diag.Diagnostic) {
	e := &Embedded{Range: expr.Range(), file: f}
	tokens := f.lex(e.Range)
	unit := quotedUnit
	if tokens[0].Type == hclsyntax.TokenOHeredoc {
		unit = heredocUnit
	} else if tokens[0].Type != hclsyntax.TokenOQuote {
		return nil, f.needsQuotes(e.Range)
	}
	e.Quoted = unit == quotedUnit
	body := 1
	for isText(tokens[body]) {
		body++
	}
	closing := tokens[body]
	if closing.Type != hclsyntax.TokenCQuote && closing.Type != hclsyntax.TokenCHeredoc || closing.Range.End.Byte < e.Range.End.Byte {
		return nil, diag.Errorf(closing.Range, "CEL must be one plain string, with no ${...}. It can read var, local and each by itself.")
	}
	start := tokens[0].Range.End.Byte
	source := string(f.Src[start:closing.Range.Start.Byte])
	var text strings.Builder
	for _, span := range unit.FindAllStringIndex(source, -1) {
		for _, r := range unescape(source[span[0]:span[1]]) {
			text.WriteRune(r)
			e.offsets = append(e.offsets, start+span[0])
		}
	}
	e.Text, e.offsets = text.String(), append(e.offsets, closing.Range.Start.Byte)
	return e, nil
}

func unescape(unit string) string {
	if unit == "$${" || unit == "%%{" {
		return unit[1:]
	}
	if unit[0] == '\\' && len(unit) > 1 {
		if text, err := strconv.Unquote(`"` + unit + `"`); err == nil {
			return text
		}
	}
	return unit
}

// Span returns the place in the file of count runes of Text, from the rune at start.
func (e *Embedded) Span(start, count int) hcl.Range {
	last := len(e.offsets) - 1
	start = min(max(start, 0), last)
	return e.file.Range(e.offsets[start], e.offsets[min(start+count, last)])
}
