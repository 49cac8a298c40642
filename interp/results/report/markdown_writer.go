package report

import (
	"fmt"
	"regexp"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/term"
)

// markdownWriter has the ways of writing that a report and a diff share.
type markdownWriter struct{ text strings.Builder }

func (r *markdownWriter) printf(format string, args ...any) { fmt.Fprintf(&r.text, format, args...) }

// grid writes a table whose first row is its header, and whose other columns are figures.
func (r *markdownWriter) grid(rows [][]string) {
	r.printf("\n")
	for i, cells := range rows {
		r.printf("| %s |\n", strings.Join(cells, " | "))
		if i == 0 {
			r.printf("|---|%s\n", strings.Repeat("--:|", len(cells)-1))
		}
	}
}

func (r *markdownWriter) more(n int, noun string) {
	if n > 0 {
		r.printf("\n… and %s.\n", layout.Count(n, "more "+noun))
	}
}

// item writes the first of lines after lead, and the rest as a list under it.
func (r *markdownWriter) item(indent, lead string, lines []string) {
	r.printf("%s- %s %s\n", indent, lead, escape(lines[0]))
	for _, line := range lines[1:] {
		r.printf("%s  - %s\n", indent, escapeLine(line))
	}
}

func (r *markdownWriter) remarks(kind string, sentences []string) {
	for _, sentence := range sentences {
		r.printf("\n**%s:** %s\n", kind, escape(sentence))
	}
}

// markup finds what Markdown, or GitHub on top of it, would act on: emphasis,
// code, HTML, tables, maths, links, bare addresses and mentions. An underscore
// inside a word is harmless, and is matched only to be kept (but not before a
// w, which could start an address).
var markup = regexp.MustCompile("(?i)[a-z0-9](?:_[a-vx-z0-9])+|[\\\\`*_\\[\\]<>&|~$#@]|://|www\\.")

// blockMarkup finds what would start a list or a rule at the start of a line.
var blockMarkup = regexp.MustCompile(`^(\d*)([-+=.)])`)

// escapeLine makes a whole line literal.
func escapeLine(text string) string {
	return blockMarkup.ReplaceAllString(escape(strings.TrimSpace(text)), `$1\$2`)
}

// escape makes text literal anywhere after the start of a line.
func escape(text string) string {
	return markup.ReplaceAllStringFunc(term.Truncate(term.Line(text), 2*layout.MaxTextWidth), func(found string) string {
		switch {
		case found == "<":
			return "&lt;"
		case found == "@" || found == "#":
			return `\` + found + "&#8288;" // a word joiner, since GitHub links these after unescaping
		case len(found) == 1 || found == "://":
			return `\` + found
		case strings.EqualFold(found, "www."):
			return found[:3] + `\.`
		default:
			return found
		}
	})
}
