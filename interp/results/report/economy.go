package report

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// Stopping says how a row of a run with --until-decided came to its end. It is empty for any other.
func Stopping(row *summary.Row) string {
	switch {
	case row.Undecided():
		return "undecided"
	case row.Decision() != "":
		return map[summary.Decision]string{
			summary.Above: "shown to be above " + Threshold(row.Plan.MinPassRate), summary.Below: "shown to be below " + Threshold(row.Plan.MinPassRate),
			summary.Regressed: "shown to have regressed", summary.Held: "shown not to have dropped 10 points",
		}[row.Decision()]
	}
	return ""
}

// stoppings has a sentence for each way in which rows came to their end.
func (v *view) stoppings() (sentences []string) {
	for _, rows := range group.By(v.rows, Stopping) {
		names := layout.List(mapped(rows, func(r *summary.Row) string {
			if len(v.routes) > 1 {
				return fmt.Sprintf("%s on %s (%s)", r.Name(), v.label(r.Route()), fraction(r.Tally))
			}
			return fmt.Sprintf("%s (%s)", r.Name(), fraction(r.Tally))
		}), 3)
		switch how := Stopping(rows[0]); {
		case rows[0].Undecided():
			sentences = append(sentences, "Undecided when the trials ran out: "+names+".")
		case how != "":
			sentences = append(sentences, "Stopped once "+how+": "+names+".")
		}
	}
	if v.total.Stopped > 0 {
		sentences = append(sentences, "Stopping by the results can bias a rate, so a stopped row has a wider interval.")
	}
	if v.total.Stopped > 1 {
		sentences = append(sentences, "Stopped rows are not pooled into one rate, since the worst of them have the fewest trials.")
	}
	return sentences
}

// savings counts the trials that were not paid for.
func (v *view) savings() string {
	var parts []string
	if v.Reused > 0 {
		parts = append(parts, fmt.Sprintf("%d reused from earlier runs", v.Reused))
	}
	spared := 0
	for _, row := range v.rows {
		spared += row.Spared
	}
	if spared > 0 {
		parts = append(parts, fmt.Sprintf("%d spared by stopping early", spared))
	}
	return layout.Clause("Trials: ", strings.Join(parts, ", and "), ".")
}

func (v *view) isSelected() bool {
	return slices.ContainsFunc(v.Manifests(), func(m *record.Manifest) bool { return len(m.SelectedFrom) > 0 })
}

func (v *view) selection() []string {
	if !v.isSelected() {
		return nil
	}
	return []string{"These rows were selected by --failed. A pass here does not undo the earlier failure, and the run cannot serve as a baseline."}
}
