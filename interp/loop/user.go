package loop

import (
	"context"
	"slices"

	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/trace"
)

// User speaks for the user in one trial.
type User interface {
	// Next gives the user's next message, or nil if there is none. It is asked
	// before the first turn, and after each reply with no calls. An error ends the trial.
	Next(ctx context.Context, sofar *trace.Trace) (*Message, error)
}

// Message is what the user says.
type Message struct {
	Text     string   // empty only at the start, after a history that ends on a result
	Approves []string // the tools that it allows to be called
}

// Followups returns the User that says what the plan does: its message,
// and then each time the first unused follow-up that is due.
func Followups(plan *lang.Plan) User {
	return &followups{plan: plan, unused: slices.Clone(plan.Followups)}
}

type followups struct {
	plan   *lang.Plan
	unused []lang.Followup
}

func (f *followups) Next(_ context.Context, sofar *trace.Trace) (*Message, error) {
	if len(sofar.Turns) == 0 {
		return &Message{Text: f.plan.User}, nil
	}
	for i, followup := range f.unused {
		if followup.When != nil {
			due, err := verdict.Holds(f.plan, followup.When, sofar)
			if err != nil {
				return nil, err
			}
			if !due {
				continue
			}
		}
		f.unused = slices.Delete(f.unused, i, i+1)
		return &Message{followup.Text, followup.Approves}, nil
	}
	return nil, nil
}
