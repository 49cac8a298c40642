package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/summary"
	"scn/lang"
)

// view is a summary arranged for people, with the sentences that the formats
// share. Its text is raw: each format escapes it in its own way.
type view struct {
	*summary.Summary
	rows      []*summary.Row
	routes    []summary.Route
	scenarios [][]*summary.Row
	total     *summary.Totals
	ways      map[summary.Route]string // what tells a route from its model's others
}

func newView(s *summary.Summary) *view {
	v := &view{Summary: s, rows: s.Rows(), routes: s.Routes(), ways: map[summary.Route]string{}}
	v.scenarios = group.By(v.rows, func(r *summary.Row) string { return r.Scenario })
	v.total = summary.Pool(v.rows)
	for _, siblings := range group.By(v.routes, func(r summary.Route) string { return r.Model }) {
		for _, part := range []func(summary.Route) string{
			summary.Route.Values,
			func(r summary.Route) string { return r.Provider },
			func(r summary.Route) string { return r.Protocol },
			summary.Route.Mode,
		} {
			if len(group.Names(siblings, part)) > 1 {
				for _, route := range siblings {
					v.ways[route] = strings.TrimSpace(v.ways[route] + " " + part(route))
				}
			}
		}
	}
	return v
}

// Wording is what a format outside this package needs to speak as these do. Its text is raw.
type Wording struct {
	Warnings, Notes, MissingShards []string
	SecondDraws, Lost              string // empty if there were none
	Ranking, Overall, Savings      string // likewise
	Slips                          []string
	Roles                          [][]string // a table with its header; nil if only the tested model had a part
	Sweep                          *Sweep     // nil unless the run has variants
	// Route returns what tells a route from its model's others, and its shortest name.
	Route func(summary.Route) (way, label string)
}

// Word puts a summary's findings into words.
func Word(s *summary.Summary) Wording {
	v := newView(s)
	return Wording{
		Warnings: v.warnings(), Notes: v.notes(), MissingShards: shardNames(s.MissingShards), SecondDraws: v.secondDraws(),
		Lost: lost(v.total), Slips: v.slips(), Roles: v.roles(), Sweep: v.sweep(),
		Ranking: v.ranking(v.contest()), Overall: v.overall(), Savings: v.savings(),
		Route: func(r summary.Route) (string, string) { return v.ways[r], v.label(r) },
	}
}

// Size counts the cases, if there are more than scenarios, and the variants, if there are any. A control is no variant.
func Size(rows []*summary.Row) (counts []string) {
	scenarios := group.Names(rows, func(r *summary.Row) string { return r.Scenario })
	if cases := group.By(rows, func(r *summary.Row) lang.ID { return r.PlanID().Control().Unvaried() }); len(cases) > len(scenarios) {
		counts = append(counts, layout.Count(len(cases), "case"))
	}
	if variants := slices.DeleteFunc(group.By(rows, (*summary.Row).Name), func(same []*summary.Row) bool { return same[0].Variant == "" }); len(variants) > 0 {
		counts = append(counts, layout.Count(len(variants), "variant"))
	}
	return counts
}

// label is the shortest name that tells a route from the others.
func (v *view) label(route summary.Route) string {
	if route.Scripted {
		return route.String()
	}
	return strings.TrimSpace(route.Model + " " + v.ways[route])
}

// byRoute splits rows into one list for each of v.routes.
func (v *view) byRoute(rows []*summary.Row) [][]*summary.Row {
	found := map[summary.Route][]*summary.Row{}
	for _, row := range rows {
		found[row.Route()] = append(found[row.Route()], row)
	}
	lists := make([][]*summary.Row, len(v.routes))
	for i, route := range v.routes {
		lists[i] = found[route]
	}
	return lists
}

// where says on which routes and in which cases rows lie, leaving out what the whole run shares.
func (v *view) where(rows []*summary.Row) string {
	var text string
	if routes := group.Names(rows, func(r *summary.Row) string { return v.label(r.Route()) }); len(v.routes) > 1 {
		text = " on " + layout.List(routes, 2)
	}
	if names := group.Names(rows, func(r *summary.Row) string { return r.Scenario }); len(names) > 1 {
		return text + ", in " + layout.List(names, 3)
	}
	switch cases := group.Names(rows, func(r *summary.Row) string { return CaseName(r.Plan) }); {
	case rows[0].Plan.Swept:
		text += ", in " + layout.List(cases, 3)
	case len(cases) > 1:
		text += ", in cases " + layout.List(cases, 3)
	case cases[0] != "":
		text += ", in case " + cases[0]
	}
	return text
}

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

