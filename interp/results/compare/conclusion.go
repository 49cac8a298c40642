package compare

import (
	"math"
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/summary"
)

// fewestInCollapse is the trials that each side needs for a fall from all to none to be suspect by itself.
const fewestInCollapse = 3

// conclude fills in the result of each row, and the pooled one.
func (c *Comparison) conclude(strict bool) {
	nan := math.NaN()
	c.Pooled = Result{stats.Inconclusive, stats.Change{Estimate: nan, Interval: stats.Interval{Low: nan, High: nan}}, nan, nan, 0}
	var tested []*Row
	var pairs []stats.Pair
	var duels []*stats.Duel // nil for a row that has none
	var twoSided, oneSided []float64
	for _, row := range c.Rows {
		row.Result = c.Pooled
		if pair := row.Pair(); pair.Testable() {
			duel := row.duel()
			tested, pairs, duels = append(tested, row), append(pairs, pair), append(duels, duel)
			oneSided = append(oneSided, stats.ExactDrop(pair))
			if duel != nil {
				twoSided = append(twoSided, duel.P())
			} else {
				twoSided = append(twoSided, stats.Exact(pair))
			}
		}
	}
	if len(tested) > 0 {
		p := stats.Exact(pairs...)
		c.Pooled = test(p, p, 1, pairs...)
	}

	adjusted, adjustedDrop := stats.Holm(twoSided), stats.Holm(oneSided)
	known := map[stats.Pair]Result{} // thousands of small rows have only a few distinct counts between them
	for i, row := range tested {
		if duel := duels[i]; duel != nil {
			row.Result = Result{duel.Conclude(adjusted[i]), duel.Change(), twoSided[i], adjusted[i], 0}
			if row.Conclusion == stats.Unchanged && row.New.Rate() <= row.Old.Rate()-stats.Margin { // by the trials that had no partner
				row.Conclusion = stats.Inconclusive
			}
		} else if result, ok := known[pairs[i]]; ok {
			row.Result = result
		} else {
			row.Result = test(twoSided[i], adjusted[i], len(pairs), pairs[i])
			known[pairs[i]] = row.Result
		}
		dropped := adjustedDrop[i] <= stats.Alpha*(1+1e-9) // rounding must not break a tie
		if row.Conclusion != stats.Regressed && (dropped || row.collapsed() || row.ranOutInDrop() || strict && row.NewlyFails()) {
			row.Conclusion = stats.Suspect
		}
	}
	if slices.ContainsFunc(tested, (*Row).Stopped) {
		c.poolStopped(tested, duels)
	}
	if c.Pooled.Conclusion == stats.Regressed && outageExplainsDrop(tested...) {
		c.Pooled.Conclusion = stats.Incomplete
	}
	for _, row := range c.Rows {
		if row.inDoubt() {
			row.Conclusion, row.Repeats = stats.Incomplete, 0 // more repeats would not help, since the planned trials were lost
		}
	}
}

// Stopped reports whether either side's results decided how many trials it had.
func (r *Row) Stopped() bool { return r.Old.Stopped+r.New.Stopped > 0 }

// duel pairs the trials of a Stopped row in the order of their launch, as a run does that stops against a baseline. It is nil for any other.
func (r *Row) duel() *stats.Duel {
	if !r.Stopped() || len(r.Old.Rows)+len(r.New.Rows) > 2 {
		return nil
	}
	if duel := stats.NewDuel(r.Old.Rows[0].Sequence(), r.New.Rows[0].Sequence()); duel.Pairs() > 0 {
		return &duel
	}
	return nil
}

// poolStopped pools rows of which some stopped by their results, as one stats.Duel over all their pairs.
// The results decided how many trials each row has, so the pooled change has no interval.
func (c *Comparison) poolStopped(tested []*Row, duels []*stats.Duel) {
	if len(tested) == 1 {
		if c.Pooled = tested[0].Result; c.Pooled.Conclusion == stats.Suspect {
			c.Pooled.Conclusion = stats.Inconclusive
		}
		return
	}
	var all stats.Duel
	var change float64
	for i, row := range tested {
		if change += row.Change.Estimate / float64(len(tested)); duels[i] != nil {
			all.AddAll(row.Old.Rows[0].Sequence(), row.New.Rows[0].Sequence())
		}
	}
	c.Pooled.Change.Estimate, c.Pooled.P, c.Pooled.AdjustedP, c.Pooled.Repeats = change, all.P(), all.P(), 0
	switch c.Pooled.Conclusion = all.Conclude(all.P()); {
	case c.Pooled.Conclusion == stats.Regressed || c.Pooled.Conclusion == stats.Improved:
	case slices.ContainsFunc(tested, func(row *Row) bool { return row.Conclusion != stats.Unchanged }):
		c.Pooled.Conclusion = stats.Inconclusive
	default:
		c.Pooled.Conclusion = stats.Unchanged
	}
}

