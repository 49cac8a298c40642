package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/compare"
	"scn/interp/results/internal/stats"
	"scn/interp/results/summary"
	"scn/interp/term"
)

const (
	maxDiffRows  = 20
	maxMovedRows = 4 // checks under one row
)

type diffReport struct {
	*page
	*compare.Comparison
}

// Diff writes a comparison for the terminal.
func Diff(w io.Writer, c *compare.Comparison, style term.Style) error {
	r := &diffReport{newPage(style), c}
	for _, section := range []func(){r.swaps, r.rows, r.effort, r.warnings, r.verdict} {
		r.Paragraph()
		section()
	}
	return r.Flush(w)
}

func (r *diffReport) swaps() {
	for _, swap := range r.Swaps {
		r.Line(r.Dim(term.Line(string(swap.Dimension))+": "), term.Line(swap.Old+" → "+swap.New))
	}
}

func (r *diffReport) rows() {
	rows := r.Rows
	if len(rows) > maxDiffRows {
		// Fold the rows that stood still, and lead with the findings and the largest drops.
		rows = slices.DeleteFunc(slices.Clone(rows), func(row *compare.Row) bool { return row.Change.Estimate == 0 })
		rank := map[stats.Conclusion]int{stats.Regressed: -2, stats.Improved: -1}
		slices.SortStableFunc(rows, func(a, b *compare.Row) int {
			return cmp.Or(rank[a.Conclusion]-rank[b.Conclusion], cmp.Compare(a.Change.Estimate, b.Change.Estimate))
		})
		rows = rows[:min(len(rows), maxDiffRows)]
	}
	nameWidth := max(r.Columns()-56, 20) // what the figures leave
	table := term.Table{Header: []string{"  row", "old", "new", "points", "p", "verdict", ""}, Right: []int{1, 2, 3, 4, 6}}
	for _, row := range rows {
		var needed string
		if row.Repeats > 0 {
			needed, table.Header[6] = layout.Count(row.Repeats, "repeat"), "to settle it"
		}
		name := strings.TrimSpace(row.Old.Plan().Name() + " " + row.Label)
		table.Add(term.Style{Width: nameWidth}.Hang(r.mark(mood(row.Conclusion))+" ", term.Line(name)),
			fraction(row.Old.Tally), fraction(row.New.Tally), points(row.Change.Estimate), pValue(row.AdjustedP),
			r.paint(mood(row.Conclusion), string(row.Conclusion)), needed)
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
		r.Line("  ", r.Dim(fmt.Sprintf("%s moved less or not at all; --json lists every row.", layout.Count(rest, "row"))))
	}
}

// mood picks the colour and mark of a verdict.
func mood(verdict stats.Conclusion) summary.Standing {
	switch verdict {
	case stats.Regressed:
		return summary.FellShort
	case stats.Inconclusive:
		return summary.Incomplete
	default:
		return summary.Passed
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
		mention("cost", money, before.Cost.Value(), after.Cost.Value())
		if amount(before.Tokens()) != amount(after.Tokens()) {
			mention("tokens", amount, before.Tokens(), after.Tokens())
		}
		mention("median time", layout.Duration, before.Latency.Quantile(0.5), after.Latency.Quantile(0.5))
		if len(changes) > 0 {
			r.Line(r.Dim(term.Line(strings.TrimSpace("per trial "+rows[0].Label))+": "), strings.Join(changes, ", "))
		}
	}
}

func (r *diffReport) warnings() {
	edits, unversioned := editWarnings(r.Comparison)
	for _, warning := range unversioned {
		r.Line(r.Bold(r.Bad("WARNING: ")), r.Bad(layout.Brief(warning)))
	}
	for _, warning := range slices.Concat(edits, gapWarnings(r.Comparison)) {
		r.Line(r.Warn("warning: "), layout.Brief(warning))
	}
}

