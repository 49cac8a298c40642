package summary

import (
	"cmp"
	"math"
	"slices"

	"scn/interp/internal/group"
	"scn/interp/internal/stats"
	"scn/lang"
)

// Contest ranks the models of a run, or the values of its variables, on the cases that all of them have had scored.
type Contest struct {
	Contenders []*Contender // the best first
	Cases      int
}

// Contender is one model with one value of each variable, over all its routes.
type Contender struct {
	Route Route   // the first
	Rate  float64 // the mean of its cases' rates, so that none gains by having had more trials of an easy one
	Cost  float64 // of a trial, likewise; NaN if that is unknown for any case
	// Behind is set if the trials show it to be worse than the leader. Gap is its rate less the leader's.
	Behind bool
	Gap    stats.Change
	// Thin is set if more than a tenth of its trials were not scored, which may flatter it.
	Thin bool

	Rows []*Row

	cases [][]*Row // those of each case in the Contest
}

// NewContest gives nil unless there are two contenders with a case in common.
func NewContest(rows []*Row) *Contest {
	unvaried := func(r *Row) lang.ID { return r.PlanID().Unvaried() }
	c, scored := &Contest{}, []map[lang.ID][]*Row{}
	for _, own := range group.By(rows, func(r *Row) [2]string { return [2]string{r.Model, string(r.Varied)} }) {
		cases, all := map[lang.ID][]*Row{}, Pool(own)
		for _, ofCase := range group.By(own, unvaried) {
			if Pool(ofCase).Scored() > 0 {
				cases[unvaried(ofCase[0])] = ofCase
			}
		}
		if len(cases) > 0 {
			thin := stats.OverATenth(all.Error+all.NotRun, all.Trials())
			c.Contenders = append(c.Contenders, &Contender{Route: own[0].Route(), Rows: own, Thin: thin})
			scored = append(scored, cases)
		}
	}
	for _, ofCase := range group.By(rows, unvaried) {
		if id := unvaried(ofCase[0]); !slices.ContainsFunc(scored, func(cases map[lang.ID][]*Row) bool { return cases[id] == nil }) {
			c.Cases++
			for i, contender := range c.Contenders {
				contender.cases = append(contender.cases, scored[i][id])
			}
		}
	}
	if len(c.Contenders) < 2 || c.Cases == 0 {
		return nil
	}
	c.rank()
	return c
}

// rank corrects its tests for every ordered pair of contenders, since the leader is chosen by the same trials.
func (c *Contest) rank() {
	for _, contender := range c.Contenders {
		for _, rows := range contender.cases {
			totals := Pool(rows)
			contender.Rate += totals.Rate()
			contender.Cost += totals.Cost.Value()
		}
		contender.Rate, contender.Cost = contender.Rate/float64(c.Cases), contender.Cost/float64(c.Cases)
	}
	slices.SortStableFunc(c.Contenders, func(a, b *Contender) int { return cmp.Compare(b.Rate, a.Rate) })
	leader, tests := c.Leader(), float64(len(c.Contenders)*(len(c.Contenders)-1))
	for _, other := range c.Contenders[1:] {
		var p float64
		other.Gap, p = leader.lead(other)
		other.Behind = !leader.Thin && p*tests < stats.Alpha
	}
}

// lead tests whether other is worse than c. If any of their rows stopped by its results,
// the trials are paired in order, since a test on the counts of such rows is much weaker.
func (c *Contender) lead(other *Contender) (gap stats.Change, p float64) {
	var all, untroubled []stats.Pair
	for i, rows := range other.cases {
		own, theirs := Pool(c.cases[i]), Pool(rows)
		all, untroubled = append(all, stats.Pair{Old: own.Tally, New: theirs.Tally}), append(untroubled, stats.Pair{Old: own.Tally, New: theirs.Untroubled()})
	}
	if Pool(c.Rows).Stopped+Pool(other.Rows).Stopped == 0 {
		return stats.Difference(all...), stats.ExactDrop(untroubled...)
	}
	var duel stats.Duel
	for i, rows := range other.cases {
		duel.AddAll(c.cases[i][0].Sequence(), rows[0].Sequence())
	}
	return stats.Difference(all...), duel.DropP()
}

// Leader has the highest rate, or is the first of those that do.
func (c *Contest) Leader() *Contender { return c.Contenders[0] }

// NotBehind lists the others that are not shown to be worse than the leader.
func (c *Contest) NotBehind() []*Contender {
	return slices.DeleteFunc(slices.Clone(c.Contenders[1:]), func(other *Contender) bool { return other.Behind })
}

// Cheapest is the cheapest of the leader and those that are NotBehind. It is nil if the cost of any of them is unknown.
func (c *Contest) Cheapest() *Contender {
	candidates := append([]*Contender{c.Leader()}, c.NotBehind()...)
	if slices.ContainsFunc(candidates, func(contender *Contender) bool { return math.IsNaN(contender.Cost) }) {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *Contender) int { return cmp.Compare(a.Cost, b.Cost) })
}
