package summary

import (
	"slices"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/role"
)

// Totals are the figures of one row, or of several pooled. The checks, means
// and latencies cover the scored trials, and leave out what is unknown.
type Totals struct {
	stats.Tally
	Error, NotRun int
	// ErrorsOf splits Error by the Role of each Problem.
	ErrorsOf [role.Count]int
	// AmidTrouble counts the failures that would otherwise have been errors. The same trouble
	// takes away passes and leaves these, so they make the rate lower than the model's.
	AmidTrouble int
	// CutShort is the part of AmidTrouble that still lowers the rate once the errors are resumed, since those are drawn anew.
	CutShort int
	// MissedFault counts the scored trials that never met their variant's fault.
	MissedFault int
	Checks      []Check
	places      map[string]int // each name's index in Checks; nil while they are few enough to scan

	Turns, Input, Cached, Output, Cost stats.Mean   // for one trial
	Latency                            stats.Sample // of whole trials, in milliseconds
	// CostOf has what a supporting role cost in one trial, where it had a part.
	CostOf [role.Count]stats.Mean
}

// Check is how one check came out over the scored trials.
type Check struct {
	Name string
	stats.Tally
	Blocked  int
	Failures Distinct[Way]
}

// Trials counts the trials, with those that never ran.
func (t *Totals) Trials() int { return t.Scored() + t.Error + t.NotRun }

// Untroubled tallies the trials that would have been scored whatever the model did.
func (t *Totals) Untroubled() stats.Tally {
	return stats.Tally{Pass: t.Pass, Fail: t.Fail - t.AmidTrouble, Stopped: t.Stopped}
}

// AtBest tallies the errors as passes.
func (t *Totals) AtBest() stats.Tally { return t.Plus(stats.Tally{Pass: t.Error}) }

// Tokens is the mean of a trial's input and output tokens together.
func (t *Totals) Tokens() float64 { return t.Input.Value() + t.Output.Value() }

// Check returns the counts of a check, which are zero if no trial was scored by it.
func (t *Totals) Check(name string) Check {
	if i, ok := t.find(name); ok {
		return t.Checks[i]
	}
	return Check{Name: name}
}

func (t *Totals) find(name string) (int, bool) {
	if t.places != nil {
		i, ok := t.places[name]
		return i, ok
	}
	i := slices.IndexFunc(t.Checks, func(c Check) bool { return c.Name == name })
	return i, i >= 0
}

// check finds or adds a check.
func (t *Totals) check(name string) *Check {
	const mostScanned = 32
	i, ok := t.find(name)
	if ok {
		return &t.Checks[i]
	}
	i = len(t.Checks)
	t.Checks = append(t.Checks, Check{Name: name})
	switch {
	case t.places != nil:
		t.places[name] = i
	case i == mostScanned:
		t.places = map[string]int{}
		for place := range t.Checks {
			t.places[t.Checks[place].Name] = place
		}
	}
	return &t.Checks[i]
}

func (t *Totals) count(trial *record.Trial) {
	t.Tally = t.Plus(tallyOf(trial))
	for _, result := range trial.Checks {
		switch check := t.check(result.Name); result.Status {
		case checks.Pass:
			check.Pass++
		case checks.Fail:
			check.Fail++
			way := wayOf(result, &trial.Trace)
			check.Failures.add(way.key(), way, 1, maxPerRow)
		default:
			check.Blocked++
		}
	}
	if !trial.TurnsUnknown {
		t.Turns.Add(float64(len(trial.Turns)))
	}
	if usage := trial.TotalUsage; usage != nil {
		t.Input.Add(float64(usage.Input))
		t.Cached.Add(float64(usage.Cached))
		t.Output.Add(float64(usage.Output))
	}
	if trial.Cost != nil {
		t.Cost.Add(*trial.Cost)
	}
	for _, bill := range trial.OtherRoles {
		if bill.Cost != nil {
			t.CostOf[bill.Role].Add(*bill.Cost)
		}
	}
	if latency, ok := trial.Time(); ok {
		t.Latency = append(t.Latency, float32(latency))
	}
}

func tallyOf(scored *record.Trial) stats.Tally {
	if scored.Outcome == verdict.Pass {
		return stats.Tally{Pass: 1}
	}
	return stats.Tally{Fail: 1}
}

// Pool adds up rows. Checks of one name are pooled too, without their Failures.
func Pool(rows []*Row) *Totals {
	var t Totals
	for _, row := range rows {
		t.Tally = t.Plus(row.Tally)
		t.Error += row.Error
		t.NotRun += row.NotRun
		t.AmidTrouble += row.AmidTrouble
		t.CutShort += row.CutShort
		t.MissedFault += row.MissedFault
		for _, c := range row.Checks {
			pooled := t.check(c.Name)
			pooled.Tally = pooled.Plus(c.Tally)
			pooled.Blocked += c.Blocked
		}
		t.Turns.Merge(row.Turns)
		t.Input.Merge(row.Input)
		t.Cached.Merge(row.Cached)
		t.Output.Merge(row.Output)
		t.Cost.Merge(row.Cost)
		for of := range role.Count {
			t.ErrorsOf[of] += row.ErrorsOf[of]
			t.CostOf[of].Merge(row.CostOf[of])
		}
		t.Latency = append(t.Latency, row.Latency...)
	}
	return &t
}
