package report

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/summary"
)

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

// overall says how the routes fared against the overall rate, if there is one.
func (v *view) overall() string {
	if v.MinOverallRate == nil {
		return ""
	}
	var missed []string
	reached := true
	for i, rows := range v.byRoute(v.rows) {
		if reached = reached && v.ReachesOverallRate(rows); v.MissesOverallRate(rows) {
			missed = append(missed, fmt.Sprintf("%s (%s)", v.label(v.routes[i]), layout.Percent(summary.OverallRate(rows))))
		}
	}
	switch required := Threshold(*v.MinOverallRate); {
	case len(missed) > 0:
		return "Below the overall " + required + ": " + layout.List(missed, 4) + "."
	case reached:
		return "The overall " + required + " is reached."
	}
	return ""
}
