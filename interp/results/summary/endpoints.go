package summary

import (
	"cmp"
	"slices"

	"scn/interp/results/record"
)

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
		failedOver(attempt.Provider, Problem{Kind: string(attempt.ErrorKind), Message: clip(attempt.Error)})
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
