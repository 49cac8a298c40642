package runner

import (
	"fmt"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// scrub removes secrets from a trial that has been judged on what the model really wrote.
// The transport has scrubbed the exchanges, its errors and its notes.
func (r *Runner) scrub(trial *record.Trial, plan *lang.Plan) {
	s := scrubbing{Scrubber: r.Scrubber}
	s.turns(trial.Turns)
	s.state(trial, plan)
	s.texts(&trial.Unread)
	for i := range trial.Abandoned {
		s.turns(trial.Abandoned[i].Turns)
	}
	trial.Scrubbed = s.changed
	if trial.Scrubbed && len(trial.Checks) > 0 {
		reword(trial.Checks, verdict.Judge(plan, &trial.Trace), plan.AppliedTo(&trial.Trace).CheckHashes())
	}
	s.value(&trial.Params)
	trial.ScrubExplanations(r.Scrubber)
}

// state looks only at what changed in a large state, since the record holds no more of it.
func (s *scrubbing) state(trial *record.Trial, plan *lang.Plan) {
	if !trial.HasLargeState() {
		s.value(&trial.State)
	}
	for i := range trial.StatePatch {
		change := &trial.StatePatch[i]
		s.texts(&change.Path, &change.From)
		s.value(&change.Value)
	}
	if s.changed && trial.HasLargeState() {
		trial.State, _ = trial.StatePatch.Apply(plan.State) // null if a key held the secret, which only costs an explanation
	}
}

// reword replaces the results' explanations, which may hold a secret cut
// short, by those that the scrubbed trace gives. Each status stands.
func reword(results, onScrubbed []checks.Result, hashes []string) {
	for i := range results {
		result, again := &results[i], onScrubbed[i]
		if again.Status != result.Status {
			again.Detail, again.Values = "this turned on a secret, which has been removed from the record", nil
		}
		result.Detail, result.Values, result.Hash = again.Detail, again.Values, hashes[i]
	}
}

// refuseSecretNames refuses a secret that a variable has put in the name of a row. Scrubbing it would make two rows one.
func (r *Runner) refuseSecretNames(plan *lang.Plan) error {
	holdsSecret := func(text string) bool { return r.Scrubber.Content(text) != text }
	for name, value := range plan.Varied.Values() {
		if holdsSecret(value) {
			return fmt.Errorf("a value of --vary %s holds a secret, and would name a row", name)
		}
	}
	if !holdsSecret(plan.Case) {
		return nil
	}
	for name, value := range r.Vars {
		if holdsSecret(value) {
			return fmt.Errorf("--var %s holds a secret, and would name a case of %s; give for_each other keys", name, plan.Name)
		}
	}
	return nil
}

// scrubPlan removes secrets from a manifest's plan. Its history and tags are copied, since the compiled plan shares them.
func (r *Runner) scrubPlan(plan *record.Plan) {
	s := scrubbing{Scrubber: r.Scrubber}
	plan.History = slices.Clone(plan.History)
	for i := range plan.History {
		plan.History[i].Calls = slices.Clone(plan.History[i].Calls)
	}
	s.turns(plan.History)
	s.texts(&plan.System, &plan.Description, &plan.Version)
	plan.Tags = slices.Clone(plan.Tags)
	for i := range plan.Tags {
		s.texts(&plan.Tags[i])
	}
}

type scrubbing struct {
	*secret.Scrubber
	scratch []byte
	changed bool
}

func (s *scrubbing) turns(turns []trace.Turn) {
	for i := range turns {
		turn := &turns[i]
		s.texts(&turn.User, &turn.Text, &turn.ModelText, &turn.Reasoning, &turn.Finish, &turn.Detail, &turn.ServedModel)
		s.briefing(&turn.Briefing)
		for j := range turn.Calls {
			call := &turn.Calls[j]
			s.value(&call.Args)
			s.texts(&call.Name, &call.ID, &call.RawArgs, &call.Problem, &call.Result, &call.Genuine)
			for k := range call.Copies {
				s.texts(&call.Copies[k].Rest)
				call.Copies[k].From = slices.Clone(call.Copies[k].From) // several copies may share it
				for l := range call.Copies[k].From {
					s.value(&call.Copies[k].From[l])
				}
			}
		}
	}
}

func (s *scrubbing) briefing(b *trace.Briefing) {
	if b.System != nil {
		s.texts(b.System)
	}
	for i := range b.Context {
		s.texts(&b.Context[i])
	}
	for i := range b.Sides {
		s.texts(&b.Sides[i].Reply)
		for j := range b.Sides[i].Prompt {
			s.texts(&b.Sides[i].Prompt[j])
		}
	}
	for i := range b.Tools {
		s.texts(&b.Tools[i].Name, &b.Tools[i].Description)
		s.value(&b.Tools[i].Schema)
	}
}

func (s *scrubbing) texts(texts ...*string) {
	for _, text := range texts {
		if clean := s.Content(*text); clean != *text {
			*text, s.changed = clean, true
		}
	}
}

// value scrubs JSON as text. If that breaks it, as when a number was the secret, it becomes null.
func (s *scrubbing) value(value *jsonv.Value) {
	s.scratch = value.AppendJSON(s.scratch[:0])
	if s.Holds(s.scratch) {
		*value, _ = jsonv.Parse(s.Content(string(s.scratch)))
		s.changed = true
	}
}
