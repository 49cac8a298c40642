package reuse

import (
	"errors"
	"fmt"
	"slices"

	"scn/interp/internal/group"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
)

// SelectFailed leaves in a manifest only the rows that fell short in some runs. A model that
// those did not have keeps every case that fell short for any.
func SelectFailed(m *record.Manifest, runs []*record.Run) error {
	results, err := summary.Load(runs...)
	if err != nil {
		return err
	}
	short := shortRows(results)
	if len(short) == 0 {
		return errors.New("no row fell short there, so there is nothing to run")
	}
	models := group.Names(results.AllRows(), func(r *summary.Row) string { return r.Model })
	byPlan := map[lang.ID][]*summary.Row{}
	for _, row := range short {
		byPlan[row.PlanID().Unvaried()] = append(byPlan[row.PlanID().Unvaried()], row)
	}
	rows := 0
	for i := range m.Plans {
		plan := &m.Plans[i]
		plan.Targets = slices.DeleteFunc(plan.Targets, func(target int) bool {
			return !slices.ContainsFunc(byPlan[plan.ID().Unvaried()], func(was *summary.Row) bool {
				sameValues := was.Varied == plan.Varied || was.Varied == "" || plan.Varied == ""
				return sameValues && (!slices.Contains(models, m.Targets[target].Model) || isNearest(m, target, was))
			})
		})
		rows += len(plan.Targets)
	}
	if rows == 0 {
		return fmt.Errorf("this command has none of the rows that fell short there, such as %s on %s", short[0].Name(), short[0].Route())
	}
	for _, run := range runs {
		m.SelectedFrom = slices.Concat(m.SelectedFrom, []string{run.Manifest.ID}, run.Manifest.SelectedFrom)
	}
	return nil
}

// shortRows lists the rows that fell short. On a route that missed the overall rate, that is every row with a failure.
func shortRows(results *summary.Summary) (short []*summary.Row) {
	for _, rows := range group.By(results.Rows(), (*summary.Row).Route) {
		missed := results.MissesOverallRate(rows)
		short = append(short, slices.DeleteFunc(rows, func(r *summary.Row) bool { return r.Standing() != summary.FellShort && (!missed || r.Fail == 0) })...)
	}
	return short
}

// isNearest reports whether a target stands for an earlier row: it has the row's model, and also its
// protocol and streaming mode, unless no target of the manifest has those.
func isNearest(m *record.Manifest, target int, was *summary.Row) bool {
	isSame := func(t record.Target) bool {
		return t.Model == was.Model && t.Protocol == was.Protocol && t.Stream == was.Stream
	}
	return isSame(m.Targets[target]) || m.Targets[target].Model == was.Model && !slices.ContainsFunc(m.Targets, isSame)
}