// editWarnings flags scenarios that were edited between the runs, apart from
// those whose version hides the edit.
func editWarnings(c *compare.Comparison) (versioned, unversioned []string) {
	edited := slices.DeleteFunc(slices.Clone(c.Rows), func(row *compare.Row) bool { return len(row.Changed()) == 0 })
	for _, rows := range group.By(edited, func(row *compare.Row) string { return row.Old.Plan().Scenario }) {
		var parts []string
		for _, row := range rows {
			parts = append(parts, row.Changed()...)
		}
		slices.Sort(parts)
		was, is := rows[0].Old.Plan(), rows[0].New.Plan()
		what := fmt.Sprintf("The %s of %s changed", strings.Join(slices.Compact(parts), " and "), was.Scenario)
		if was.Version == is.Version {
			unversioned = append(unversioned, what+", but its version did not. The two runs did not take the same test.")
		} else {
			versioned = append(versioned, fmt.Sprintf("%s, from version %q to %q.", what, was.Version, is.Version))
		}
	}
	return capped(versioned, "scenario"), capped(unversioned, "scenario")
}

func gapWarnings(c *compare.Comparison) []string {
	var warnings []string
	describe := func(which string, only []string, missing []summary.ShardRange, side func(*compare.Row) compare.Side) {
		unscored := 0
		for _, row := range c.Rows {
			unscored += side(row).Error + side(row).NotRun
		}
		if unscored > 0 {
			warnings = append(warnings, fmt.Sprintf("Left out of the %s run: %s that ended in an error or never ran.", which, layout.Count(unscored, "trial")))
		}
		if len(only) > 0 {
			warnings = append(warnings, fmt.Sprintf("Only in the %s run, and not compared: %s.", which, layout.List(only, 4)))
		}
		if len(missing) > 0 {
			warnings = append(warnings, fmt.Sprintf("Missing shards of the %s run: %s.", which, layout.List(shardNames(missing), 20)))
		}
	}
	describe("old", c.OnlyOld, c.MissingOld, func(row *compare.Row) compare.Side { return row.Old })
	describe("new", c.OnlyNew, c.MissingNew, func(row *compare.Row) compare.Side { return row.New })
	return warnings
}

func (r *diffReport) verdict() {
	verdict, sentences := r.Pooled.Conclusion, []string{r.pooled()}
	if r.Standing() == summary.FellShort {
		verdict = stats.Regressed
	}
	if len(r.Rows) > 1 {
		var counts []string
		for _, rows := range group.By(r.Rows, func(row *compare.Row) stats.Conclusion { return row.Conclusion }) {
			counts = append(counts, fmt.Sprintf("%d %s", len(rows), rows[0].Conclusion))
		}
		sentences = append(sentences, "Row by row: "+strings.Join(counts, ", ")+".")
	}
	if slices.ContainsFunc(r.Rows, func(row *compare.Row) bool { return row.Old.Scripted() || row.New.Scripted() }) {
		sentences = append(sentences, "This compares scripted results, which are no model's.")
	}
	word := r.paint(mood(verdict), strings.ToUpper(string(verdict)))
	if r.Standing() == summary.Incomplete {
		word = r.Warn(standingWord(summary.Incomplete))
	}
	r.Line(r.Bold(word)+"  ", strings.Join(sentences, " "))
}

func (r *diffReport) pooled() string {
	p := r.Pooled
	if !layout.Known(p.P) {
		return "No row has a scored trial on both sides."
	}
	text := "The pass rate"
	if len(r.Rows) > 1 {
		text = fmt.Sprintf("Pooled over the rows (%s), the pass rate", p.Conclusion)
	}
	text += fmt.Sprintf(" moved %s points (95%% CI %s to %s, p %s).", points(p.Change.Estimate), points(p.Change.Low), points(p.Change.High), pValue(p.P))
	switch p.Conclusion {
	case stats.Unchanged:
		text += fmt.Sprintf(" A drop of %.0f points is ruled out.", 100*stats.Margin)
	case stats.Inconclusive:
		text += fmt.Sprintf(" About %d repeats a side would settle it.", p.Repeats)
	}
	return text
}
