package summary

import (
	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/stdlib/jsonv"
)

// Row holds the results of one case of a scenario on one route.
type Row struct {
	record.Row
	Plan        *record.Plan
	Subject     *Subject
	Params      jsonv.Value // the settings that its first scored trial sent
	Scripted    bool
	MinPassRate float64
	Totals
	Errors Distinct[Problem]

	// Totals counts the trials that this row's route served. The fields below count those that were planned for it, wherever they were served.
	Planned       int
	PlannedScored int                  // of Planned, those that were scored, on any route
	FailedOver    map[*Row]stats.Tally // of PlannedScored, those that were scored in other rows
	Spared        int                  // the trials that were not needed, since the row was decided
	Ceded         int                  // the trials that count in another run

	series     []*series // one for each run
	statedRate float64
}

// Route returns the row's route.
func (r *Row) Route() Route {
	return Route{r.Model, r.Provider, r.Protocol, r.Stream, r.Scripted, r.Varied}
}

// identify keeps, of the subjects of merged runs, one whose setup is known.
func (r *Row) identify(subject *Subject) {
	if r.Subject == nil || !r.Subject.tried {
		r.Subject = subject
	}
}

// countPlanned notes that a trial which was planned for this row was scored in served.
func (r *Row) countPlanned(trial *record.Trial, served *Row) {
	r.PlannedScored++
	if served == r {
		return
	}
	if r.FailedOver == nil {
		r.FailedOver = map[*Row]stats.Tally{}
	}
	r.FailedOver[served] = r.FailedOver[served].Plus(tallyOf(trial))
}

func (r *Row) score(trial *record.Trial) {
	if r.Scored() == 0 {
		r.Params = trial.Params
		// A trial that broke off has only some checks, so their order is taken from the plan.
		r.Checks = make([]Check, 0, len(r.Plan.Checks))
		for _, name := range r.Plan.Checks {
			r.check(name).Stopped = r.Stopped
		}
	}
	if trial.CutShort() {
		r.CutShort++
	}
	if trial.AmidTrouble() {
		r.AmidTrouble++
	}
	if trial.MissedFault {
		r.MissedFault++
	}
	r.count(trial)
}
