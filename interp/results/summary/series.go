package summary

import (
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/verdict"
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
	rowsInRun int // any of which may fail it; 0 unless it stops so
	test      sequentialTest
	read      int // the slots that the test has had, which are all before the first that is pending
	decision  Decision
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

// addSlot plans one more trial.
func (s *series) addSlot() slot {
	s.row.NotRun++
	s.row.Planned++
	s.unfilled++
	s.marks = append(s.marks, pending)
	return slot{series: s, position: int32(len(s.marks) - 1)}
}

// fill notes what became of a slot, which may have held an error before.
func (s *series) fill(position int, mark stats.Mark) {
	if s.marks[position] == pending {
		s.unfilled--
		if s.decision == "" {
			s.row.NotRun--
		} else { // it was under way when the row was decided, and so was not spared after all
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
	if position < s.read { // an error was replaced, so the test must start again
		s.test, s.read = sequentialTest{gate: stats.Gate{Threshold: s.test.gate.Threshold}, baseline: s.test.baseline}, 0
	}
	for ; s.read < len(s.marks) && s.marks[s.read] != pending; s.read++ {
		s.test.add(s.marks[s.read])
	}
	s.setDecision(s.test.decide(s.rowsInRun, s.own))
}

// setDecision spares the unfilled slots of a row that is decided, and plans them again if it no longer is.
func (s *series) setDecision(decision Decision) {
	spared := 0
	if s.decision == "" && decision != "" {
		spared = s.unfilled
	} else if s.decision != "" && decision == "" {
		spared = -s.unfilled
	}
	s.decision, s.row.Spared, s.row.NotRun, s.row.Planned = decision, s.row.Spared+spared, s.row.NotRun-spared, s.row.Planned-spared
}

// needs reports whether a slot's trial is needed, whether the earlier ones that are still under way all pass or all fail.
// With a threshold of 1, any failure decides, so that rule would play one trial at a time. There it runs a quarter ahead.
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
