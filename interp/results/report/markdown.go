package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/summary"
)

// maxMarkdownItems bounds each table and list, so that the report fits a CI job's summary.
const maxMarkdownItems = 50

type markdownReport struct {
	*view
	markdownWriter
}

// Markdown writes the summary for a pull request or a CI job's page.
func Markdown(w io.Writer, s *summary.Summary) error {
	r := &markdownReport{view: newView(s)}
	word, sentence := r.closing()
	r.printf("## scn: %s\n\n%s\n", word, sentence)
	if len(r.rows) > 0 {
		r.table("model", r.byRoute(r.rows), r.StandingOfRoute, func(row *summary.Row) string { return r.label(row.Route()) })
	}
	if ranking := r.ranking(r.contest()); ranking != "" {
		r.printf("\n%s\n", escapeLine(ranking))
	}
	r.cast()
	if lines := r.tagTable(escape, func(route int) string { return escape(r.label(r.routes[route])) }); lines != nil {
		r.printf("\n### Tags\n")
		r.grid(lines)
	}
	r.sweepTables()
	if len(r.scenarios) > 1 {
		r.printf("\n### Scenarios\n")
		r.table("scenario", group.By(r.rows, r.scenarioLabel), summary.StandingOf, r.scenarioLabel)
	} else if len(r.total.Checks) > 0 {
		r.checks()
	}
	r.failures()
	r.errors()
	r.remarks("Warning", r.warnings())
	r.remarks("Note", r.notes())
	_, err := io.WriteString(w, r.text.String())
	return err
}

func (r *markdownReport) scenarioLabel(row *summary.Row) string {
	return row.Scenario + " on " + r.label(row.Route())
}

// table has a line for each group of rows. If some must be left out, they are those that passed.
func (r *markdownReport) table(heading string, groups [][]*summary.Row, standing func([]*summary.Row) summary.Standing, label func(*summary.Row) string) {
	if len(groups) > maxMarkdownItems {
		slices.SortStableFunc(groups, func(a, b []*summary.Row) int {
			return strings.Compare(standingWord(standing(a)), standingWord(standing(b))) // FAIL, INCOMPLETE, PASS
		})
	}
	shown := groups[:min(len(groups), maxMarkdownItems)]
	totals := make([]*summary.Totals, len(shown))
	for i, rows := range shown {
		totals[i] = summary.Pool(rows)
	}
	names := make([]string, len(shown))
	for i, rows := range shown {
		names[i] = standingMark(standing(rows)) + " " + escape(label(rows[0]))
	}
	r.grid(figures(heading, names, totals, informative(slices.Concat(resultColumns(), effortColumns()), totals)))
	r.more(len(groups)-len(shown), "line")
}

func (r *markdownReport) cast() {
	if lines := r.roles(); lines != nil {
		for _, cells := range lines {
			cells[0] = escape(cells[0])
		}
		r.grid(lines)
	}
	for _, sentence := range r.slips() {
		r.printf("\n%s\n", escape(sentence))
	}
}

func (r *markdownReport) sweepTables() {
	s := r.sweep()
	if s == nil {
		return
	}
	cell := func(c SweepCell) string {
		if c.Worse {
			return "**" + escape(c.Text) + "**"
		}
		return escape(cmp.Or(c.Text, layout.Unknown))
	}
	r.printf("\n### Sweep\n")
	if s.Kinds != nil {
		r.grid(s.Kinds.grid(s.Kinds.Title, escape, cell))
	}
	maps, more := s.opened(maxOpenScenarios)
	for _, m := range maps {
		r.printf("\n**%s:** %s\n", escape(m.Title), m.beside(escape, cell))
		if len(m.Lines) > 0 {
			r.grid(m.grid("call", escape, cell))
		}
	}
	r.more(more, "map")
	if s.Legend != "" {
		r.printf("\n%s\n", escapeLine(s.Legend))
	}
}

func (r *markdownReport) checks() {
	r.printf("\n### Checks of %s\n", escape(r.rows[0].Scenario))
	rows := [][]string{{"check"}}
	for _, check := range r.total.Checks {
		rows = append(rows, []string{escape(check.Name)})
	}
	for i, ofRoute := range r.byRoute(r.rows) {
		rows[0] = append(rows[0], escape(r.label(r.routes[i])))
		totals := summary.Pool(ofRoute)
		for j, check := range r.total.Checks {
			c := totals.Check(check.Name)
			cell := passes(c.Tally, c.Blocked)
			if c.Fail > 0 {
				cell = "**" + cell + "**"
			}
			rows[j+1] = append(rows[j+1], cell)
		}
	}
	r.grid(rows)
}

func (r *markdownReport) failures() {
	failures := summary.Failures(r.rows)
	if len(failures) > 0 {
		r.printf("\n### Failures\n\n")
	}
	for _, f := range failures[:min(len(failures), maxMarkdownItems)] {
		ways, rest := f.Ways.List(), f.Count
		r.printf("- ✗ **%s** failed in %s", escape(strings.TrimSpace(f.Scenario+": "+f.Check)), escape(layout.Count(f.Count, "trial")+r.where(f.Rows)))
		if place := ways[0].Value.Place; place != "" {
			r.printf(" (%s)", escape(place))
		}
		r.printf("\n")
		for _, way := range ways[:min(len(ways), maxWays)] {
			r.item("  ", fmt.Sprintf("%d×", way.Count), wayLines(way))
			rest -= way.Count
		}
		if rest > 0 {
			r.printf("  - %d× in other ways\n", rest)
		}
	}
	r.more(len(failures)-maxMarkdownItems, "failed check")
}

func (r *markdownReport) errors() {
	errors, rows := summary.Errors(r.rows)
	problems, rest := errors.List(), r.total.Error
	if rest > 0 {
		r.printf("\n### Errors\n\n")
	}
	for _, problem := range problems[:min(len(problems), maxMarkdownItems)] {
		r.item("", escape(layout.Count(problem.Count, "trial")+r.where(rows[problem.Value]))+":", blamed(problem.Value))
		rest -= problem.Count
	}
	r.more(rest, "error")
}
