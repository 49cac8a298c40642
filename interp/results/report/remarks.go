package report

import (
	"cmp"
	"fmt"
	"slices"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/summary"
)

// maxRemarks is the most warnings or notes of one kind that are spelled out.
const maxRemarks = 8

func capped(sentences []string, noun string) []string {
	if len(sentences) <= maxRemarks {
		return sentences
	}
	return append(sentences[:maxRemarks], fmt.Sprintf("… and %s.", layout.Count(len(sentences)-maxRemarks, "more "+noun)))
}

// warnings says what bears on how far the results can be trusted.
func (v *view) warnings() []string {
	return slices.Concat(
		capped(v.disagreements(), "disagreement"), capped(v.servedChanges(), "change"),
		capped(v.failovers(), "failover"), v.selection(), v.gaps(), v.leftOut(), v.sweepWarnings())
}

// leftOut names the judged checks that scripts were spared.
func (v *view) leftOut() []string {
	var names []string
	for _, row := range v.rows {
		names = append(names, row.Plan.LeftOut...)
	}
	if slices.Sort(names); len(names) == 0 {
		return nil
	}
	return []string{"No judge was named, so these checks were left out: " + layout.List(slices.Compact(names), 5) + "."}
}

func (v *view) disagreements() []string {
	var sentences []string
	for _, d := range summary.Disagreements(v.rows) {
		others := group.Names(d.Others, func(r *summary.Row) string { return v.ways[r.Route()] })
		if len(others) > 1 {
			others[0] = fmt.Sprintf("its %d other routes", len(others))
		}
		sentences = append(sentences, fmt.Sprintf("Routes disagree: %s passes %s less often on %s (%s) than on %s (%s). The route may be at fault, not the model.",
			d.Route.Model, cmp.Or(d.Scenario, "its scenarios"), v.ways[d.Route], fraction(summary.Pool(d.Rows).Tally), others[0], fraction(summary.Pool(d.Others).Tally)))
	}
	return sentences
}

func (v *view) servedChanges() []string {
	var sentences []string
	for _, served := range v.Served() {
		if len(served.IDs) > 1 {
			ids := group.Names(served.IDs, func(id *summary.Counted[string]) string {
				return fmt.Sprintf("%s (%s)", id.Value, layout.Count(id.Count, "trial"))
			})
			sentences = append(sentences, fmt.Sprintf("The served model changed: %s answered for %s as %s.", served.Provider, served.Model, layout.List(ids, 4)))
		}
	}
	return sentences
}

func (v *view) failovers() []string {
	var sentences []string
	for _, entry := range v.Failovers.List() {
		f, why := entry.Value, entry.Value.Why.Message
		if f.Why == (summary.Problem{}) {
			why = f.From + " was skipped, since it had kept failing"
		}
		sentences = append(sentences, fmt.Sprintf("%s of %s failed over from %s to %s: %s", layout.Count(entry.Count, "trial"), f.Model, f.From, f.To, why))
	}
	return sentences
}

func (v *view) gaps() []string {
	var sentences []string
	if v.total.NotRun > 0 {
		rows := slices.DeleteFunc(slices.Clone(v.rows), func(r *summary.Row) bool { return r.NotRun == 0 })
		sentences = append(sentences, fmt.Sprintf("%s never ran%s.", layout.Count(v.total.NotRun, "trial"), v.where(rows)))
	}
	if len(v.Unplayed) > 0 {
		sentences = append(sentences, "Not in the run, and so not scored: "+layout.List(v.Unplayed, 20)+". Run them, or leave them out with --tag or --run.")
	}
	if len(v.MissingShards) > 0 {
		sentences = append(sentences, "Missing shards: "+layout.List(shardNames(v.MissingShards), 20)+".")
	}
	return sentences
}

func shardNames(shards []summary.ShardRange) []string {
	return group.Names(shards, summary.ShardRange.String)
}

// notes gives each of the trials' notes once.
func (v *view) notes() []string {
	type entry = *summary.Counted[summary.Note]
	var sentences []string
	for _, same := range group.By(v.Notes.List(), func(e entry) string { return e.Value.Text }) {
		trials, where := 0, ""
		for _, e := range same {
			trials += e.Count
		}
		if len(v.routes) > 1 {
			where = " on " + layout.List(group.Names(same, func(e entry) string { return v.label(e.Value.Route) }), 2)
		}
		sentences = append(sentences, fmt.Sprintf("%s (%s%s)", same[0].Value.Text, layout.Count(trials, "trial"), where))
	}
	return slices.Concat(v.stoppings(), capped(sentences, "note"), v.uncalled(), v.sweepNotes())
}

func (v *view) uncalled() (sentences []string) {
	const mostNamed = 30
	for _, server := range v.Uncalled() {
		sentences = append(sentences, fmt.Sprintf("No trial ran %s of the server %s: %s.", layout.Count(len(server.Tools), "tool"), server.Name, layout.List(server.Tools, mostNamed)))
	}
	return sentences
}
