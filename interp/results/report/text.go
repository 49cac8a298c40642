package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/results/summary"
	"scn/interp/term"
)

// What the terminal summary spells out. It counts the rest.
const (
	maxFailures = 12
	maxWays     = 3 // of one failure
	maxErrors   = 6
)

type textReport struct {
	*page
	*view
	numbered bool // routes go by number in the matrix
}

// Text writes the terminal summary. What passed is folded, and what failed is opened.
func Text(w io.Writer, s *summary.Summary, style term.Style) error {
	r := &textReport{page: newPage(style), view: newView(s)}
	r.numbered = r.crowded()
	for _, section := range []func(){r.title, r.models, r.leader, r.cast, r.tags, r.sweepTables, r.matrix, r.folded, r.failures, r.errors, r.remarks, r.headline} {
		r.Paragraph()
		section()
	}
	return r.Flush(w)
}

func (r *textReport) title() {
	if len(r.scenarios) == 0 {
		return
	}
	title, about := layout.Count(len(r.scenarios), "scenario"), ""
	if len(r.scenarios) == 1 {
		title, about = term.Line(r.rows[0].Scenario), layout.Brief(layout.Expression(r.rows[0].Plan.Description))
	}
	title = strings.Join(append([]string{title}, Size(r.rows)...), ", ")
	r.Line("", r.Bold(title)+"  "+r.Dim(about))
}

func (r *textReport) leader() {
	if ranking := r.ranking(r.contest()); ranking != "" {
		r.Line("  ", term.Line(ranking))
	}
}

func (r *textReport) failures() {
	failures := summary.Failures(r.rows)
	if len(failures) > maxFailures {
		slices.SortStableFunc(failures, func(a, b *summary.Failure) int { return cmp.Compare(b.Count, a.Count) })
	}
	for i, failure := range failures {
		r.Paragraph()
		if i == maxFailures {
			r.Line("", r.Dim(fmt.Sprintf("… and %s; `scn show --failed` has them all.", layout.Count(len(failures)-i, "more failed check"))))
			break
		}
		r.failure(failure)
	}
}

func (r *textReport) failure(f *summary.Failure) {
	name := f.Check
	if len(r.scenarios) > 1 {
		name = f.Scenario + ": " + name
	}
	ways := f.Ways.List()
	r.Line(r.Bad("✗ "), r.Bold(term.Line(name))+" failed in "+term.Line(layout.Count(f.Count, "trial")+r.where(f.Rows)))
	r.Source("  ", ways[0].Value.Result)
	rest, message := f.Count, ""
	for _, way := range ways[:min(len(ways), maxWays)] {
		if way.Value.Message != message {
			message = way.Value.Message
			r.Line("  ", r.Bad(layout.Brief(layout.Expression(message))))
		}
		prefix := "  "
		if way.Count < f.Count {
			prefix += r.Dim(fmt.Sprintf("%d× ", way.Count))
		}
		if grade := way.Value.Grade; grade != nil {
			r.grade(prefix, WordGrade(*grade, way.Count), layout.Brief)
		} else {
			r.Explain(prefix, way.Value.Result)
		}
		rest -= way.Count
	}
	if rest > 0 {
		r.Line("  ", r.Dim(fmt.Sprintf("… and %d more, in other ways", rest)))
	}
}

func (r *textReport) errors() {
	errors, rows := summary.Errors(r.rows)
	problems, rest := errors.List(), r.total.Error
	for _, problem := range problems[:min(len(problems), maxErrors)] {
		r.Paragraph()
		r.Line(r.Warn("! "), r.Bold(ErrorTitle(problem.Value.Role))+" in "+term.Line(layout.Count(problem.Count, "trial")+r.where(rows[problem.Value])))
		for _, line := range problemLines(problem.Value) {
			r.Line("  ", term.Line(line))
		}
		rest -= problem.Count
	}
	if rest > 0 {
		r.Paragraph()
		r.Line("", r.Dim(fmt.Sprintf("… and %s; `scn show --failed` has them all.", layout.Count(rest, "more error"))))
	}
}

func (r *textReport) remarks() {
	for _, warning := range r.warnings() {
		r.Line(r.Warn("warning: "), layout.Brief(warning))
	}
	for _, note := range r.notes() {
		r.Line(r.Dim("note: "), layout.Brief(note))
	}
}

func (r *textReport) headline() {
	word, sentence := r.closing()
	r.Line(r.Bold(r.paint(r.Standing(), word))+"  ", sentence)
}
