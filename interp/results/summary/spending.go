package summary

import "scn/interp/results/record"

// Spending is a sum of money that may be known only in part.
type Spending struct {
	Total    float64
	Others   float64 // the part of Total that went to the judge and the user model
	Priced   int     // the trials whose cost is known
	Unpriced int     // the trials that got a reply, at an unknown cost
}

// Known reports whether any of the sum is known.
func (m *Spending) Known() bool { return m.Priced > 0 || m.Total > 0 }

// SpentByOthers is what the judge and the user model have cost in a trial.
func SpentByOthers(t *record.Trial) (spent Spending) {
	for _, other := range t.OtherRoles {
		if other.Cost == nil {
			spent.Unpriced = 1
		} else {
			spent.Others += *other.Cost
		}
	}
	return spent
}

// AddOthers counts what a trial's other roles have cost, beyond what was counted before.
func (m *Spending) AddOthers(now, before Spending) {
	more := max(now.Others-before.Others, 0) // a sum that has become unknown keeps its known part
	m.Total, m.Others, m.Unpriced = m.Total+more, m.Others+more, m.Unpriced+max(now.Unpriced-before.Unpriced, 0)
}

func (m *Spending) add(t *record.Trial) {
	others := SpentByOthers(t)
	m.AddOthers(others, Spending{})
	if t.Cost != nil {
		m.Total += *t.Cost
		m.Priced++
		return
	}
	replied := len(t.Turns) > 0
	for _, attempt := range t.Abandoned {
		replied = replied || len(attempt.Turns) > 0
		if attempt.Cost != nil {
			m.Total += *attempt.Cost
		}
	}
	if replied && !t.Scripted && others.Unpriced == 0 {
		m.Unpriced++
	}
}
