package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/trace"
)

// attempt is one playing of a plan on one route.
type attempt struct {
	*route
	trace trace.Trace
	log   provider.Log
	err   error
	// stderr is an agent's, scrubbed.
	stderr string
}

// trial fills a slot. It gives nil if the run was interrupted, or no route is left.
func (r *Runner) trial(ctx context.Context, slot record.Slot) (*record.Trial, []provider.Exchange) {
	plan, target, started := r.Plans[slot.Plan], &r.Targets[slot.Target], time.Now()
	attempts := r.attempts(ctx, plan, target.Name, r.routes[slot.Target])
	if len(attempts) == 0 {
		return nil, nil
	}
	last := attempts[len(attempts)-1]
	if last.err != nil && ctx.Err() != nil {
		return nil, nil
	}
	trial := &record.Trial{
		Format: record.Format, Repeat: slot.Repeat, Slot: slot.Index, StartedAt: started.UTC(),
		Row:         record.Row{Scenario: plan.Name, Case: plan.Case, Model: target.Name, Provider: last.provider, Protocol: last.protocol, Stream: target.Model.Stream},
		Description: plan.Description, Version: plan.Version, Tags: plan.Tags, Scripted: target.Script != "",
		Setup: r.setups[slot.Target], Params: last.log.Params, Notes: last.log.Notes, Trace: last.trace, TotalUsage: last.trace.Usage(), Stderr: last.stderr,
	}
	if last.err != nil {
		trial.Outcome, trial.Error, trial.ErrorKind = verdict.Error, new(last.err.Error()), errorKind(last.err)
	} else {
		trial.Score(verdict.Judge(plan, &trial.Trace))
	}
	wire := r.account(trial, attempts, target.Price)
	r.scrub(trial, plan)
	if turns := trial.Turns; len(turns) > 0 {
		trial.ServedModel = turns[len(turns)-1].ServedModel
	}
	return trial, wire
}

// attempts plays the plan from its start on each route in turn, until one gives no endpoint error.
func (r *Runner) attempts(ctx context.Context, plan *lang.Plan, model string, routes []*route) (attempts []*attempt) {
	routes = slices.DeleteFunc(slices.Clone(routes), func(route *route) bool { return route.stopped.Load() })
	for i, route := range routes {
		lastResort := i == len(routes)-1 && len(attempts) == 0 // with every breaker open, the trial still gets its try
		if !route.breaker.admits(ctx, route.greeted) && !lastResort {
			continue
		}
		a := &attempt{route: route}
		a.err = route.play(ctx, plan, a)
		attempts = append(attempts, a)
		trouble, ok := errors.AsType[*provider.Error](a.err)
		if !ok {
			route.breaker.count(nil)
			break
		}
		if trouble.Kind != provider.KindUnknownModel { // which says nothing of the provider's other models
			route.breaker.count(trouble)
		}
		if trouble.Kind.Fatal() {
			r.stop(model, route, trouble)
		}
	}
	return attempts
}

// account adds the abandoned attempts to a trial and prices all of it. It returns every exchange.
func (r *Runner) account(trial *record.Trial, attempts []*attempt, price *config.Price) (wire []provider.Exchange) {
	var paid []trace.Turn
	for i, a := range attempts {
		paid, wire = joined(paid, a.trace.Turns), joined(wire, a.log.Exchanges)
		trial.Resent += a.log.Resent
		if i < len(attempts)-1 {
			trial.Abandoned = append(trial.Abandoned, record.Attempt{
				Provider: a.provider, Protocol: a.protocol, Error: a.err.Error(), ErrorKind: errorKind(a.err),
				Turns: a.trace.Turns, Cost: price.Cost(a.trace.Turns),
			})
		}
	}
	if len(paid) > 0 && !trial.Scripted {
		trial.Cost = price.Cost(paid)
		r.spend(trial.Cost)
	}
	return wire
}

// joined copies nothing in the usual case of one attempt.
func joined[T any](earlier, later []T) []T {
	if len(earlier) == 0 {
		return later
	}
	return slices.Concat(earlier, later)
}

func errorKind(err error) string {
	if trouble, ok := errors.AsType[*provider.Error](err); ok {
		return string(trouble.Kind)
	}
	if _, ok := errors.AsType[*mock.BrokenError](err); ok {
		return "scenario"
	}
	return "agent"
}
