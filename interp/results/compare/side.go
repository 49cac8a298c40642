package compare

import (
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// Side is the rows of one side of a pair, pooled. There are several only under --by.
type Side struct {
	Rows []*summary.Row
	*summary.Totals

	Planned  int // the trials that were meant for these rows
	Unscored int // of Planned, those that ended in an error or never ran
	Ceded    int // the trials that are left out, since the other side has them too
	// FailedOver is those of Planned that were scored on a route which the comparison tells from theirs.
	FailedOver stats.Tally
}

// newSide pools entries. Routes are told apart by the chosen dimensions.
func newSide(entries []entry, chosen []Dimension) Side {
	var s Side
	for _, e := range entries {
		if e.Trials() > 0 {
			s.Rows = append(s.Rows, e.Row)
		}
		s.Planned += e.Planned
		s.Ceded += e.Ceded
		s.Unscored += e.Planned - e.PlannedScored
		for backup, tally := range e.FailedOver {
			if keyOf(entry{backup, e.vars}, chosen) != keyOf(e, chosen) {
				s.FailedOver = s.FailedOver.Plus(tally)
			}
		}
	}
	if len(s.Rows) == 0 { // every trial failed over
		s.Rows = []*summary.Row{entries[0].Row}
	}
	s.Totals = &s.Rows[0].Totals
	if len(s.Rows) > 1 {
		s.Totals = summary.Pool(s.Rows)
	}
	return s
}

// Plan describes the case as this side ran it.
func (s Side) Plan() *record.Plan { return s.Rows[0].Plan }

// Scripted reports whether a script played any of the side's trials.
func (s Side) Scripted() bool {
	return slices.ContainsFunc(s.Rows, func(r *summary.Row) bool { return r.Scripted })
}

// Lost counts the planned trials that say nothing about the route which they were planned for.
func (s Side) Lost() int { return s.Unscored + s.FailedOver.Scored() }

// LostTooMany reports whether more than a tenth are lost. Errors need not strike
// passes and failures alike, so the rest could then hide a drop of stats.Margin.
func (s Side) LostTooMany() bool { return stats.OverATenth(s.Lost(), s.Planned) }

func (s Side) alwaysPassed() bool { return s.Pass > 0 && s.Fail == 0 }

// UnderstatesRate reports whether more than a tenth of the side's trials failed amid trouble. Such a
// trial is scored only if it has failed, so the side's rate is then lower than the model's.
func (s Side) UnderstatesRate() bool {
	return stats.OverATenth(s.CutShort, s.Trials()) || s.Error > 0 && stats.OverATenth(s.AmidTrouble, s.Trials())
}
