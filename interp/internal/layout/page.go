// Package layout is what the commands' texts share: a page of paragraphs, the
// way in which a failed check is shown, and the wording of counts and times.
package layout

import (
	"io"
	"strings"

	"scn/interp/term"
	"scn/stdlib/checks"
)

// MaxTextWidth is the most columns that one text from a model or a server may take.
const MaxTextWidth = 400

// Page is terminal output, as paragraphs with blank lines between them.
type Page struct {
	term.Style
	text    strings.Builder
	pending bool // a blank line is due before the next one
}

// Paragraph puts a blank line before whatever is written next.
func (p *Page) Paragraph() { p.pending = p.text.Len() > 0 }

// Write adds clean lines as they are.
func (p *Page) Write(lines string) {
	if p.pending {
		p.text.WriteByte('\n')
	}
	p.pending = false
	p.text.WriteString(lines)
}

// Line wraps clean text after prefix.
func (p *Page) Line(prefix, text string) { p.Write(p.Hang(prefix, text) + "\n") }

// item is Line for one of a list: if it wraps, the rest is set in, so that the next item stands out.
func (p *Page) item(prefix, text string) {
	if term.Width(prefix+text) <= p.Columns() {
		p.Line(prefix, text)
		return
	}
	p.Write(prefix + strings.TrimPrefix(p.Hang(prefix+"  ", text), prefix+"  ") + "\n")
}

// Flush writes the page to w, and empties it.
func (p *Page) Flush(w io.Writer) error {
	_, err := io.WriteString(w, p.text.String())
	p.text.Reset()
	return err
}

// Brief makes one bounded line of what a model or server said.
func Brief(text string) string { return term.Truncate(term.Line(text), MaxTextWidth) }

// Source writes where a check is declared, and what it asserts.
func (p *Page) Source(prefix string, result checks.Result) {
	parts := []string{term.Line(result.Place), Brief(Expression(result.Assert))}
	if both := strings.TrimSpace(strings.Join(parts, "  ")); term.Width(prefix+both) <= p.Columns() {
		parts = []string{both}
	}
	for _, part := range parts {
		if part != "" {
			p.Line(prefix, p.Dim(part))
		}
	}
}

// Explain writes why a check failed: in its own words, and by the values that it read.
func (p *Page) Explain(prefix string, result checks.Result) {
	indent := strings.Repeat(" ", term.Width(prefix))
	if result.Detail != "" && result.Detail != checks.Describe(result.Values) {
		p.Line(prefix, Brief(result.Detail))
		prefix = indent
	}
	for _, reading := range result.Values {
		p.item(prefix, p.Dim(Brief(reading.Expr)+" is ")+Brief(reading.Value))
		prefix = indent
	}
}

// Reasons writes all that is known of a failed check.
func (p *Page) Reasons(prefix string, result checks.Result) {
	p.Source(prefix, result)
	if result.Message != "" {
		p.Line(prefix, p.Bad(Brief(Expression(result.Message))))
	}
	p.Explain(prefix, result)
}

// Expression puts an assertion, which may be a heredoc, on one line.
func Expression(assert string) string {
	lines := strings.Split(strings.TrimSpace(assert), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}
