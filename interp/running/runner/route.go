package runner

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/greeting"
	"scn/interp/provider/preflight"
	"scn/interp/provider/protocols"
	"scn/interp/provider/script"
	"scn/interp/provider/transport"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/running/internal/agent"
	"scn/lang"
)

// route is one way to have a target play a plan.
type route struct {
	provider, protocol string
	play               func(context.Context, *lang.Plan, *attempt) error

	// The rest is for a model alone.
	id      string
	greeted provider.Provider // the model, as the breaker probes it
	breaker *breaker          // nil unless the target can fail over
	stopped atomic.Bool       // by an error that every later request would meet
}

// connect makes the routes of every target. A provider's routes share its limits and its breaker.
func (r *Runner) connect() error {
	r.clients, r.breakers = map[string]*transport.Client{}, map[string]*breaker{}
	for _, target := range r.Targets {
		routes, err := r.routesOf(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target.Name, err)
		}
		r.routes, r.setups = append(r.routes, routes), append(r.setups, setupOf(&target))
		r.Manifest.Targets = append(r.Manifest.Targets, record.Target{
			Model: target.Name, ID: target.Model.ID, Provider: routes[0].provider, Protocol: routes[0].protocol,
			Stream: target.Model.Stream, Scripted: target.Script != "",
		})
	}
	return r.announceObjections()
}

// announceObjections names the tools that the vendors of the run's protocols are known to reject.
func (r *Runner) announceObjections() error {
	var spoken []string
	for _, target := range r.Targets {
		for _, via := range target.Providers {
			spoken = append(spoken, via.Protocol)
		}
	}
	slices.Sort(spoken)
	for _, protocol := range slices.Compact(spoken) {
		objections, err := preflight.Objections(protocol, r.Plans)
		if err != nil {
			return err
		}
		for _, objection := range objections {
			r.Notify(r.Scrubber.Diagnostic(objection))
		}
	}
	return nil
}

func (r *Runner) routesOf(target config.Target) ([]*route, error) {
	switch {
	case target.Script != "":
		return []*route{{provider: script.Name, protocol: script.Name, play: func(ctx context.Context, plan *lang.Plan, a *attempt) (err error) {
			a.trace, err = loop.RunScript(ctx, plan, plan.Script(target.Script))
			return err
		}}}, nil
	case target.Agent != nil:
		return r.agentRoutes(target.Agent)
	}
	return r.modelRoutes(target)
}

func (r *Runner) agentRoutes(declared *config.Agent) ([]*route, error) {
	if err := agent.CanPlay(r.Plans); err != nil {
		return nil, err
	}
	program, err := agent.Find(*declared, r.Scrubber)
	if err != nil {
		return nil, err
	}
	return []*route{{provider: agent.Provider, protocol: agent.Protocol, play: func(ctx context.Context, plan *lang.Plan, a *attempt) (err error) {
		a.trace, a.stderr, err = program.Play(ctx, plan, &a.tested.log)
		return err
	}}}, nil
}

func (r *Runner) modelRoutes(target config.Target) (routes []*route, err error) {
	for _, via := range target.Providers {
		if r.clients[via.Name] == nil {
			via.OtherSecrets = r.Scrubber
			r.clients[via.Name], err = transport.NewClient(via.Endpoint, r.Notify)
			if err != nil {
				return nil, err
			}
			r.breakers[via.Name] = newBreaker(via.Name, r.ProbeEvery, r.Notify)
		}
		client := r.clients[via.Name]
		protocol, _ := protocols.Lookup(via.Protocol) // config has checked the name
		model := client.Provider(protocol, target.Model)
		next := &route{provider: via.Name, protocol: via.Protocol, id: target.Model.ID, play: func(ctx context.Context, plan *lang.Plan, a *attempt) (err error) {
			a.trace, err = loop.Run(ctx, plan, metered{model, &a.tested}, &a.tested.log)
			return err
		}}
		if len(target.Providers) > 1 {
			next.breaker, next.greeted = r.breakers[via.Name], client.Provider(protocol, greeting.Terse(target.Model))
		}
		routes = append(routes, next)
	}
	return routes, nil
}

// stop ends the use of a model at a provider. A gateway may know a key or a
// model on one protocol and not on another, but it has only one balance.
func (r *Runner) stop(name string, failed *route, cause *provider.Error) {
	for _, routes := range r.routes {
		for _, other := range routes {
			if other.provider == failed.provider && other.id == failed.id && (other.protocol == failed.protocol || cause.Kind == provider.KindNoCredit) {
				other.stopped.Store(true)
			}
		}
	}
	r.notifyOnce([3]string{failed.provider, failed.id, string(cause.Kind)}, fmt.Sprintf("stopped %s on %s: %v", name, failed.provider, cause))
}
