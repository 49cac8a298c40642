package report

import (
	"io"
	"strings"

	"scn/interp/summary"
	"scn/interp/term"
	"scn/stdlib/checks"
)

// page is terminal output, as paragraphs with blank lines between them.
type page struct {
	term.Style
	text    strings.Builder
	pending bool // a blank line is due before the next one
}

func (p *page) paragraph() { p.pending = p.text.Len() > 0 }

func (p *page) write(lines string) {
	if p.pending {
		p.text.WriteByte('\n')
	}
	p.pending = false
	p.text.WriteString(lines)
}

// line wraps clean text after prefix.
func (p *page) line(prefix, text string) { p.write(p.Hang(prefix, text) + "\n") }

func (p *page) flush(w io.Writer) error {
	_, err := io.WriteString(w, p.text.String())
	p.text.Reset()
	return err
}

func (p *page) paint(verdict summary.Verdict, text string) string {
	switch verdict {
	case summary.Passed:
		return p.Good(text)
	case summary.FellShort:
		return p.Bad(text)
	default:
		return p.Warn(text)
	}
}

func (p *page) mark(verdict summary.Verdict) string {
	return p.paint(verdict, verdictMark(verdict))
}

// brief makes one bounded line of what a model or server said.
func brief(text string) string { return term.Truncate(term.Line(text), maxTextWidth) }

// source writes where a check is declared, and what it asserts.
func (p *page) source(prefix string, result checks.Result) {
	parts := []string{term.Line(result.Place), brief(expression(result.Assert))}
	if both := strings.TrimSpace(strings.Join(parts, "  ")); term.Width(prefix+both) <= p.Columns() {
		parts = []string{both}
	}
	for _, part := range parts {
		if part != "" {
			p.line(prefix, p.Dim(part))
		}
	}
}

// explain writes why a check failed: in its own words, and by the values that it read.
func (p *page) explain(prefix string, result checks.Result) {
	indent := strings.Repeat(" ", term.Width(prefix))
	if result.Detail != "" && result.Detail != checks.Describe(result.Values) {
		p.line(prefix, brief(result.Detail))
		prefix = indent
	}
	for _, reading := range result.Values {
		p.line(prefix, p.Dim(brief(reading.Expr)+" is ")+brief(reading.Value))
		prefix = indent
	}
}

// reasons writes all that is known of a failed check.
func (p *page) reasons(prefix string, result checks.Result) {
	p.source(prefix, result)
	if result.Message != "" {
		p.line(prefix, p.Bad(brief(expression(result.Message))))
	}
	p.explain(prefix, result)
}

// expression puts an assertion, which may be a heredoc, on one line.
func expression(assert string) string {
	lines := strings.Split(strings.TrimSpace(assert), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}
