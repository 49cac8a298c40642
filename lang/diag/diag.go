// Package diag holds the mistakes found in source files, as data.
package diag

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"scn/stdlib/suggest"
)

// Severity says whether a Diagnostic stops a run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one mistake and its place.
type Diagnostic struct {
	Severity Severity
	Range    hcl.Range
	Summary  string // whole sentences: the problem, then the way forward
}

// Errorf makes an error at a place.
func Errorf(at hcl.Range, format string, args ...any) *Diagnostic {
	return &Diagnostic{Error, at, fmt.Sprintf(format, args...)}
}

func (d *Diagnostic) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", d.Range.Filename, d.Range.Start.Line, d.Range.Start.Column, d.Summary)
}

// Place returns FILE:LINE.
func Place(at hcl.Range) string { return fmt.Sprintf("%s:%d", at.Filename, at.Start.Line) }

// Start returns the first character of a file, for a mistake that has no better place.
func Start(filename string) hcl.Range {
	return hcl.Range{Filename: filename, Start: hcl.InitialPos, End: hcl.InitialPos}
}

// List collects diagnostics, and keeps one for each place and severity: code
// that is compiled for every case repeats its mistakes. The zero List is ready.
type List struct {
	items  []Diagnostic
	seen   map[key]bool
	errors int
}

type key struct {
	severity Severity
	at       hcl.Range
}

// Add adds a diagnostic.
func (l *List) Add(d *Diagnostic) {
	if d.Severity == Error {
		l.errors++
	}
	if k := (key{d.Severity, d.Range}); !l.seen[k] {
		if l.seen == nil {
			l.seen = map[key]bool{}
		}
		l.seen[k] = true
		l.items = append(l.items, *d)
	}
}

// Errorf adds an error.
func (l *List) Errorf(at hcl.Range, format string, args ...any) { l.Add(Errorf(at, format, args...)) }

// Warnf adds a warning.
func (l *List) Warnf(at hcl.Range, format string, args ...any) {
	l.Add(&Diagnostic{Warning, at, fmt.Sprintf(format, args...)})
}

// Errors counts the errors added so far, repeated ones included, so that a
// step can tell whether it found any.
func (l *List) Errors() int { return l.errors }

// Amend runs a step, and lets change reword each diagnostic that was new in it.
func (l *List) Amend(step func(), change func(*Diagnostic)) {
	first := len(l.items)
	step()
	for i := first; i < len(l.items); i++ {
		change(&l.items[i])
	}
}

// Hint is suggest.Hint for the first diagnostics alone. It is for choices that grow with
// the file, where a hint for every mistake would take quadratic time.
func (l *List) Hint(name string, choices []string) string {
	const mostHinted = 100
	if len(l.items) >= mostHinted {
		return ""
	}
	return suggest.Hint(name, choices)
}

// Sorted returns the diagnostics by file and position.
func (l *List) Sorted() []Diagnostic {
	return slices.SortedStableFunc(slices.Values(l.items), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Range.Filename, b.Range.Filename), cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte))
	})
}
