package summary

import (
	"cmp"
	"slices"

	"scn/interp/results/record"
	"scn/stdlib/checks"
)

// Problem is why a trial ended in an error.
type Problem struct{ Kind, Message string }

func problemOf(t *record.Trial) Problem {
	if t.Error == nil {
		return Problem{Kind: string(t.ErrorKind)}
	}
	return Problem{string(t.ErrorKind), clip(*t.Error)}
}

// Note is a deviation of a server, or a hint, that trials of one route carry.
type Note struct {
	Route Route
	Text  string
}

// Failover is a move of a model's trials away from a provider.
type Failover struct {
	Model, From, To string
	// Why is the first error of its kind. It is zero when From was not tried,
	// because its circuit breaker was open.
	Why Problem
}

type servedKey struct{ model, provider string }

// remark keeps what a trial says about its endpoint.
func (s *Summary) remark(t *record.Trial, row *Row) {
	for _, text := range t.Notes {
		note := Note{row.Route(), clip(text)}
		s.Notes.add(note, note, 1, maxPerRun)
	}

	ids := []string{t.ServedModel}
	for i := range t.Turns {
		if id := t.Turns[i].ServedModel; !slices.Contains(ids, id) && len(ids) < maxPerRow {
			ids = append(ids, id)
		}
	}
	key := servedKey{t.Model, t.Provider}
	if s.served[key] == nil {
		s.served[key] = new(Distinct[string])
	}
	for _, id := range ids {
		if short := clip(id); short != "" {
			s.served[key].add(short, short, 1, maxPerRow)
		}
	}
}

// countFailovers returns the entries in which it has counted the trial.
func (s *Summary) countFailovers(t *record.Trial, intended *Row) (entries []*Counted[Failover]) {
	failedOver := func(from string, why Problem) {
		key := Failover{t.Model, from, t.Provider, Problem{Kind: why.Kind}}
		entries = append(entries, s.Failovers.add(key, Failover{t.Model, from, t.Provider, why}, 1, maxPerRun))
	}
	if t.Provider != intended.Provider && (len(t.Abandoned) == 0 || t.Abandoned[0].Provider != intended.Provider) {
		failedOver(intended.Provider, Problem{})
	}
	for _, attempt := range t.Abandoned {
		failedOver(attempt.Provider, Problem{string(attempt.ErrorKind), clip(attempt.Error)})
	}
	return entries
}

// Served is what a provider said that it served for a model, with the trials that met each id.
type Served struct {
	Model, Provider string
	IDs             []*Counted[string]
}

// Served lists the served models. More than one id means that the model changed within the run.
func (s *Summary) Served() []Served {
	var list []Served
	for key, ids := range s.served {
		if len(ids.entries) > 0 {
			list = append(list, Served{key.model, key.provider, ids.List()})
		}
	}
	slices.SortFunc(list, func(a, b Served) int {
		return cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(a.Provider, b.Provider))
	})
	return list
}

// Failure is one check of one scenario, with all the ways in which it failed.
type Failure struct {
	Scenario, Check string
	Count           int    // of trials
	Rows            []*Row // in which it failed
	Ways            Distinct[checks.Result]
}

// Failures gathers the failed checks of rows, in their order.
func Failures(rows []*Row) []*Failure {
	var failures []*Failure
	places := map[[2]string]int{}
	for _, row := range rows {
		for i := range row.Checks {
			check := &row.Checks[i]
			if check.Fail == 0 {
				continue
			}
			key := [2]string{row.Scenario, check.Name}
			number(places, key)
			if places[key] > len(failures) {
				failures = append(failures, &Failure{Scenario: row.Scenario, Check: check.Name})
			}
			failure := failures[places[key]-1]
			failure.Count += check.Fail
			failure.Rows = append(failure.Rows, row)
			failure.Ways.merge(&check.Failures)
		}
	}
	return failures
}

// Errors gathers the distinct errors of rows, and the rows that met each.
func Errors(rows []*Row) (Distinct[Problem], map[Problem][]*Row) {
	var all Distinct[Problem]
	where := map[Problem][]*Row{}
	for _, row := range rows {
		all.merge(&row.Errors)
		for _, entry := range row.Errors.entries {
			where[entry.Value] = append(where[entry.Value], row)
		}
	}
	return all, where
}
