package runner

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/running/config"
	"scn/stdlib/role"
)

// supporter is the model of a supporting role: the judge, or the user model.
// Each of its requests stands alone, so it fails over request by request.
type supporter struct {
	role     role.Role
	target   *config.Target
	routes   []provider.Provider
	scrubber *secret.Scrubber
	notify   func(string)
	// fatal is the error that every later request would meet, once all its providers have given one.
	fatal atomic.Pointer[provider.Error]
}

// supporter gives nil for a nil target.
func (c *connections) supporter(of role.Role, target *config.Target) (*supporter, error) {
	if target == nil {
		return nil, nil
	}
	s := &supporter{role: of, target: target, scrubber: c.scrubber, notify: c.notify}
	for _, via := range target.Providers {
		open, err := c.to(via)
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", of, target.Name, err)
		}
		s.routes = append(s.routes, open.model(via.Protocol, target.Model))
	}
	return s, nil
}

// metered returns the model, with a new account for one trial.
func (s *supporter) metered() metered {
	return metered{s, &account{role: s.role, price: s.target.Price}}
}

// stopped reports whether the role can no longer be played. A role that nobody plays never stops.
func (s *supporter) stopped() bool { return s != nil && s.fatal.Load() != nil }

// Complete implements provider.Provider. A key that turned up in a trial is not passed on to this model's provider, nor taken from its reply.
func (s *supporter) Complete(ctx context.Context, request *provider.Request) (*provider.Reply, error) {
	if fatal := s.fatal.Load(); fatal != nil {
		return nil, fatal
	}
	scrubbed := *request
	scrubbed.System, scrubbed.Messages = s.scrubber.Content(request.System), slices.Clone(request.Messages)
	for i := range scrubbed.Messages {
		scrubbed.Messages[i].Text = s.scrubber.Content(scrubbed.Messages[i].Text)
	}
	var trouble *provider.Error
	hopeless := true
	for i, route := range s.routes {
		reply, err := route.Complete(ctx, &scrubbed)
		if err == nil {
			if i > 0 {
				request.Log.Note("failed over to " + s.target.Providers[i].Name)
			}
			reply.Text = s.scrubber.Content(reply.Text)
			return reply, nil
		}
		if ctx.Err() != nil {
			return nil, interrupted()
		}
		trouble = provider.AsError(err)
		hopeless = hopeless && trouble.Kind.Fatal()
		if trouble.Kind == provider.KindBadRequest {
			break
		}
	}
	if hopeless && s.fatal.CompareAndSwap(nil, trouble) {
		s.notify(s.scrubber.Diagnostic(fmt.Sprintf("stopped, since the %s %s cannot be used: %v", s.role, s.target.Name, trouble)))
	}
	return nil, trouble
}

func interrupted() *provider.Error {
	return &provider.Error{Kind: provider.KindInternal, Message: "the run was interrupted"}
}
