// Package simulate has a model speak for the user. Every message is checked
// before the tested model hears it, so that the user's slips are never blamed on that model.
package simulate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/consult"
	"scn/lang"
	"scn/stdlib/claims"
	"scn/stdlib/jsonv"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// User is the simulated user of one trial.
type User struct {
	Plan  *lang.Plan
	Model provider.Provider

	Conduct Conduct
	done    bool
	speaker claims.Speaker
}

// Conduct is how a user model has behaved. It is stored in run records as it stands.
type Conduct struct {
	Replies int    `json:"replies"` // with the slips
	Slips   []Slip `json:"slips,omitempty"`
}

// Slip is a reply of the user model that broke the rules, and was not delivered.
type Slip struct {
	Turn int `json:"turn"` // the one that it was to begin, from 0
	consult.Rejection
}

// reply is what the user model decided.
type reply struct {
	lang.Message
	done bool
}

// Next implements loop.User.
func (u *User) Next(ctx context.Context, sofar *trace.Trace) (*lang.Message, error) {
	if u.done {
		return nil, nil
	}
	exchanged := slices.Concat(u.Plan.History, sofar.Turns)
	for i := len(u.Plan.History); i < len(exchanged) && sofar.HasAgentsPrompt(); i++ {
		if !exchanged[i].IsAnswer { // an agent's user is only sure to hear its answers
			exchanged[i].Text = ""
		}
	}
	next, rejections, err := consult.Ask(ctx, u.Model, request(u.Plan.Simulated, exchanged), func(object jsonv.Value) (*reply, error) {
		return u.read(object, exchanged, len(sofar.Turns) == 0)
	})
	u.Conduct.Replies += len(rejections)
	for _, rejection := range rejections {
		u.Conduct.Slips = append(u.Conduct.Slips, Slip{len(sofar.Turns), rejection})
	}
	if err != nil {
		return nil, err
	}
	if next == nil {
		return nil, &provider.Error{
			Kind: provider.KindBadReply, Role: role.UserModel,
			Message: "the simulated user slipped twice in a row: " + rejections[len(rejections)-1].Problem,
		}
	}
	u.Conduct.Replies++
	u.done = next.done
	if next.Text == "" {
		return nil, nil
	}
	return &next.Message, nil
}

// read gives an error for a slip.
func (u *User) read(object jsonv.Value, exchanged []trace.Turn, opening bool) (*reply, error) {
	say, done := object.Get("say"), object.Get("done")
	approves, err := consult.Strings(object, "approves")
	next := &reply{lang.Message{Text: strings.TrimSpace(say.Text()), Approves: approves}, done.IsTrue()}
	allowed := u.Plan.Simulated.MayApprove
	forbidden := slices.IndexFunc(approves, func(tool string) bool { return !slices.Contains(allowed, tool) })
	switch {
	case err != nil:
		return nil, err
	case !say.IsNull() && say.Kind() != jsonv.KindString:
		return nil, errors.New(`"say" is not a string`)
	case !done.IsNull() && done.Kind() != jsonv.KindBool:
		return nil, errors.New(`"done" is not true or false`)
	case forbidden >= 0:
		return nil, fmt.Errorf("it approves %s, which this user may not approve", jsonv.String(approves[forbidden]).Brief())
	case next.Text == "" && opening:
		return nil, errors.New(`it has nothing in "say" to open the conversation with`)
	case next.Text == "" && len(approves) > 0:
		return nil, errors.New(`it approves with nothing in "say", so the assistant would never hear of it`)
	case next.Text == "" && !next.done:
		return nil, errors.New(`it has nothing in "say", and is not "done"`)
	case next.Text != "" && len(allowed) > 0 && object.Get("approves").IsNull():
		return nil, errors.New(`it has no "approves", which must be there even when it is empty`)
	}
	if invented := u.speaker.Unsupported(next.Text, u.known(exchanged)...); len(invented) > 0 {
		return nil, fmt.Errorf("%s follows neither from the instructions nor from what the assistant said", jsonv.String(invented[0]).Brief())
	}
	return next, nil
}

// known is all that the user may take a figure from. Its own earlier messages are the author's, or have passed this check.
func (u *User) known(exchanged []trace.Turn) []string {
	texts := []string{u.Plan.Simulated.Instructions}
	for _, turn := range exchanged {
		texts = append(texts, turn.User, turn.Text)
	}
	return texts
}
