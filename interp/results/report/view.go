package report

import (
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

// paragraph joins the sentences that are not empty.
func paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func mapped[T any](items []T, text func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return texts
}
