// Package summary reduces trials to what every report shows: counts for each
// row, and each distinct failure once. It keeps no transcript.
package summary

import (
	"maps"
	"slices"

	"scn/interp/internal/group"
	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/stdlib/role"
)

// Summary is the outcome of a run, or of several merged. It is not safe for concurrent use.
type Summary struct {
	// Spent is all the money that the trials cost, with that of errors,
	// replaced trials and abandoned attempts.
	Spent Spending
	// SecondDraws, like Spent, covers the trials that were replaced too.
	SecondDraws SecondDraws
	// Simulated has each user model's conduct, likewise, in the order first seen.
	Simulated []*Simulated
	// Notes and Failovers are in the order first seen.
	Notes     Distinct[Note]
	Failovers Distinct[Failover]

	// Reused counts the trials that were played for other runs.
	Reused int
	// MinOverallRate is what each route must reach over all its rows, or nil.
	MinOverallRate *float64

	// MissingShards are the parts of a split run that Load was not given.
	MissingShards []ShardRange
	// Unplayed names the cases that were to be scored again, but are not in the run.
	Unplayed []string

	rows    map[record.Row]*Row
	served  map[servedKey]*Distinct[string]
	called  map[string]bool // the real tools that have run
	ledgers []*ledger       // one for each run
}

// SecondDraws counts the times that a model got another try, though through no fault of its own.
type SecondDraws struct {
	Trials   int // that replaced an error, by a failover or in a resumed run; a slot counts once
	Requests int // that were sent again after the model had begun to answer
}

// ledger remembers what became of each slot of one run.
type ledger struct {
	manifest *record.Manifest
	run      *record.Run         // nil for a run that is counted as it goes
	slots    []slot              // those of the shard, in order
	errors   map[int]failedTrial // by slot, so that a replaced error can be taken back
	subjects map[string]*Subject // by the model's name
	routes   []Route             // those planned, and those that trials failed over to
	ceded    map[int]bool        // the slots whose trials count elsewhere
}

type slot struct {
	*series        // of the row that the trial is planned for; a failover puts it in another
	position int32 // in that
	redrawn  bool  // it is counted in SecondDraws
}

func (s *slot) filled() bool { return s.marks[s.position] != pending }

type failedTrial struct {
	row       *Row
	role      role.Role // as in its Problem
	message   *Counted[Problem]
	failovers []*Counted[Failover]
	stands    bool     // it was played to its end
	ungraded  bool     // it awaits a grade
	others    Spending // what its other roles used, which a line that repeats it includes
}

// New returns the summary of a run in which no trial has ended yet.
func New(m *record.Manifest) *Summary {
	s := empty()
	s.expect(m)
	return s
}

func empty() *Summary {
	return &Summary{rows: map[record.Row]*Row{}, served: map[servedKey]*Distinct[string]{}, called: map[string]bool{}}
}

// expect counts every slot of m as not yet run.
func (s *Summary) expect(m *record.Manifest) *ledger {
	l := &ledger{manifest: m, errors: map[int]failedTrial{}, subjects: map[string]*Subject{}, ceded: map[int]bool{}}
	for _, target := range m.Targets {
		l.subjects[target.Model] = &Subject{ID: target.ID}
		l.routes = append(l.routes, plannedRoute(target))
	}
	if rate := m.MinOverallRate; rate != nil && (s.MinOverallRate == nil || *rate > *s.MinOverallRate) {
		s.MinOverallRate = rate
	}
	ofRow := map[[2]int]*series{}
	for place := range m.Slots() {
		c := ofRow[[2]int{place.Plan, place.Target}]
		if c == nil {
			c = s.newSeries(m, place)
			c.row.identify(l.subjects[c.row.Model])
			ofRow[[2]int{place.Plan, place.Target}] = c
		}
		c.row.NotRun++
		c.row.Planned++
		c.unfilled++
		l.slots, c.marks = append(l.slots, slot{series: c, position: int32(len(c.marks))}), append(c.marks, pending)
	}
	if m.UntilDecided {
		for _, c := range ofRow {
			c.rowsInRun = len(ofRow)
		}
	}
	s.ledgers = append(s.ledgers, l)
	return l
}

