// Package summary reduces trials to what every report shows: counts for each
// row, and each distinct failure once. It keeps no transcript.
package summary

import (
	"scn/interp/results/record"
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

// New returns the summary of a run in which no trial has ended yet.
func New(m *record.Manifest) *Summary {
	s := empty()
	s.expect(m)
	return s
}

func empty() *Summary {
	return &Summary{rows: map[record.Row]*Row{}, served: map[servedKey]*Distinct[string]{}, called: map[string]bool{}}
}

// Add counts a trial of the run that New or Of was given. A slot is counted
// once: a later trial replaces one that ended in an error, and is otherwise ignored.
func (s *Summary) Add(t *record.Trial) { s.add(s.ledgers[0], t) }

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
