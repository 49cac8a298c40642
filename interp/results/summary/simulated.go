package summary

import (
	"slices"

	"scn/interp/results/record"
)

// Simulated is how a user model behaved, over all the trials in which it spoke.
type Simulated struct {
	Model          string
	Replies, Slips int // a slip is a reply too
}

// SlipRate is the share of its replies that were slips. It is NaN if it gave none.
func (s *Simulated) SlipRate() float64 { return float64(s.Slips) / float64(s.Replies) }

func (s *Summary) countSimulation(t *record.Trial) {
	if t.Simulation == nil {
		return
	}
	name := t.Simulation.Model.Name
	i := slices.IndexFunc(s.Simulated, func(known *Simulated) bool { return known.Model == name })
	if i < 0 {
		i, s.Simulated = len(s.Simulated), append(s.Simulated, &Simulated{Model: name})
	}
	s.Simulated[i].Replies += t.Simulation.Replies
	s.Simulated[i].Slips += len(t.Simulation.Slips)
}
