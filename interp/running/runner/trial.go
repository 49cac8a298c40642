package runner

import (
	"context"
	"slices"
	"time"

	"scn/interp/dispatch"
	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/simulate"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// attempt is one playing of a plan on one route.
type attempt struct {
	*route
	trace   trace.Trace
	verdict verdict.Verdict
	tested  account
	others  []*account      // of the other roles that took part
	user    *simulate.User  // nil unless a model spoke for the user
	trouble *provider.Error // why it broke off, if it did
	stderr  string          // an agent's, scrubbed
}

func (a *attempt) accounts() []*account { return append([]*account{&a.tested}, a.others...) }

// trial fills a slot. It gives nil if the run was interrupted, or no route is left.
func (r *Runner) trial(ctx context.Context, slot record.Slot) (*record.Trial, []provider.Exchange) {
	plan, target, started := r.Plans[slot.Plan], &r.Targets[slot.Target], time.Now()
	attempts := r.attempts(ctx, plan, target, r.routes[slot.Target])
	if len(attempts) == 0 {
		return nil, nil
	}
	last := attempts[len(attempts)-1]
	if last.trouble != nil && ctx.Err() != nil && last.verdict.Outcome() != verdict.Fail {
		return nil, nil
	}
	described := &r.Manifest.Plans[slot.Plan] // whose labels are scrubbed
	trial := &record.Trial{
		Format: record.Format, Repeat: slot.Repeat, Slot: slot.Index, StartedAt: started.UTC(),
		Row:         record.Row{Scenario: plan.Name, Case: plan.Case, Variant: plan.Variant, Varied: plan.Varied, Model: target.Name, Provider: last.provider, Protocol: last.protocol, Stream: target.Model.Stream},
		Description: described.Description, Version: described.Version, Tags: described.Tags, Scripted: target.Script != "",
		Setup: r.setups[slot.Target], Identity: r.identity(last.route, plan),
		Params: last.tested.log.Params, Notes: last.tested.log.Notes, Trace: last.trace, TotalUsage: last.trace.Usage(), Stderr: last.stderr,
	}
	if last.trouble != nil {
		trial.Trouble = &record.Trouble{Error: last.trouble.Error(), Kind: last.trouble.RecordedKind()}
	}
	if last.user != nil {
		trial.Simulation = &record.Simulation{Model: r.UserModel.Player(), Conduct: last.user.Conduct}
	}
	trial.MissedFault = plan.MissedBy(&trial.Trace)
	trial.NoteState(plan.State)
	trial.Score(last.verdict)
	noteGuards(trial)
	wire := r.addAttempts(trial, attempts)
	r.scrub(trial, plan)
	trial.ServedModel = trial.LastServed()
	return trial, append(wire, r.grade(ctx, plan, trial)...)
}

// grade is Grader.Grade, and counts what that costs.
func (r *Runner) grade(ctx context.Context, plan *lang.Plan, trial *record.Trial) []provider.Exchange {
	paid := r.grader.grade(ctx, plan, trial)
	if owed, replied := bill(role.Judge, []*account{paid}); replied {
		r.spend(owed.Cost)
	}
	return paid.log.Exchanges
}

// attempts plays the plan from its start on each route in turn, for as long as it may fail over.
func (r *Runner) attempts(ctx context.Context, plan *lang.Plan, target *config.Target, routes []*route) (attempts []*attempt) {
	routes = slices.DeleteFunc(slices.Clone(routes), func(route *route) bool { return route.stopped.Load() })
	for i, route := range routes {
		lastResort := i == len(routes)-1 && len(attempts) == 0 // with every breaker open, the trial still gets its try
		if !route.breaker.admits(ctx, route.greeted) && !lastResort {
			continue
		}
		a := &attempt{route: route, tested: account{price: target.Price}}
		var err error
		a.trace, err = r.stage()(ctx, plan, func(plan *lang.Plan, backend dispatch.Backend) (trace.Trace, error) {
			return route.play(ctx, plan, backend, a)
		})
		switch {
		case (err != nil || a.trace.Unread != "") && ctx.Err() != nil: // a read_back that was cut short says nothing of the model
			a.trouble = interrupted()
		case err != nil:
			a.trouble = provider.AsError(err)
		}
		a.verdict = verdict.Judge(plan, &a.trace)
		attempts = append(attempts, a)
		if !a.routeFailed() {
			route.breaker.count(nil)
			break
		}
		if a.trouble.Kind != provider.KindUnknownModel { // which says nothing of the provider's other models
			route.breaker.count(a.trouble)
		}
		if a.trouble.Kind.Fatal() {
			r.stop(target.Name, route, a.trouble)
		}
		if a.verdict.Outcome() == verdict.Fail { // a failure that has been seen stands
			break
		}
	}
	return attempts
}

func (r *Runner) stage() dispatch.Stage {
	if r.Server == nil {
		return mock.Stage
	}
	return r.Server.Stage
}

// routeFailed reports whether the way to the tested model is to blame for the attempt's
// breaking off. A bad request does not count, since what the model wrote may have made it so.
func (a *attempt) routeFailed() bool {
	return a.trouble != nil && a.trouble.OfTestedEndpoint() && a.trouble.Kind != provider.KindBadRequest
}

// addAttempts adds the abandoned attempts to a trial, and prices all of it. It returns every exchange.
func (r *Runner) addAttempts(trial *record.Trial, attempts []*attempt) (wire []provider.Exchange) {
	var accounts []*account
	for i, a := range attempts {
		accounts = append(accounts, a.accounts()...)
		if i < len(attempts)-1 {
			own, _ := bill(role.Model, a.accounts())
			trial.Abandoned = append(trial.Abandoned, record.Attempt{
				Provider: a.provider, Protocol: a.protocol, Error: a.trouble.Error(), ErrorKind: a.trouble.RecordedKind(),
				Turns: a.trace.Turns, Cost: own.Cost,
			})
		}
	}
	for _, a := range accounts {
		wire = append(wire, a.log.Exchanges...)
		if a.role == role.Model {
			trial.Resent += a.log.Resent
		} else {
			a.noteOn(trial)
		}
	}
	for _, of := range role.All() {
		owed, replied := bill(of, accounts)
		if !replied {
			continue
		}
		r.spend(owed.Cost)
		if of == role.Model {
			trial.Cost = owed.Cost
		} else {
			trial.Charge(of, owed)
		}
	}
	return wire
}
