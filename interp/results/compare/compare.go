// Package compare pairs the rows of two runs, and says what the trials show
// about the change between them.
package compare

import (
	"cmp"
	"math"
	"slices"

	"scn/interp/results/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// Comparison is the difference between old and new runs.
type Comparison struct {
	Rows   []*Row
	Pooled Result // of all rows that have scored trials on both sides
	Swaps  []Swap
	// OnlyOld and OnlyNew name the rows that have no partner.
	OnlyOld, OnlyNew       []string
	MissingOld, MissingNew []summary.ShardRange
}

// Swap is a dimension that has one value in the old runs and another in the new.
type Swap struct {
	Dimension Dimension
	Old, New  string
}

// Row is one case of a scenario, before and after.
type Row struct {
	Label    string // what tells it from the case's other rows, if it has any
	Old, New Side
	Result
}

// Side is the rows of one side of a pair, pooled. There are several only under --by.
type Side struct {
	Rows []*summary.Row
	*summary.Totals
}

func newSide(entries []entry) Side {
	rows := make([]*summary.Row, len(entries))
	for i, e := range entries {
		rows[i] = e.Row
	}
	if len(rows) == 1 {
		return Side{rows, &rows[0].Totals}
	}
	return Side{rows, summary.Pool(rows)}
}

// Plan describes the case as this side ran it.
func (s Side) Plan() *record.Plan { return s.Rows[0].Plan }

// Scripted reports whether a script played any of the side's trials.
func (s Side) Scripted() bool {
	return slices.ContainsFunc(s.Rows, func(r *summary.Row) bool { return r.Scripted })
}

// Result is the conclusion about a change. Its figures are NaN when a side has no scored trial.
type Result struct {
	Conclusion stats.Conclusion
	Change     stats.Change
	P          float64
	AdjustedP  float64 // for the number of rows
	Repeats    int     // that would settle an inconclusive change; 0 if there is no telling
}

// Runs compares two sets of runs. Rows are paired when their scenario and case
// match, and each dimension named in by; with none named, every dimension.
func Runs(oldRuns, newRuns []*record.Run, by []string) (*Comparison, error) {
	all := dimensions(slices.Concat(oldRuns, newRuns))
	chosen, err := choose(all, by)
	if err != nil {
		return nil, err
	}
	before, err := load(oldRuns)
	if err != nil {
		return nil, err
	}
	after, err := load(newRuns)
	if err != nil {
		return nil, err
	}
	c := &Comparison{MissingOld: before.missingShards, MissingNew: after.missingShards}
	if c.pair(before, after, all, chosen); len(c.Rows) == 0 {
		return nil, nothingToPair(before.entries, after.entries)
	}
	c.test()
	return c, nil
}

func (c *Comparison) test() {
	nan := math.NaN()
	c.Pooled = Result{stats.Inconclusive, stats.Change{Estimate: nan, Interval: stats.Interval{Low: nan, High: nan}}, nan, nan, 0}
	var tested []*Row
	var pairs []stats.Pair
	var ps []float64
	for _, row := range c.Rows {
		row.Result = c.Pooled
		if pair := row.Pair(); pair.Testable() {
			tested, pairs, ps = append(tested, row), append(pairs, pair), append(ps, stats.Exact(pair))
		}
	}
	if len(tested) == 0 {
		return
	}
	// Thousands of small rows have only a few distinct counts between them.
	results := map[stats.Pair]Result{}
	for i, adjusted := range stats.Holm(ps) {
		result, ok := results[pairs[i]]
		if !ok {
			result = conclude(ps[i], adjusted, len(pairs), pairs[i])
			results[pairs[i]] = result
		}
		tested[i].Result = result
	}
	p := stats.Exact(pairs...)
	c.Pooled = conclude(p, p, 1, pairs...)
}

func conclude(p, adjusted float64, tests int, pairs ...stats.Pair) Result {
	result := Result{Change: stats.Difference(pairs...), P: p, AdjustedP: adjusted}
	if result.Conclusion = stats.Conclude(result.Change, adjusted); result.Conclusion == stats.Inconclusive {
		result.Repeats = stats.RepeatsToSettle(tests, pairs...)
	}
	return result
}

// Standing is FellShort when a row or the pooled rate regressed. It is
// Incomplete when a row could not be tested, or a shard is missing.
func (c *Comparison) Standing() summary.Standing {
	switch {
	case c.Pooled.Conclusion == stats.Regressed || slices.ContainsFunc(c.Rows, func(r *Row) bool { return r.Conclusion == stats.Regressed }):
		return summary.FellShort
	case len(c.MissingOld)+len(c.MissingNew) > 0 || slices.ContainsFunc(c.Rows, func(r *Row) bool { return !r.Pair().Testable() }):
		return summary.Incomplete
	default:
		return summary.Passed
	}
}

// Pair gives the row's counts.
func (r *Row) Pair() stats.Pair { return stats.Pair{Old: r.Old.Tally, New: r.New.Tally} }

// Changed names the parts of the scenario that were edited between the runs.
func (r *Row) Changed() []string { return r.Old.Plan().Hashes.Changed(r.New.Plan().Hashes) }

// Moved is a check whose pass rate differs.
type Moved struct {
	Name string
	stats.Pair
}

func (m Moved) distance() float64 { return math.Abs(m.New.Rate() - m.Old.Rate()) }

// Moved lists the checks that moved, the furthest first.
func (r *Row) Moved() []Moved {
	var moved []Moved
	for _, check := range r.Old.Checks {
		if m := (Moved{check.Name, stats.Pair{Old: check.Tally, New: r.New.Check(check.Name).Tally}}); m.distance() > 0 {
			moved = append(moved, m)
		}
	}
	slices.SortStableFunc(moved, func(a, b Moved) int { return cmp.Compare(b.distance(), a.distance()) })
	return moved
}
