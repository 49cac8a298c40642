package loop

import (
	"context"
	"slices"

	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/trace"
)

// User speaks for the simulated user in one trial, whenever the plan has nothing to say itself.
type User interface {
	// Next gives the user's next message, or nil if there is none. It is asked after a reply
	// with no calls, and before the first turn if it opens the trial. An error ends the trial.
	Next(ctx context.Context, sofar *trace.Trace) (*lang.Message, error)
}

// scriptedUser says each of a script's user steps.
type scriptedUser []lang.Message

func (u *scriptedUser) Next(context.Context, *trace.Trace) (*lang.Message, error) {
	if len(*u) == 0 {
		return nil, nil
	}
	message := &(*u)[0]
	*u = (*u)[1:]
	return message, nil
}

// open readies the first turn.
func (c *conversation) open(ctx context.Context) error {
	if c.plan.Simulated == nil || !c.plan.Simulated.Opens {
		c.say(trace.Turn{User: c.plan.User})
		return nil
	}
	next, err := c.simulated(ctx)
	if next != nil {
		c.say(*next)
	}
	return err
}

// userSpeaks gives the user's part of the next turn, or nil if the user has nothing more to say.
func (c *conversation) userSpeaks(ctx context.Context) (*trace.Turn, error) {
	next, err := c.followup()
	if next != nil || err != nil || c.plan.Simulated == nil {
		return next, err
	}
	return c.simulated(ctx)
}

// followup takes the first unused follow-up that is due.
func (c *conversation) followup() (*trace.Turn, error) {
	for i, followup := range c.unused {
		if followup.When != nil {
			due, err := verdict.Holds(c.plan, followup.When, &c.Trace)
			if err != nil {
				return nil, err
			}
			if !due {
				continue
			}
		}
		c.unused = slices.Delete(c.unused, i, i+1)
		return &trace.Turn{User: followup.Text, Approves: followup.Approves}, nil
	}
	return nil, nil
}

func (c *conversation) simulated(ctx context.Context) (*trace.Turn, error) {
	message, err := c.cast.User.Next(ctx, &c.Trace)
	if message == nil || err != nil {
		return nil, err
	}
	return &trace.Turn{User: message.Text, Approves: message.Approves, Simulated: true}, nil
}
