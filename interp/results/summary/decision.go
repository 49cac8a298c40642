package summary

import (
	"scn/interp/internal/stats"
)

// Decision is why a row of a run with --until-decided needs no more trials.
type Decision string

// The decisions. A row that has none yet has the empty one.
const (
	Above     Decision = "above" // its threshold
	Below     Decision = "below"
	Regressed Decision = "regressed" // from its baseline
	Held      Decision = "held"      // a drop of stats.Margin is ruled out
	// Unpaired means that the baseline has no trial left to pair with. That decides nothing, but nor would more trials.
	Unpaired Decision = "unpaired"
)

// sequentialTest decides a row: against the baseline if it has one, and otherwise against its threshold.
type sequentialTest struct {
	gate     stats.Gate
	duel     stats.Duel
	baseline []stats.Mark
	paired   int
}

func (t *sequentialTest) add(mark stats.Mark) {
	switch {
	case mark == unscored:
	case len(t.baseline) == 0:
		t.gate.Add(mark)
	case t.paired < len(t.baseline):
		t.duel.Add(t.baseline[t.paired], mark)
		t.paired++
	}
}

// decide takes no decision that the row's rate contradicts, as it may once more trials have come in.
func (t *sequentialTest) decide(rowsInRun int, all stats.Tally) Decision {
	switch below := all.Below(t.gate.Threshold); {
	case t.duel.Dropped(rowsInRun):
		return Regressed
	case t.duel.Safe():
		return Held
	case t.paired > 0 && t.paired == len(t.baseline):
		return Unpaired
	case t.gate.Above() && !below:
		return Above
	case t.gate.Below(rowsInRun) && below:
		return Below
	}
	return ""
}

// Decision is empty unless the row is of one run, which stopped it.
func (r *Row) Decision() Decision {
	if len(r.series) != 1 {
		return ""
	}
	return r.series[0].decision
}

// Undecided reports whether the row was to run until it was decided, and has had all the trials that it could without that.
func (r *Row) Undecided() bool {
	return len(r.series) == 1 && r.series[0].rowsInRun > 0 && r.NotRun == 0 && (r.Decision() == "" || r.Decision() == Unpaired)
}
