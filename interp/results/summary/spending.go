package summary

import (
	"math"
	"slices"

	"scn/interp/results/record"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// Spending is a sum of money that may be known only in part, and what each role got for it.
type Spending struct {
	Total    float64 // of every role
	Priced   int     // the trials whose cost is known
	Unpriced int     // the trials in which any role got a reply, at an unknown cost
	Roles    [role.Count]Use
}

// Use is the requests, tokens and cost of one role.
type Use struct {
	Models              []string // those that played a supporting role, in the order first seen
	Requests            Sum      // that got a reply
	Input, Output, Cost Sum
}

// Sum is a total over trials, some of which may not know their part.
type Sum struct {
	Known   float64
	Unknown int // trials
}

// Value is the part that is known. It is NaN if that is nothing, and more is unknown.
func (s Sum) Value() float64 {
	if s.Known == 0 && s.Unknown > 0 {
		return math.NaN()
	}
	return s.Known
}

// grow adds what now holds beyond before. A sum that has become unknown keeps its known part.
func (s *Sum) grow(now, before Sum) {
	s.Known += max(now.Known-before.Known, 0)
	s.Unknown += max(now.Unknown-before.Unknown, 0)
}

// Any reports whether the role has had a reply.
func (u Use) Any() bool { return u.Requests != Sum{} }

func (u *Use) grow(now, before Use) {
	if now.Requests == before.Requests {
		return
	}
	for _, name := range now.Models {
		if !slices.Contains(u.Models, name) && len(u.Models) < maxPerRow {
			u.Models = append(u.Models, name)
		}
	}
	u.Requests.grow(now.Requests, before.Requests)
	u.Input.grow(now.Input, before.Input)
	u.Output.grow(now.Output, before.Output)
	u.Cost.grow(now.Cost, before.Cost)
}

func useOf(bill trace.Expense) Use {
	unknown := Sum{Unknown: 1}
	use := Use{Requests: unknown, Input: unknown, Output: unknown, Cost: unknown}
	if bill.Requests > 0 {
		use.Requests = Sum{Known: float64(bill.Requests)}
	}
	if bill.Usage != nil {
		use.Input, use.Output = Sum{Known: float64(bill.Usage.Input)}, Sum{Known: float64(bill.Usage.Output)}
	}
	if bill.Cost != nil {
		use.Cost = Sum{Known: *bill.Cost}
	}
	return use
}

// Known reports whether any of the sum is known.
func (m *Spending) Known() bool { return m.Priced > 0 || m.Total > 0 }

// Supported reports whether a judge or a user model has had a part.
func (m *Spending) Supported() bool {
	return m.Roles[role.UserModel].Any() || m.Roles[role.Judge].Any()
}

// All adds up the roles.
func (m *Spending) All() (all Use) {
	for _, use := range m.Roles {
		use.Models = nil
		all.grow(use, Use{})
	}
	return all
}

// SpentOn is all that one trial has used.
func SpentOn(t *record.Trial) (spent Spending) {
	spent.add(t)
	return spent
}

// SpentByOthers is what the judge and the user model have used in a trial.
func SpentByOthers(t *record.Trial) (spent Spending) {
	for _, bill := range t.OtherRoles {
		use := useOf(bill.Expense)
		for _, name := range t.Players(bill.Role) {
			use.Models = append(use.Models, clip(name))
		}
		spent.Roles[bill.Role] = use
		spent.Total, spent.Unpriced = spent.Total+use.Cost.Known, max(spent.Unpriced, use.Cost.Unknown)
	}
	return spent
}

// AddOthers counts what a trial's other roles have used, beyond what was counted before.
func (m *Spending) AddOthers(now, before Spending) {
	m.Total, m.Unpriced = m.Total+max(now.Total-before.Total, 0), m.Unpriced+max(now.Unpriced-before.Unpriced, 0)
	for of := range m.Roles {
		m.Roles[of].grow(now.Roles[of], before.Roles[of])
	}
}

func (m *Spending) add(t *record.Trial) {
	others, own := SpentByOthers(t), ownUse(t)
	m.AddOthers(others, Spending{})
	m.Roles[role.Model].grow(own, Use{})
	m.Total += own.Cost.Known
	if t.Cost != nil {
		m.Priced++
	} else if own.Any() && others.Unpriced == 0 {
		m.Unpriced++
	}
}

// ownUse is what the tested model used in all the attempts of a trial.
func ownUse(t *record.Trial) (use Use) {
	if t.Scripted {
		return use
	}
	add := func(played *trace.Trace, usage *trace.Usage, cost *float64) {
		if replies := played.Replies(); replies > 0 {
			use.grow(useOf(trace.Expense{Requests: replies, Usage: usage, Cost: cost}), Use{})
		}
	}
	for _, attempt := range t.Abandoned {
		played := &trace.Trace{Turns: attempt.Turns}
		add(played, played.Usage(), attempt.Cost)
	}
	add(&t.Trace, t.TotalUsage, nil)
	if t.TurnsUnknown && use.Any() {
		use.Requests = Sum{Unknown: 1}
	}
	if t.Cost != nil { // it covers every attempt
		use.Cost = Sum{Known: *t.Cost}
	} else if use.Any() {
		use.Cost.Unknown = 1
	}
	use.Input.Unknown, use.Output.Unknown = min(use.Input.Unknown, 1), min(use.Output.Unknown, 1)
	return use
}
