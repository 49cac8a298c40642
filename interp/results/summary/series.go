package summary

import (
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/verdict"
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

// The marks of the slots that tell nothing of their row.
const (
	pending  stats.Mark = 0
	unscored stats.Mark = '-' // an error, a trial that failed over, or one that counts in another run
)

// series is one row of one run, slot by slot. Its trials count in that order, which is the order of their
// launch, since those that end first may fail more or less often than the rest.
type series struct {
	row      *Row
	marks    []stats.Mark
	unfilled int
	own      stats.Tally

	// The rest is used if the run stops once it is decided.
	rowsInRun int // the rows of the run
	test      sequentialTest
	read      int // the slots that the test has had, which are all before the first that is pending
	decision  Decision
}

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

func markOf(t *record.Trial) stats.Mark {
	switch {
	case t.Outcome == verdict.Pass:
		return stats.Passed
	case t.Outcome == verdict.Error:
		return unscored
	case t.AmidTrouble():
		return stats.Troubled
	}
	return stats.Failed
}

// fill notes what became of a slot, which may have held an error before.
func (s *series) fill(position int, mark stats.Mark) {
	if s.marks[position] == pending {
		s.unfilled--
		if s.decision == "" {
			s.row.NotRun--
		} else { // it was under way
			s.row.Spared--
			s.row.Planned++
		}
	}
	if s.marks[position] = mark; mark != unscored {
		s.own.Add(mark)
	}
	if s.rowsInRun == 0 {
		return
	}
	if position < s.read {
		s.test, s.read = sequentialTest{gate: stats.Gate{Threshold: s.test.gate.Threshold}, baseline: s.test.baseline}, 0
	}
	for ; s.read < len(s.marks) && s.marks[s.read] != pending; s.read++ {
		s.test.add(s.marks[s.read])
	}
	s.setDecision(s.test.decide(s.rowsInRun, s.own))
}

// setDecision spares the slots that are left, or asks for them again.
func (s *series) setDecision(decision Decision) {
	spared := 0
	if s.decision == "" && decision != "" {
		spared = s.unfilled
	} else if s.decision != "" && decision == "" {
		spared = -s.unfilled
	}
	s.decision, s.row.Spared, s.row.NotRun, s.row.Planned = decision, s.row.Spared+spared, s.row.NotRun-spared, s.row.Planned-spared
}

// needs reports whether a slot's trial is needed, however those before it come out that are yet to end.
// A threshold of 1 would never let two be under way, so there it may pay for a quarter more.
func (s *series) needs(position int) bool {
	switch {
	case s.rowsInRun == 0:
		return true
	case s.decision != "":
		return false
	case s.test.gate.Threshold == 1 && len(s.test.baseline) == 0:
		return position <= s.read+s.read/4
	}
	for _, mark := range []stats.Mark{stats.Passed, stats.Failed} {
		test, all := s.test, s.own
		for _, known := range s.marks[s.read:max(position, s.read)] {
			if known == pending {
				known = mark
				all.Add(mark)
			}
			if test.add(known); test.decide(s.rowsInRun, all) != "" {
				return false
			}
		}
	}
	return true
}

// Sequence lists the row's scored trials in the order of their launch, run after run.
func (r *Row) Sequence() (marks []stats.Mark) {
	for _, s := range r.series {
		marks = append(marks, s.marks...)
	}
	return slices.DeleteFunc(marks, func(mark stats.Mark) bool { return mark == pending || mark == unscored })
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
