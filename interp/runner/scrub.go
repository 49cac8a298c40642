package runner

import (
	"scn/interp/record"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// scrub removes secrets from a trial that has been judged on what the model really wrote.
func (r *Runner) scrub(trial *record.Trial, plan *lang.Plan) {
	s := scrubbing{clean: r.Scrubber.Content}
	s.turns(trial.Turns)
	s.value(&trial.State)
	if s.changed && len(trial.Checks) > 0 {
		// An explanation may hold a secret cut short, so it is worded anew. The status stands.
		for i, result := range verdict.Judge(plan, &trial.Trace) {
			trial.Checks[i].Detail, trial.Checks[i].Values = result.Detail, result.Values
		}
	}
	for i := range trial.Abandoned {
		s.turns(trial.Abandoned[i].Turns)
	}
	s.value(&trial.Params)
	if trial.Error != nil {
		s.texts(trial.Error)
	}
}

type scrubbing struct {
	clean   func(string) string
	changed bool
}

func (s *scrubbing) turns(turns []trace.Turn) {
	for i := range turns {
		turn := &turns[i]
		s.texts(&turn.User, &turn.Text, &turn.Reasoning, &turn.Finish, &turn.Detail, &turn.ServedModel)
		for j := range turn.Calls {
			call := &turn.Calls[j]
			s.value(&call.Args)
			s.texts(&call.Name, &call.ID, &call.RawArgs, &call.Problem, &call.Result, &call.Genuine)
			for k := range call.Echoed {
				s.texts(&call.Echoed[k])
			}
		}
	}
}

func (s *scrubbing) texts(texts ...*string) {
	for _, text := range texts {
		if clean := s.clean(*text); clean != *text {
			*text, s.changed = clean, true
		}
	}
}

// value scrubs JSON as text. If that breaks it, as when a number was the secret, it becomes null.
func (s *scrubbing) value(value *jsonv.Value) {
	text := value.String()
	if clean := s.clean(text); clean != text {
		*value, _ = jsonv.Parse(clean)
		s.changed = true
	}
}
