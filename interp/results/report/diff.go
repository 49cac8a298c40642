package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/internal/stats"
	"scn/interp/results/compare"
	"scn/interp/results/summary"
	"scn/interp/term"
	"scn/stdlib/role"
)

const (
	maxDiffRows  = 20
	maxMovedRows = 4 // checks under one row
)

type diffReport struct {
	*page
	diffView
}

// Diff writes a comparison for the terminal.
func Diff(w io.Writer, c *compare.Comparison, style term.Style) error {
	r := &diffReport{newPage(style), diffView{c}}
	for _, section := range []func(){r.changes, r.rows, r.effort, r.warnings, r.headline} {
		r.Paragraph()
		section()
	}
	return r.Flush(w)
}

// changes writes what is under test.
func (r *diffReport) changes() {
	for _, swap := range r.Swaps {
		r.Line(r.Dim(term.Line(string(swap.Dimension))+": "), term.Line(swap.Old+" → "+swap.New))
	}
	for _, change := range r.subjectChanges() {
		r.Line("", layout.Brief(change))
	}
}

func (r *diffReport) rows() {
	rows := r.listed()
	nameWidth := max(r.Columns()-56, 20) // what the figures leave
	table := term.Table{Header: []string{"  row", "old", "new", "points", "p", "verdict", ""}, Right: []int{1, 2, 3, 4, 6}}
	for _, row := range rows {
		var needed string
		if row.Repeats > 0 {
			needed, table.Header[6] = layout.Count(row.Repeats, "repeat"), "to settle it"
		}
		table.Add(term.Style{Width: nameWidth}.Hang(r.mark(look(row.Conclusion))+" ", term.Line(row.Name())),
			fraction(row.Old.Tally), fraction(row.New.Tally), points(row.Change.Estimate), pValue(row.AdjustedP),
			r.paint(look(row.Conclusion), string(row.Conclusion)), needed)
		moved := row.Moved()
		for i, check := range moved {
			if i == maxMovedRows {
				table.Add(r.Dim(fmt.Sprintf("    … and %d more", len(moved)-i)))
				break
			}
			table.Add("    "+term.Truncate(term.Line(check.Name), nameWidth-4), fraction(check.Old), fraction(check.New), points(check.New.Rate()-check.Old.Rate()))
		}
	}
	if len(rows) > 0 {
		r.Write(table.Render(r.Style))
	}
	if rest := len(r.Rows) - len(rows); rest > 0 {
		r.Line("  ", r.Dim(fmt.Sprintf("… and %s; --json lists them all.", layout.Count(rest, "more row"))))
	}
}

// listed picks the rows to spell out. Of too many, it drops those that
// stood still, and then those with the least to show. The order is kept.
func (r *diffReport) listed() []*compare.Row {
	if len(r.Rows) <= maxDiffRows {
		return r.Rows
	}
	urgency := map[stats.Conclusion]int{stats.Regressed: 4, stats.Suspect: 3, stats.Incomplete: 2, stats.Improved: 1}
	moved := slices.DeleteFunc(slices.Clone(r.Rows), func(row *compare.Row) bool { return row.Change.Estimate == 0 && urgency[row.Conclusion] == 0 })
	urgent := slices.SortedStableFunc(slices.Values(moved), func(a, b *compare.Row) int { return urgency[b.Conclusion] - urgency[a.Conclusion] })
	urgent = urgent[:min(len(urgent), maxDiffRows)]
	return slices.DeleteFunc(moved, func(row *compare.Row) bool { return !slices.Contains(urgent, row) })
}

// look gives the standing whose colour and mark a conclusion takes.
func look(conclusion stats.Conclusion) summary.Standing {
	switch conclusion {
	case stats.Regressed:
		return summary.FellShort
	case stats.Improved, stats.Unchanged:
		return summary.Passed
	default:
		return summary.Incomplete
	}
}

func points(change float64) string {
	switch {
	case !layout.Known(change):
		return layout.Unknown
	case math.Abs(change) < 0.0005:
		return "0"
	default:
		return strings.TrimSuffix(fmt.Sprintf("%+.1f", 100*change), ".0")
	}
}

func pValue(p float64) string {
	switch {
	case !layout.Known(p):
		return layout.Unknown
	case p < 0.001:
		return "<0.001"
	default:
		return fmt.Sprintf("%.3f", p)
	}
}

// effort compares what a trial takes, for each route over the rows that were tested.
func (r *diffReport) effort() {
	tested := slices.DeleteFunc(slices.Clone(r.Rows), func(row *compare.Row) bool { return !row.Pair().Testable() })
	for _, rows := range group.By(tested, func(row *compare.Row) string { return row.Label }) {
		var oldRows, newRows []*summary.Row
		for _, row := range rows {
			oldRows, newRows = append(oldRows, row.Old.Rows...), append(newRows, row.New.Rows...)
		}
		before, after := summary.Pool(oldRows), summary.Pool(newRows)
		var changes []string
		mention := func(what string, format func(float64) string, was, is float64) {
			if layout.Known(was) || layout.Known(is) {
				change := fmt.Sprintf("%s %s → %s", what, format(was), format(is))
				if growth := math.Round(100 * (is/was - 1)); layout.Known(growth) && growth != 0 {
					change += fmt.Sprintf(" (%+.0f%%)", growth)
				}
				changes = append(changes, change)
			}
		}
		mention("cost", layout.Money, before.Cost.Value(), after.Cost.Value())
		if amount(before.Tokens()) != amount(after.Tokens()) {
			mention("tokens", amount, before.Tokens(), after.Tokens())
		}
		mention("median time", layout.Duration, before.Latency.Quantile(0.5), after.Latency.Quantile(0.5))
		for _, of := range role.Supporting() {
			mention(RoleName(of)+"'s cost", layout.Money, before.CostOf[of].Value(), after.CostOf[of].Value())
		}
		if len(changes) > 0 {
			r.Line(r.Dim(term.Line(strings.TrimSpace("per trial "+rows[0].Label))+": "), strings.Join(changes, ", "))
		}
	}
}

func (r *diffReport) warnings() {
	versioned, unversioned := r.edits()
	for _, warning := range unversioned {
		r.Line(r.Bold(r.Bad("WARNING: ")), r.Bad(layout.Brief(warning)))
	}
	for _, warning := range slices.Concat(versioned, r.castWarnings(), r.gaps()) {
		r.Line(r.Warn("warning: "), layout.Brief(warning))
	}
}

func (r *diffReport) headline() {
	conclusion := r.Conclusion()
	r.Line(r.Bold(r.paint(look(conclusion), strings.ToUpper(string(conclusion))))+"  ", r.closing())
}
