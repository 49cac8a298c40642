package runner

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"scn/interp/config"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/script"
	"scn/interp/provider/transport"
	"scn/interp/record"
	"scn/lang"
	"scn/stdlib/trace"
)

// route is one way to have a target play a plan.
type route struct {
	provider, protocol string
	play               func(context.Context, *lang.Plan, *provider.Log) (trace.Trace, error)

	model   provider.Provider // nil for a script or an agent
	breaker *breaker          // nil unless the target can fail over
	// stopped is set by an error that every later request would meet.
	stopped atomic.Bool
	id      string
}

// connect makes the routes of every target. A provider's routes share its limits and its breaker.
func (r *Runner) connect() error {
	r.clients = map[string]*transport.Client{}
	breakers := map[string]*breaker{}
	for _, target := range r.Targets {
		routes, err := r.routesOf(target)
		if err != nil {
			return err
		}
		for _, route := range routes {
			if len(routes) > 1 && breakers[route.provider] == nil {
				breakers[route.provider] = newBreaker(route.provider, r.ProbeEvery, r.Notify)
			}
			if len(routes) > 1 {
				route.breaker = breakers[route.provider]
			}
		}
		r.routes = append(r.routes, routes)
		r.Manifest.Targets = append(r.Manifest.Targets, record.Target{
			Model: target.Name, ID: target.Model.ID, Provider: routes[0].provider, Protocol: routes[0].protocol,
			Stream: target.Model.Stream, Scripted: target.Script != "",
		})
	}
	return nil
}

func (r *Runner) routesOf(target config.Target) (routes []*route, err error) {
	if target.Script != "" {
		return []*route{{provider: script.Name, protocol: script.Name, play: func(ctx context.Context, plan *lang.Plan, log *provider.Log) (trace.Trace, error) {
			return loop.Run(ctx, plan, script.Steps(plan.Script(target.Script).Steps), log)
		}}}, nil
	}
	if target.Agent != nil {
		return nil, errors.New("agents cannot be run yet")
	}
	for _, via := range target.Routes {
		if r.clients[via.Name] == nil {
			if r.clients[via.Name], err = transport.NewClient(via.Endpoint, r.Notify); err != nil {
				return nil, fmt.Errorf("%s: %w", target.Name, err)
			}
		}
		protocol, _ := protocols.Lookup(via.Protocol) // config has checked the name
		model := r.clients[via.Name].Provider(protocol, target.Model)
		routes = append(routes, &route{provider: via.Name, protocol: via.Protocol, id: target.Model.ID, model: model,
			play: func(ctx context.Context, plan *lang.Plan, log *provider.Log) (trace.Trace, error) {
				return loop.Run(ctx, plan, model, log)
			}})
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
