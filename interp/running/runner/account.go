package runner

import (
	"cmp"
	"context"
	"slices"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// account is what was sent and spent for one role in one attempt.
type account struct {
	role    role.Role
	price   *config.Price // may be nil
	log     provider.Log
	charges []charge // one for each reply
}

// charge is what the endpoint said of one reply. Either part may be nil.
type charge struct {
	usage *trace.Usage
	cost  *float64
}

// metered is a provider whose requests, replies and errors go to an account.
type metered struct {
	provider.Provider
	*account
}

// Complete implements provider.Provider.
func (m metered) Complete(ctx context.Context, request *provider.Request) (*provider.Reply, error) {
	logged := len(m.log.Exchanges)
	request.Log = &m.log
	reply, err := m.Provider.Complete(ctx, request)
	for i := logged; i < len(m.log.Exchanges); i++ {
		m.log.Exchanges[i].Role = m.role
	}
	if err != nil {
		trouble := *provider.AsError(err)
		trouble.Role = m.role
		return nil, &trouble
	}
	m.charges = append(m.charges, charge{reply.Usage, reply.Cost})
	return reply, nil
}

// noteOn adds the notes of a supporting role's account to a trial, under that role's name.
func (a *account) noteOn(trial *record.Trial) {
	for _, note := range a.log.Notes {
		if note = a.role.String() + ": " + note; !slices.Contains(trial.Notes, note) {
			trial.Notes = append(trial.Notes, note)
		}
	}
}

// bill sums what one role's accounts hold. It reports false if the role got no reply, and so owes nothing.
func bill(of role.Role, accounts []*account) (trace.Expense, bool) {
	sum := trace.NoExpense()
	for _, a := range accounts {
		if a.role != of {
			continue
		}
		for _, c := range a.charges {
			sum.Add(trace.Expense{Usage: c.usage, Requests: 1, Cost: cmp.Or(a.price.Cost(c.usage), c.cost)})
		}
	}
	if sum.Requests == 0 {
		return trace.Expense{}, false
	}
	return sum, true
}