// closing gives the standing as a word, and a sentence with the counts behind it.
func (v *view) closing() (word, sentence string) {
	t := v.total
	parts := []string{fmt.Sprintf("%d of %s passed", t.Pass, layout.Count(t.Trials(), "trial"))}
	mention := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	mention(t.Fail, "failed")
	mention(t.Error, "ended in an error")
	mention(t.NotRun, "never ran")
	sentences := []string{strings.Join(parts, ", ") + ".", lost(v.total), v.thresholds(), v.overall(), v.savings(), v.spending(), v.secondDraws(), v.scripted()}
	if len(v.Unplayed) > 0 {
		sentences = append(sentences, "Scenarios are missing from the run.")
	}
	if len(v.MissingShards) > 0 {
		sentences = append(sentences, "Shards are missing.")
	} else if m := v.Manifests(); len(m) == 1 && m[0].Shard.Count > 1 {
		sentences = append(sentences, fmt.Sprintf("This is shard %s.", m[0].Shard))
	}
	return standingWord(v.Standing()), paragraph(sentences...)
}

// paragraph joins the sentences that are not empty.
func paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func standingWord(standing summary.Standing) string {
	return map[summary.Standing]string{summary.Passed: "PASS", summary.FellShort: "FAIL", summary.Incomplete: "INCOMPLETE"}[standing]
}

func standingMark(standing summary.Standing) string {
	return map[summary.Standing]string{summary.Passed: "✓", summary.FellShort: "✗", summary.Incomplete: "!"}[standing]
}

// thresholds explains the standing where a single failure does not decide it.
func (v *view) thresholds() string {
	rates := group.Names(v.rows, func(r *summary.Row) string { return Threshold(r.MinPassRate) })
	if v.MinOverallRate != nil {
		rates = slices.DeleteFunc(rates, func(rate string) bool { return rate == Threshold(0) })
	}
	if v.total.Fail == 0 || len(rates) == 0 || slices.Equal(rates, []string{Threshold(1)}) && v.MinOverallRate == nil {
		return ""
	}
	required := "required pass rate"
	if len(rates) == 1 {
		required = "required " + rates[0]
	}
	short := 0
	for _, row := range v.rows {
		if row.Standing() == summary.FellShort {
			short++
		}
	}
	switch {
	case short == 0 && slices.ContainsFunc(v.rows, (*summary.Row).BelowByOutage):
		return fmt.Sprintf("The trials with errors may still make up the %s.", required)
	case short == 0:
		return fmt.Sprintf("No row is below the %s.", required)
	case len(v.rows) == 1:
		return fmt.Sprintf("That is below the %s.", required)
	default:
		return fmt.Sprintf("%d of %d rows fell below the %s.", short, len(v.rows), required)
	}
}

// Threshold shows a required pass rate.
func Threshold(rate float64) string { return fmt.Sprintf("%.6g%%", 100*rate) }

func (v *view) secondDraws() string {
	var draws []string
	if n := v.SecondDraws.Trials; n > 0 {
		draws = append(draws, layout.Count(n, "trial")+" replaced an error")
	}
	if n := v.SecondDraws.Requests; n > 0 {
		draws = append(draws, "scn sent "+layout.Count(n, "request")+" again after the model had begun to answer")
	}
	return layout.Clause("Second draws: ", strings.Join(draws, ", and "), ".")
}

func (v *view) spending() string {
	switch spent := v.Spent; {
	case !spent.Known():
		return ""
	case spent.Unpriced > 0:
		return fmt.Sprintf("Cost at least %s (unknown for %s).", layout.Money(spent.Total), layout.Count(spent.Unpriced, "trial"))
	default:
		return fmt.Sprintf("Cost %s.", layout.Money(spent.Total))
	}
}

func (v *view) scripted() string {
	trials := 0
	for _, row := range v.rows {
		if row.Scripted {
			trials += row.Trials()
		}
	}
	switch {
	case trials == 0:
		return ""
	case trials == v.total.Trials() && v.Spent.Supported():
		return "Scripted: no model was tested."
	case trials == v.total.Trials():
		return "Scripted: no model was called."
	default:
		return fmt.Sprintf("Scripted, with no model: %s.", layout.Count(trials, "trial"))
	}
}
