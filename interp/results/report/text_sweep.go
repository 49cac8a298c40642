package report

import (
	"fmt"
	"slices"

	"scn/interp/internal/layout"
	"scn/interp/term"
)

const (
	maxOpenMaps  = 4
	maxOpenCalls = 6 // a map with more shows only those with failures
)

func (r *textReport) sweepTables() {
	s := r.sweep()
	if s == nil {
		return
	}
	if s.Kinds != nil {
		r.sweepGrid(s.Kinds.grid(s.Kinds.Title, term.Line, r.sweepCell))
	}
	maps, more := s.opened(maxOpenMaps)
	for _, m := range maps {
		r.Paragraph()
		r.Line("  ", r.Bold(term.Line(m.Title))+": "+m.beside(term.Line, r.sweepCell))
		r.sweepMap(m)
	}
	r.Paragraph()
	if more > 0 {
		r.Line("  ", r.Dim(fmt.Sprintf("… and %s with failures, which the HTML report has.", layout.Count(more, "more map"))))
	}
	if s.Legend != "" {
		r.Line("  ", r.Dim(s.Legend))
	}
}

// sweepMap has a column for each call, since the faults' names would not fit side by side.
func (r *textReport) sweepMap(m *SweepTable) {
	calls := slices.DeleteFunc(slices.Clone(m.Lines), func(line SweepLine) bool {
		return len(m.Lines) > maxOpenCalls && !slices.ContainsFunc(line.Cells, func(cell SweepCell) bool { return cell.Failed })
	})
	lines := [][]string{append([]string{"fault"}, mapped(calls, func(call SweepLine) string { return term.Line(call.Name) })...)}
	for i, fault := range m.Columns {
		lines = append(lines, append([]string{term.Line(fault)}, mapped(calls, func(call SweepLine) string { return r.sweepCell(call.Cells[i]) })...))
	}
	r.sweepGrid(lines)
	if rest := len(m.Lines) - len(calls); rest > 0 {
		r.Line("  ", r.Dim(fmt.Sprintf("No trial failed at %s.", layout.Count(rest, "other call"))))
	}
}

func (r *textReport) sweepGrid(lines [][]string) {
	for _, cells := range lines {
		cells[0] = "  " + cells[0]
	}
	r.wideTable(lines)
}

func (r *textReport) sweepCell(cell SweepCell) string {
	switch {
	case cell.Text == "":
		return r.Dim(layout.Unknown)
	case cell.Worse:
		return r.Bold(r.Bad(cell.Text))
	case cell.Failed:
		return cell.Text
	}
	return r.Dim(cell.Text)
}
