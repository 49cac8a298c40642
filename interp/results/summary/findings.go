package summary

import (
	"cmp"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/stdlib/checks"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// Problem is why a trial ended in an error.
type Problem struct {
	Kind, Message string
	// Role is the judge or the user model if the trial was lost to it, and otherwise the zero Role.
	Role role.Role
	// Criterion is the one that the judge left unclear or ungraded.
	Criterion string
}

// ProblemOf says why a trial ended in an error. It leaves out a judge's reason, whose wording differs from trial to trial.
func ProblemOf(t *record.Trial) Problem {
	problem := Problem{Kind: string(t.ErrorKind)}
	if t.Error != nil {
		problem.Message = *t.Error
	}
	switch t.ErrorKind {
	case provider.KindUserModel:
		problem.Role = role.UserModel
	case provider.KindJudge:
		problem.Role = role.Judge
	}
	for _, result := range t.Checks {
		if grade := result.Deciding(&t.Trace); grade != nil && strings.HasSuffix(problem.Message, result.Name+" is blocked: "+result.Detail) {
			problem.Role, problem.Criterion = role.Judge, clip(grade.Criterion)
			problem.Message = strings.TrimSuffix(problem.Message, ": "+grade.Reason)
			break
		}
	}
	problem.Message = clip(problem.Message)
	return problem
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

// Failure is one check of one scenario, with all the ways in which it failed.
type Failure struct {
	Scenario, Check string
	Count           int    // of trials
	Rows            []*Row // in which it failed
	Ways            Distinct[Way]
}

// Way is one way in which a check failed. A judged check has one for each criterion, with the first grade seen as an example.
type Way struct {
	checks.Result
	Grade *trace.Grade // nil unless the check is judged
}

func wayOf(result checks.Result, t *trace.Trace) Way {
	way := Way{clipResult(result), result.Deciding(t)}
	if way.Grade != nil {
		way.Grade.Reason, way.Grade.Quotes = clip(way.Grade.Reason), way.Quotes
	}
	return way
}

func (w Way) key() string {
	if w.Grade != nil {
		return strings.Join([]string{w.Place, w.Grade.Criterion, w.Grade.Judge.Name}, "\x00")
	}
	parts := []string{w.Place, w.Detail, w.Message}
	for _, reading := range w.Values {
		parts = append(parts, reading.Expr, reading.Value)
	}
	return strings.Join(parts, "\x00")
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
