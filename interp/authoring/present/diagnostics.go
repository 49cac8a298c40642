// Package present shows authors what lint, plan and test found.
package present

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/internal/layout"
	"scn/interp/term"
	"scn/lang/diag"
)

const mostDiagnostics = 100

// Diagnostics writes each mistake with its source line, where sources has the file.
func Diagnostics(w io.Writer, found []diag.Diagnostic, sources map[string]string, style term.Style) error {
	p := layout.Page{Style: style}
	for _, d := range found[:min(len(found), mostDiagnostics)] {
		paint := p.Bad
		if d.Severity == diag.Warning {
			paint = p.Warn
		}
		p.Paragraph()
		// One line, however long, so that editors and CI can pick it up.
		p.Write(fmt.Sprintf("%s %s %s\n", p.Bold(term.Line(fmt.Sprintf("%s:%d:%d:", d.Range.Filename, d.Range.Start.Line, d.Range.Start.Column))),
			paint(string(d.Severity)+":"), term.Line(d.Summary)))
		if source := sources[d.Range.Filename]; d.Range.Start.Byte < len(source) {
			before, marked, after := excerpt(source, d.Range.Start.Byte, d.Range.End.Byte)
			number := strconv.Itoa(d.Range.Start.Line)
			p.Write(p.Dim("  "+number+" │ ") + before + marked + after + "\n")
			p.Write(p.Dim("  "+strings.Repeat(" ", len(number))+" │ ") + strings.Repeat(" ", term.Width(before)) + paint(strings.Repeat("^", max(term.Width(marked), 1))) + "\n")
		}
	}
	if more := len(found) - mostDiagnostics; more > 0 {
		p.Paragraph()
		p.Line("", fmt.Sprintf("There are %d more. `scn lint --json` lists them all.", more))
	}
	return p.Flush(w)
}

// excerpt splits a line of source around a span, and keeps only so much of each part.
func excerpt(source string, start, end int) (before, marked, after string) {
	const reach = 70
	line, _, _ := strings.Cut(source[start:], "\n")
	end = min(max(end-start, 0), len(line))
	before = strings.TrimLeft(source[strings.LastIndexByte(source[:start], '\n')+1:start], " \t")
	if runes := utf8.RuneCountInString(before); runes > reach {
		before = "…" + string([]rune(before)[runes-reach:])
	}
	clip := func(text string) string { return term.Truncate(term.Clean(text[:min(len(text), 8*reach)]), reach) }
	return term.Clean(before), clip(line[:end]), clip(line[end:])
}

// DiagnosticsJSON writes a line for each mistake.
func DiagnosticsJSON(w io.Writer, found []diag.Diagnostic) error {
	type line struct {
		File      string        `json:"file"`
		Line      int           `json:"line"`
		Column    int           `json:"column"`
		EndLine   int           `json:"end_line"`
		EndColumn int           `json:"end_column"`
		Severity  diag.Severity `json:"severity"`
		Summary   string        `json:"summary"`
	}
	encoder := jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true))
	for _, d := range found {
		at := d.Range
		if err := json.MarshalEncode(encoder, line{at.Filename, at.Start.Line, at.Start.Column, at.End.Line, at.End.Column, d.Severity, d.Summary}); err != nil {
			return err
		}
	}
	return nil
}
