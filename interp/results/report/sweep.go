package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
)

// control stands for the variant with no name, wherever people read or write one.
const control = "control"

func variantName(variant string) string { return cmp.Or(variant, control) }

// Sweep is a run's sweep, as every format shows it. Its text is raw.
type Sweep struct {
	// Kinds has a line for the controls and for each kind of variant, and a column for each route. It is nil if the maps say as much.
	Kinds  *SweepTable   `json:"kinds"`
	Maps   []*SweepTable `json:"maps"`
	Legend string        `json:"legend"`
}

// SweepTable is a table of pass counts. A map has one case on one route, with a line for each call and a column for each fault.
type SweepTable struct {
	Title   string      `json:"title"`
	Columns []string    `json:"columns"`
	Lines   []SweepLine `json:"lines"`

	// These are a map's.
	Scenario string      `json:"scenario"`
	Route    string      `json:"route"`
	Beside   []SweepLine `json:"beside"` // the control, and the variants that have no call, with one cell each
	Flawless bool        `json:"flawless"`
}

// SweepLine is a line of a SweepTable.
type SweepLine struct {
	Name  string      `json:"name"`
	Cells []SweepCell `json:"cells"`
}

// SweepCell is zero where there is no variant.
type SweepCell struct {
	Text   string `json:"text"` // with its marks
	Case   string `json:"case"` // as CaseName gives it, in a map
	Failed bool   `json:"failed"`
	Worse  bool   `json:"worse"`
}

// CaseName tells a plan from the others of its scenario. It is empty if there are none.
func CaseName(plan *record.Plan) string {
	if !plan.Swept {
		return plan.Case
	}
	return strings.TrimSpace(plan.Case + " " + variantName(plan.Variant))
}

// sweep is nil unless the run has variants.
func (v *view) sweep() *Sweep {
	sweeps := summary.Sweeps(v.rows)
	if len(sweeps) == 0 {
		return nil
	}
	slices.SortStableFunc(sweeps, func(a, b *summary.Sweep) int {
		return slices.Index(v.routes, a.Route) - slices.Index(v.routes, b.Route)
	})
	s, worse := &Sweep{}, false
	for _, sweep := range sweeps {
		for _, family := range sweep.Families {
			s.Maps = append(s.Maps, v.sweepMap(family, sweep.Route))
			worse = worse || slices.ContainsFunc(family.Variants, isWorse)
		}
	}
	if len(s.Maps) > 1 || !worse && slices.ContainsFunc(sweeps[0].Kinds, isWorse) {
		s.Kinds = v.sweepKinds(sweeps)
		worse = worse || slices.ContainsFunc(sweeps, func(sweep *summary.Sweep) bool { return slices.ContainsFunc(sweep.Kinds, isWorse) })
	}
	switch {
	case worse:
		s.Legend = "▼ passes less often than the control, by more than chance explains."
	case v.total.Fail > 0:
		s.Legend = "No variant is shown to be worse than its control. Where one failed, --repeat may settle it."
	}
	if v.total.MissedFault > 0 {
		s.Legend = paragraph(s.Legend, fmt.Sprintf("* has trials that never met the fault (%d in all), which were held to every check.", v.total.MissedFault))
	}
	return s
}

func isWorse(e *summary.Effect) bool { return e.Worse }

func sweepCell(worse bool, rows ...*summary.Row) SweepCell {
	t := summary.Pool(rows)
	cell := SweepCell{Text: fraction(t.Tally), Failed: t.Fail > 0, Worse: worse}
	if len(rows) == 1 {
		cell.Case = CaseName(rows[0].Plan)
	}
	if t.Scored() == 0 {
		cell.Text = "?"
	}
	if worse {
		cell.Text = "▼ " + cell.Text
	}
	if t.MissedFault > 0 {
		cell.Text += "*"
	}
	return cell
}

func kindsOf(effects []*summary.Effect) []string {
	kinds := group.Names(effects, func(e *summary.Effect) string { return e.Kind })
	slices.SortStableFunc(kinds, func(a, b string) int {
		return slices.Index(lang.VariantKinds(), a) - slices.Index(lang.VariantKinds(), b)
	})
	return kinds
}

func (v *view) sweepMap(family *summary.Family, route summary.Route) *SweepTable {
	table := &SweepTable{Title: family.ID.String(), Scenario: family.ID.Scenario, Route: v.label(route), Flawless: true}
	if len(v.routes) > 1 {
		table.Title += " on " + table.Route
	}
	if family.Control != nil {
		table.Beside = []SweepLine{{control, []SweepCell{sweepCell(false, family.Control)}}}
	}
	callOf := func(e *summary.Effect) string {
		_, call := lang.SplitVariant(e.Rows[0].Variant)
		return call
	}
	table.Columns = kindsOf(slices.DeleteFunc(slices.Clone(family.Variants), func(e *summary.Effect) bool { return callOf(e) == "" }))
	for _, ofCall := range group.By(family.Variants, callOf) {
		line := SweepLine{callOf(ofCall[0]), make([]SweepCell, len(table.Columns))}
		for _, e := range ofCall {
			cell := sweepCell(e.Worse, e.Rows...)
			if table.Flawless = table.Flawless && !cell.Failed; line.Name == "" {
				table.Beside = append(table.Beside, SweepLine{e.Kind, []SweepCell{cell}})
			} else {
				line.Cells[slices.Index(table.Columns, e.Kind)] = cell
			}
		}
		if line.Name != "" {
			table.Lines = append(table.Lines, line)
		}
	}
	return table
}

func (v *view) sweepKinds(sweeps []*summary.Sweep) *SweepTable {
	var effects []*summary.Effect
	for _, sweep := range sweeps {
		effects = append(effects, sweep.Kinds...)
	}
	kinds := append([]string{control}, kindsOf(effects)...)
	table := &SweepTable{Title: "variant"}
	for _, kind := range kinds {
		table.Lines = append(table.Lines, SweepLine{kind, make([]SweepCell, len(sweeps))})
	}
	for i, sweep := range sweeps {
		var controls []*summary.Row
		for _, family := range sweep.Families {
			if family.Control != nil {
				controls = append(controls, family.Control)
			}
		}
		table.Columns, table.Lines[0].Cells[i] = append(table.Columns, v.label(sweep.Route)), sweepCell(false, controls...)
		for _, e := range sweep.Kinds {
			table.Lines[slices.Index(kinds, e.Kind)].Cells[i] = sweepCell(e.Worse, e.Rows...)
		}
	}
	return table
}

// grid lays a table out as a header and lines.
func (t *SweepTable) grid(corner string, name func(string) string, cell func(SweepCell) string) [][]string {
	lines := [][]string{{corner}}
	for _, column := range t.Columns {
		lines[0] = append(lines[0], name(column))
	}
	for _, line := range t.Lines {
		lines = append(lines, append([]string{name(line.Name)}, mapped(line.Cells, cell)...))
	}
	return lines
}

func (t *SweepTable) beside(name func(string) string, cell func(SweepCell) string) string {
	return strings.Join(mapped(t.Beside, func(line SweepLine) string { return name(line.Name) + " " + cell(line.Cells[0]) }), ", ")
}

// opened returns the maps that a short report shows: the only one, or else the first of those with failures.
func (s *Sweep) opened(most int) (maps []*SweepTable, more int) {
	maps = slices.DeleteFunc(slices.Clone(s.Maps), func(t *SweepTable) bool { return t.Flawless && len(s.Maps) > 1 })
	return maps[:min(len(maps), most)], max(len(maps)-most, 0)
}
