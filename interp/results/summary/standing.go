package summary

import (
	"maps"
	"slices"

	"scn/interp/internal/group"
	"scn/interp/internal/stats"
)

// Standing is how a row or a whole run came out.
type Standing string

// The standings.
const (
	Passed     Standing = "passed"
	FellShort  Standing = "fell_short" // a row is below its min_pass_rate
	Incomplete Standing = "incomplete" // none is, but there are errors, trials never run or shards missing
)

// And gives the standing of two things together.
func (s Standing) And(other Standing) Standing {
	if s == Passed || other == FellShort {
		return other
	}
	return s
}

// ExitCode is the code with which a command reports the standing.
func (s Standing) ExitCode() int {
	switch s {
	case Passed:
		return 0
	case FellShort:
		return 1
	default:
		return 3
	}
}

// Standing judges the whole summary.
func (s *Summary) Standing() Standing {
	standing := Passed
	if len(s.MissingShards)+len(s.Unplayed) > 0 {
		standing = Incomplete
	}
	for _, rows := range group.By(slices.Collect(maps.Values(s.rows)), (*Row).Route) {
		standing = standing.And(s.StandingOfRoute(rows))
	}
	return standing
}

// Standing judges the row against its threshold. An outage cannot make it fall short: either
// the trials that met no trouble are below the threshold, or the row would be even if every error had passed.
func (r *Row) Standing() Standing {
	switch {
	case r.Untroubled().Below(r.MinPassRate) || r.AtBest().Below(r.MinPassRate):
		return FellShort
	case r.Error+r.NotRun > 0:
		return Incomplete
	default:
		return Passed
	}
}

// BelowByOutage reports whether the row's rate is below its threshold, but may be so only for the passes that were lost.
func (r *Row) BelowByOutage() bool { return r.Below(r.MinPassRate) && r.Standing() != FellShort }

// StandingOf judges several rows together.
func StandingOf(rows []*Row) Standing {
	standing := Passed
	for _, row := range rows {
		standing = standing.And(row.Standing())
	}
	return standing
}

// StandingOfRoute judges all the rows of one route: each by itself, and together.
func (s *Summary) StandingOfRoute(rows []*Row) Standing {
	if s.MissesOverallRate(rows) {
		return FellShort
	}
	return StandingOf(rows)
}

// MissesOverallRate reports whether the rows of one route, taken together, are below MinOverallRate.
// As in Row.Standing, an outage cannot cause that, and nor can trials that are yet to run.
func (s *Summary) MissesOverallRate(rows []*Row) bool {
	if s.MinOverallRate == nil {
		return false
	}
	atBest, _ := overallRate(rows, func(r *Row) stats.Tally { return r.AtBest().Plus(stats.Tally{Pass: r.NotRun}) })
	untroubled, whole := overallRate(rows, func(r *Row) stats.Tally { return r.Untroubled() })
	return s.isBelowOverall(atBest) || whole && s.isBelowOverall(untroubled)
}

// ReachesOverallRate reports whether the rows of one route reach MinOverallRate, on the trials that were scored.
// An incomplete run may neither miss it nor reach it.
func (s *Summary) ReachesOverallRate(rows []*Row) bool {
	rate, whole := overallRate(rows, func(r *Row) stats.Tally { return r.Tally })
	return whole && !s.isBelowOverall(rate)
}

func (s *Summary) isBelowOverall(rate float64) bool {
	const rounding = 1e-9
	return rate < *s.MinOverallRate-rounding
}

// OverallRate weighs each row by the repeats that were asked of it. To pool the trials would favour a row that reused more, or stopped later.
func OverallRate(rows []*Row) float64 {
	rate, _ := overallRate(rows, func(r *Row) stats.Tally { return r.Tally })
	return rate
}

// overallRate also reports whether every row had a part in it.
func overallRate(rows []*Row, tallyOf func(*Row) stats.Tally) (rate float64, whole bool) {
	var weights float64
	whole = true
	for _, row := range rows {
		if tally := tallyOf(row); tally.Scored() > 0 {
			rate, weights = rate+float64(row.Plan.Repeat)*tally.Rate(), weights+float64(row.Plan.Repeat)
		} else if row.Trials() > 0 {
			whole = false
		}
	}
	return rate / weights, whole
}