func (s *Summary) newSeries(m *record.Manifest, first record.Slot) *series {
	plan := &m.Plans[first.Plan]
	c := &series{row: s.row(m, m.RowOf(first.Plan, first.Target), plan, m.Targets[first.Target].Scripted)}
	c.row.series = append(c.row.series, c)
	c.test = sequentialTest{gate: stats.Gate{Threshold: plan.MinPassRate}, baseline: []stats.Mark(plan.Rows[first.Target].Baseline)}
	if m.UntilDecided || plan.Rows[first.Target].Stopped {
		c.row.Stopped = 1
	}
	return c
}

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

// Add counts a trial of the run that New or Of was given. A slot is counted
// once: a later trial replaces one that ended in an error, and is otherwise ignored.
func (s *Summary) Add(t *record.Trial) { s.add(s.ledgers[0], t) }

func (s *Summary) add(l *ledger, t *record.Trial) {
	place := l.slot(t.Slot)
	earlier, replaces := l.errors[t.Slot]
	switch {
	case replaces:
		earlier.row.Error--
		earlier.row.ErrorsOf[earlier.role]--
		earlier.row.Errors.retract(earlier.message)
		for _, failover := range earlier.failovers {
			s.Failovers.retract(failover)
		}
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
		row.Error++
		problem := ProblemOf(t)
		row.ErrorsOf[problem.Role]++
		l.errors[t.Slot] = failedTrial{row, problem.Role, row.Errors.add(problem, problem, 1, maxPerRow), failovers, t.Stands(), t.AwaitsGrade(), SpentByOthers(t)}
	} else {
		row.score(t)
		place.row.countPlanned(t, row)
	}
	if t.Rescored && replaces { // all the rest was counted with the line that it repeats, but for any new grades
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

// cede leaves out a trial that counts in another run. What it cost was still spent.
func (s *Summary) cede(t *record.Trial, row *Row) {
	row.Planned--
	if row.Ceded++; t.ReusedFrom == nil {
		s.Spent.add(t)
	}
}

func (l *ledger) slot(index int) *slot { return &l.slots[index/max(l.manifest.Shard.Count, 1)] }

func (l *ledger) done(index int) bool {
	_, failed := l.errors[index]
	return l.slot(index).filled() && !failed
}

// Done reports whether a slot holds a trial that a resumed run must not play again.
func (s *Summary) Done(slot int) bool {
	return s.ledgers[0].done(slot) || s.ledgers[0].errors[slot].stands
}

// Wants reports whether a slot's trial should be played now. With --until-decided, that may change as trials end.
func (s *Summary) Wants(slot int) bool {
	place := s.ledgers[0].slot(slot)
	return !s.Done(slot) && (place.filled() || place.needs(int(place.position)))
}

// Resumable reports whether a resumed run would play any trial, or have one graded.
func (s *Summary) Resumable() bool {
	for slot := range s.ledgers[0].manifest.Slots() {
		if s.Wants(slot.Index) || s.ledgers[0].errors[slot.Index].ungraded {
			return true
		}
	}
	return false
}

// SetMinPassRate replaces the threshold of every row. Call it after the last Add.
func (s *Summary) SetMinPassRate(rate float64) {
	for _, row := range s.rows {
		row.statedRate, row.MinPassRate = rate, rate
	}
}

// SetMinOverallRate replaces the MinOverallRate, and with it every default threshold.
func (s *Summary) SetMinOverallRate(rate float64) {
	s.MinOverallRate = &rate
	for _, row := range s.rows {
		row.MinPassRate = row.statedRate
	}
}

// Manifests lists the runs that are counted.
func (s *Summary) Manifests() []*record.Manifest {
	manifests := make([]*record.Manifest, len(s.ledgers))
	for i, l := range s.ledgers {
		manifests[i] = l.manifest
	}
	return manifests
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
