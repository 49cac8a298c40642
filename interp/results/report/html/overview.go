package html

import (
	"time"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/record"
	"scn/interp/results/report"
	"scn/interp/results/summary"
)

// overview is everything that the page shows before a scenario is unfolded.
type overview struct {
	Warnings      []string      `json:"warnings"`
	Notes         []string      `json:"notes"`
	MissingShards []string      `json:"missing_shards"`
	SecondDraws   string        `json:"secondDraws"`
	Lost          string        `json:"lost"`
	Ranking       string        `json:"decision"`
	Overall       string        `json:"overall"`
	Savings       string        `json:"savings"`
	Slips         []string      `json:"slips"`
	Roles         [][]string    `json:"roles"`
	Sweep         *report.Sweep `json:"sweep,omitzero"`

	Total     score      `json:"total"`
	Required  string     `json:"required"` // the pass rate, if all rows have the same
	Cost      string     `json:"cost"`
	Unpriced  int        `json:"unpriced"`
	Runs      []run      `json:"runs"`
	Routes    []route    `json:"routes"`
	Plots     []plot     `json:"plots"`
	Size      []string   `json:"size"`
	Tags      []tagLine  `json:"tags"`
	Scenarios []scenario `json:"scenarios"`
	Failures  []failure  `json:"failures"`
	Errors    []problem  `json:"errors"`
}

type run struct {
	Scn       string            `json:"scn"`
	StartedAt time.Time         `json:"startedAt"`
	Shard     record.Shard      `json:"shard,omitzero"`
	Vars      map[string]string `json:"vars"`
}

type route struct {
	effort
	Model    string `json:"model"`
	Provider string `json:"provider"`
	Protocol string `json:"protocol"`
	Mode     string `json:"mode"`
	Scripted bool   `json:"scripted"`
	Values   string `json:"values"`
	Way      string `json:"way"`
	Label    string `json:"label"`
	Score    *score `json:"score"`
	P95      string `json:"p95"`
}

type scenario struct {
	line
	Description string   `json:"description"`
	Size        []string `json:"size"`
	Parts       string   `json:"parts"`  // what its lines are: cases, variants or both
	Checks      []line   `json:"checks"` // those that did not always pass
}

type tagLine struct {
	line
	Scenarios int `json:"scenarios"`
}

func newOverview(s *summary.Summary, rows []*summary.Row, c columns) *overview {
	words := report.Word(s)
	o := &overview{
		Warnings: words.Warnings, Notes: words.Notes, MissingShards: words.MissingShards, SecondDraws: words.SecondDraws,
		Lost: words.Lost, Slips: words.Slips, Roles: words.Roles, Sweep: words.Sweep,
		Ranking: words.Ranking, Overall: words.Overall, Savings: words.Savings,
		Cost: layout.Unknown, Unpriced: s.Spent.Unpriced, Plots: newPlots(c.split(rows)),
		Size: report.Size(rows), Tags: newTags(rows, c), Errors: newProblems(rows, c),
	}
	if s.Spent.Known() {
		o.Cost = layout.Money(s.Spent.Total)
	}
	if rates := group.Names(rows, func(r *summary.Row) string { return report.Threshold(r.MinPassRate) }); len(rates) == 1 {
		o.Required = rates[0]
	}
	if total := scoreOf(rows); total != nil {
		o.Total = *total
	}
	o.Total.Standing = s.Standing() // unlike that of the rows, it counts missing shards
	for _, m := range s.Manifests() {
		o.Runs = append(o.Runs, run{m.Scn, m.StartedAt, m.Shard, m.Vars})
	}
	for _, ofRoute := range c.split(rows) {
		shown := newRoute(ofRoute, words)
		shown.Score.Standing, o.Routes = s.StandingOfRoute(ofRoute), append(o.Routes, shown)
	}
	for _, ofScenario := range scenariosOf(rows) {
		o.Scenarios = append(o.Scenarios, newScenario(ofScenario, c))
	}
	for _, f := range summary.Failures(rows) {
		o.Failures = append(o.Failures, newFailure(f, c))
	}
	return o
}

func newRoute(rows []*summary.Row, words report.Wording) route {
	r, t := rows[0].Route(), summary.Pool(rows)
	way, label := words.Route(r)
	return route{
		Model: r.Model, Provider: r.Provider, Protocol: r.Protocol, Mode: r.Mode(), Scripted: r.Scripted, Values: r.Values(), Way: way, Label: label,
		Score: scoreOf(rows), effort: typicalEffort(t), P95: layout.Duration(t.Latency.Quantile(0.95)),
	}
}

func newScenario(rows []*summary.Row, c columns) scenario {
	s := scenario{line: c.line(rows[0].Scenario, rows), Description: rows[0].Plan.Description, Size: report.Size(rows), Parts: partsOf(rows)}
	var totals []*summary.Totals
	for _, ofRoute := range c.split(rows) {
		totals = append(totals, summary.Pool(ofRoute))
	}
	for _, check := range summary.Pool(rows).Checks {
		if check.Fail+check.Blocked == 0 {
			continue
		}
		l := line{check.Name, make([]*score, len(totals))}
		for i, t := range totals {
			if onRoute := t.Check(check.Name); onRoute.Scored()+onRoute.Blocked > 0 {
				l.Scores[i] = tallied(onRoute.Tally)
				l.Scores[i].Blocked = onRoute.Blocked
			}
		}
		s.Checks = append(s.Checks, l)
	}
	return s
}

func partsOf(rows []*summary.Row) string {
	switch {
	case !rows[0].Plan.Swept:
		return "Case"
	case rows[0].Case == "":
		return "Variant"
	default:
		return "Case and variant"
	}
}

func newTags(rows []*summary.Row, c columns) (lines []tagLine) {
	for _, tag := range summary.Tags(rows) {
		lines = append(lines, tagLine{c.line(tag.Name, tag.Rows), len(scenariosOf(tag.Rows))})
	}
	return lines
}

func scenariosOf(rows []*summary.Row) [][]*summary.Row {
	return group.By(rows, func(r *summary.Row) string { return r.Scenario })
}
