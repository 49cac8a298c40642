package summary

import (
	"slices"

	"scn/interp/internal/group"
	"scn/interp/internal/stats"
)

// Disagreement is a route on which a model passes less often than on its
// others, by more than chance explains. That points at the route rather than the model.
type Disagreement struct {
	Route    Route
	Scenario string // empty if the gap shows only over all scenarios together
	// Rows are those of the route, and Others those of the same cases on the other routes.
	Rows, Others []*Row
}

// Disagreements tests each route of a model against its others, case by case,
// in each scenario and over all of them. The tests are corrected together, so
// a run whose routes are alike has a disagreement with a chance of at most stats.Alpha.
func Disagreements(rows []*Row) []Disagreement {
	var candidates []candidate
	scored := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.Scored() == 0 })
	subject := func(r *Row) [4]string { return [4]string{r.Model, r.Subject.ID, r.Subject.Setup, string(r.Varied)} }
	for _, ofSubject := range group.By(scored, subject) {
		scenarios := group.By(ofSubject, func(r *Row) string { return r.Scenario })
		for _, ofScenario := range scenarios {
			candidates = append(candidates, candidatesIn(ofScenario[0].Scenario, ofScenario)...)
		}
		if len(scenarios) > 1 {
			candidates = append(candidates, candidatesIn("", ofSubject)...)
		}
	}
	ps := make([]float64, len(candidates))
	for i := range candidates {
		ps[i] = stats.ExactDrop(candidates[i].pairs...)
	}

	var found []Disagreement
	named := map[Route]bool{} // the routes for which a scenario is to blame
	for i, p := range stats.Holm(ps) {
		d := candidates[i].Disagreement
		if p < stats.Alpha && (d.Scenario != "" || !named[d.Route]) {
			found = append(found, d)
			named[d.Route] = true
		}
	}
	return found
}

// candidate is a disagreement that is yet to be tested.
type candidate struct {
	Disagreement
	pairs []stats.Pair // for each case: the other routes as Old, and this one as New
}

// candidatesIn sets each route of rows against the rest, in the cases that they share.
func candidatesIn(scenario string, rows []*Row) []candidate {
	var all []candidate
	places := map[Route]int{}
	for _, ofCase := range group.By(rows, (*Row).PlanID) {
		if len(ofCase) == 1 {
			continue
		}
		for _, row := range ofCase {
			number(places, row.Route())
			if places[row.Route()] > len(all) {
				all = append(all, candidate{Disagreement: Disagreement{Route: row.Route(), Scenario: scenario}})
			}
			all[places[row.Route()]-1].add(row, ofCase)
		}
	}
	return all
}

// add leaves out the row's failures amid trouble. An outage takes away only
// trials that have not failed, so it would make a sound route look worse.
func (c *candidate) add(row *Row, ofCase []*Row) {
	pair := stats.Pair{New: row.Untroubled()}
	for _, other := range ofCase {
		if other != row {
			pair.Old = pair.Old.Plus(other.Tally)
			c.Others = append(c.Others, other)
		}
	}
	c.Rows, c.pairs = append(c.Rows, row), append(c.pairs, pair)
}
