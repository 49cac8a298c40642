package summary

import (
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/stdlib/role"
)

// ledger remembers what became of each slot of one run.
type ledger struct {
	manifest *record.Manifest
	run      *record.Run          // nil for a run that is counted as it goes
	slots    []slot               // those of the shard, in order
	errors   map[int]countedError // by slot, so that a replaced error can be taken back
	subjects map[string]*Subject  // by the model's name
	routes   []Route              // those planned, and those that trials failed over to
	ceded    map[int]bool         // the slots whose trials count elsewhere
}

func (l *ledger) slot(index int) *slot { return &l.slots[index/max(l.manifest.Shard.Count, 1)] }

func (l *ledger) done(index int) bool {
	_, failed := l.errors[index]
	return l.slot(index).filled() && !failed
}

// slot is the place of one trial in its row's series.
type slot struct {
	*series        // of the row that the trial is planned for; a failover puts it in another
	position int32 // in that
	redrawn  bool  // it is counted in SecondDraws
}

func (s *slot) filled() bool { return s.marks[s.position] != pending }

// countedError is where an error was counted, and what else must be known of it when a later line replaces it.
type countedError struct {
	row       *Row
	role      role.Role // as in its Problem
	message   *Counted[Problem]
	failovers []*Counted[Failover]
	stands    bool     // as record.Trial.Stands
	ungraded  bool     // it awaits a grade
	others    Spending // what the judge and the user model used; a Rescored line includes this again
}

// expect counts every slot of m as not yet run.
func (s *Summary) expect(m *record.Manifest) *ledger {
	l := &ledger{manifest: m, errors: map[int]countedError{}, subjects: map[string]*Subject{}, ceded: map[int]bool{}}
	for _, target := range m.Targets {
		l.subjects[target.Model] = &Subject{ID: target.ID}
		l.routes = append(l.routes, plannedRoute(target))
	}
	if rate := m.MinOverallRate; rate != nil && (s.MinOverallRate == nil || *rate > *s.MinOverallRate) {
		s.MinOverallRate = rate
	}
	all := map[[2]int]*series{} // by plan and target
	for place := range m.Slots() {
		key := [2]int{place.Plan, place.Target}
		own := all[key]
		if own == nil {
			own = s.newSeries(m, place)
			own.row.identify(l.subjects[own.row.Model])
			all[key] = own
		}
		l.slots = append(l.slots, own.addSlot())
	}
	if m.UntilDecided {
		for _, own := range all {
			own.rowsInRun = len(all)
		}
	}
	s.ledgers = append(s.ledgers, l)
	return l
}

func (s *Summary) newSeries(m *record.Manifest, first record.Slot) *series {
	plan := &m.Plans[first.Plan]
	own := &series{row: s.row(m, m.RowOf(first.Plan, first.Target), plan, m.Targets[first.Target].Scripted)}
	own.row.series = append(own.row.series, own)
	own.test = sequentialTest{gate: stats.Gate{Threshold: plan.MinPassRate}, baseline: []stats.Mark(plan.Rows[first.Target].Baseline)}
	if m.UntilDecided || plan.Rows[first.Target].Stopped {
		own.row.Stopped = 1
	}
	return own
}

// row finds or adds a row, and raises its threshold to the plan's.
func (s *Summary) row(m *record.Manifest, key record.Row, plan *record.Plan, scripted bool) *Row {
	row := s.rows[key]
	if row == nil {
		row = &Row{Row: key, Plan: plan, Scripted: scripted}
		s.rows[key] = row
	}
	switch {
	case plan.StatesRate || plan.MinPassRate < 1: // older records do not say that it was stated
		row.statedRate = max(row.statedRate, plan.MinPassRate)
		row.MinPassRate = max(row.MinPassRate, plan.MinPassRate) // of merged runs, the strictest
	case m.MinOverallRate == nil:
		row.MinPassRate = 1
	}
	return row
}

func (s *Summary) add(l *ledger, t *record.Trial) {
	place := l.slot(t.Slot)
	earlier, replaces := l.errors[t.Slot]
	switch {
	case replaces:
		s.retract(earlier)
		delete(l.errors, t.Slot)
	case place.filled():
		return
	}
	row, mark := s.row(l.manifest, t.Row, place.row.Plan, place.row.Scripted), markOf(t)
	if row != place.row || l.ceded[t.Slot] || t.InBaseline && len(place.test.baseline) > 0 {
		mark = unscored
	}
	place.fill(int(place.position), mark)
	if l.ceded[t.Slot] {
		s.cede(t, place.row)
		return
	}
	row.Scripted = row.Scripted || t.Scripted
	l.subjects[t.Model].learn(t)
	row.identify(l.subjects[t.Model])
	if route := row.Route().unvaried(); row != place.row && !slices.Contains(l.routes, route) {
		l.routes = append(l.routes, route)
	}
	failovers := s.countFailovers(t, place.row)
	if t.Outcome == verdict.Error {
		l.errors[t.Slot] = countError(t, row, failovers)
	} else {
		row.score(t)
		place.row.countPlanned(t, row)
	}
	if t.Rescored && replaces { // only its new grades were not counted with the line that it repeats
		s.Spent.AddOthers(SpentByOthers(t), earlier.others)
		return
	}
	s.countSimulation(t)
	s.remark(t, row)
	s.noteCalls(t)
	if t.ReusedFrom != nil {
		s.Reused++
		return
	}
	if (replaces || len(t.Abandoned) > 0) && !place.redrawn {
		place.redrawn = true
		s.SecondDraws.Trials++
	}
	s.SecondDraws.Requests += t.Resent
	s.Spent.add(t)
}

func countError(t *record.Trial, row *Row, failovers []*Counted[Failover]) countedError {
	problem := ProblemOf(t)
	row.Error++
	row.ErrorsOf[problem.Role]++
	return countedError{
		row: row, role: problem.Role, message: row.Errors.add(problem, problem, 1, maxPerRow), failovers: failovers,
		stands: t.Stands(), ungraded: t.AwaitsGrade(), others: SpentByOthers(t),
	}
}

// retract takes back an error that a later line replaces. What it cost stays counted.
func (s *Summary) retract(e countedError) {
	e.row.Error--
	e.row.ErrorsOf[e.role]--
	e.row.Errors.retract(e.message)
	for _, failover := range e.failovers {
		s.Failovers.retract(failover)
	}
}

// cede leaves out a trial that counts in another run. What it cost was still spent.
func (s *Summary) cede(t *record.Trial, row *Row) {
	row.Planned--
	if row.Ceded++; t.ReusedFrom == nil {
		s.Spent.add(t)
	}
}