// outageExplainsDrop reports whether trouble took the new passes away and left the failures,
// and no drop would be shown had those errors passed.
func outageExplainsDrop(rows ...*Row) bool {
	struck, pairs := false, make([]stats.Pair, len(rows))
	for i, row := range rows {
		if pairs[i] = row.Pair(); row.New.AmidTrouble > 0 && row.New.Error > 0 {
			struck, pairs[i].New = true, row.New.AtBest()
		}
	}
	return struck && stats.ExactDrop(pairs...) > stats.Alpha
}

// test gives the result of one test in a family of tests.
func test(p, adjusted float64, tests int, pairs ...stats.Pair) Result {
	result := Result{Change: stats.Difference(pairs...), P: p, AdjustedP: adjusted}
	result.Conclusion = stats.Conclude(result.Change, adjusted)
	if result.Conclusion == stats.Inconclusive && !math.IsNaN(result.Change.Low) {
		result.Repeats = stats.RepeatsToSettle(tests, pairs...)
	}
	return result
}

// NewlyFails reports whether every scored trial passed before, and one fails now.
func (r *Row) NewlyFails() bool { return r.Old.alwaysPassed() && r.New.Fail > 0 }

// NewlyPasses reports whether a trial failed before, and every scored one passes now.
func (r *Row) NewlyPasses() bool { return r.Old.Fail > 0 && r.New.alwaysPassed() }

func (r *Row) collapsed() bool {
	return r.NewlyFails() && r.New.Pass == 0 && min(r.Old.Scored(), r.New.Scored()) >= fewestInCollapse
}

// ranOutInDrop reports whether the row was stopped short of its cap for want of old trials, while it stood stats.Margin lower.
func (r *Row) ranOutInDrop() bool {
	ranOut := func(row *summary.Row) bool { return row.Decision() == summary.Unpaired && row.Spared > 0 }
	return slices.ContainsFunc(r.New.Rows, ranOut) && r.Change.Estimate <= -stats.Margin
}

// inDoubt reports whether lost trials set the test's conclusion aside. A drop stands unless an outage explains it.
func (r *Row) inDoubt() bool {
	switch r.Conclusion {
	case stats.Regressed:
		return outageExplainsDrop(r)
	case stats.Suspect:
		return false
	default:
		return r.incomplete()
	}
}

func (r *Row) incomplete() bool {
	unplanned := r.Old.Planned > 0 && r.New.Planned == 0                                      // the new runs reached this route only by failing over
	return unplanned || r.Old.LostTooMany() || r.New.LostTooMany() || r.Old.UnderstatesRate() // a baseline that is too low can hide a drop
}

// Count counts the rows of which something holds.
func (c *Comparison) Count(holds func(*Row) bool) int {
	count := 0
	for _, row := range c.Rows {
		if holds(row) {
			count++
		}
	}
	return count
}

// Rechecked lists the rows that have reused trials and changed checks. Those trials are left out of the comparison, though they may now fail.
func (c *Comparison) Rechecked() []*Row {
	return slices.DeleteFunc(slices.Concat(c.Rows, c.Reused), func(row *Row) bool { return row.New.Ceded == 0 || !slices.Contains(row.Changed(), "checks") })
}

// Conclusion is what the comparison shows as a whole.
func (c *Comparison) Conclusion() stats.Conclusion {
	anyRow := func(conclusion stats.Conclusion) bool {
		return slices.ContainsFunc(c.Rows, func(r *Row) bool { return r.Conclusion == conclusion })
	}
	switch {
	case c.Pooled.Conclusion == stats.Regressed || anyRow(stats.Regressed):
		return stats.Regressed
	case anyRow(stats.Suspect):
		return stats.Suspect
	case anyRow(stats.Incomplete) || len(c.OnlyOld)+len(c.MissingOld)+len(c.MissingNew) > 0:
		return stats.Incomplete
	case len(c.Rows) == 0 || c.Selected || len(c.Rechecked()) > 0:
		return stats.Incomplete
	case c.Pooled.Conclusion == stats.Unchanged && c.Count((*Row).NewlyFails) > 0:
		return stats.Inconclusive
	default:
		return c.Pooled.Conclusion
	}
}

// Standing is FellShort on a regression, and Incomplete when the comparison is not to be trusted.
func (c *Comparison) Standing() summary.Standing {
	switch c.Conclusion() {
	case stats.Regressed:
		return summary.FellShort
	case stats.Suspect, stats.Incomplete:
		return summary.Incomplete
	default:
		return summary.Passed
	}
}
