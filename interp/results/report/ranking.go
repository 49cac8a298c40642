package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/summary"
)

// contender names a model with its variables, less what all the run's share.
func (v *view) contender(c *summary.Contender) string {
	name := c.Route.Values()
	if slices.ContainsFunc(v.routes, func(r summary.Route) bool { return r.Model != c.Route.Model }) {
		name = strings.TrimSpace(c.Route.Model + " " + name)
	}
	if c.Route.Scripted {
		name = "the scripted " + name
	}
	return name
}

// contest is nil where there is nothing to rank, or the rows were selected for their failures.
func (v *view) contest() *summary.Contest {
	if v.isSelected() {
		return nil
	}
	return summary.NewContest(v.rows)
}

// ranking says which model or value leads, whether the trials support that, and which is the cheapest that may be as good.
func (v *view) ranking(contest *summary.Contest) string {
	if contest == nil {
		return ""
	}
	rated := func(contenders []*summary.Contender) string {
		return layout.List(mapped(contenders, func(c *summary.Contender) string {
			return fmt.Sprintf("%s (%s)", v.contender(c), layout.Percent(c.Rate))
		}), 4)
	}
	leader, rest, rivals := contest.Leader(), contest.Contenders[1:], contest.NotBehind()
	tied := slices.DeleteFunc(slices.Clone(contest.Contenders), func(c *summary.Contender) bool { return leader.Rate-c.Rate > 1e-9 })
	var sentences []string
	switch lead := rated(tied[:1]) + " leads"; {
	case len(tied) > 1:
		sentences = append(sentences, "None leads. The best are level: "+rated(tied)+".")
	case len(rivals) == 0:
		sentences = append(sentences, lead+", and the trials show it to be better than "+rated(rest)+".")
	default:
		sentences = append(sentences, lead+", but the trials do not show it to be better than "+rated(rivals)+".")
	}
	if behind := slices.DeleteFunc(slices.Clone(rest), func(c *summary.Contender) bool { return !c.Behind }); len(rivals) > 0 && len(behind) > 0 {
		sentences = append(sentences, "Shown to be worse: "+rated(behind)+".")
	}
	if leader.Thin {
		sentences = append(sentences, "More than a tenth of the leader's trials were not scored.")
	}
	if cases := len(group.Names(v.rows, (*summary.Row).Name)); contest.Cases < cases {
		sentences = append(sentences, fmt.Sprintf("This is over the %d of %d cases that all have had scored.", contest.Cases, cases))
	}
	return paragraph(append(sentences, v.cheapest(contest))...)
}

func (v *view) cheapest(contest *summary.Contest) string {
	cheapest, leader := contest.Cheapest(), contest.Leader()
	if cheapest == nil {
		return ""
	}
	sentence := fmt.Sprintf("The cheapest that is not shown to be worse is %s, at %s a trial", v.contender(cheapest), layout.Money(cheapest.Cost))
	if cheapest != leader {
		sentence += " against " + layout.Money(leader.Cost)
		if layout.Known(cheapest.Gap.Low) {
			sentence += fmt.Sprintf("; it may still be up to %.0f points behind", math.Ceil(-100*cheapest.Gap.Low))
		}
	}
	if v.StandingOfRoute(cheapest.Rows) == summary.FellShort && v.StandingOfRoute(leader.Rows) == summary.Passed {
		return sentence + ". Unlike the leader, it fell short of a required rate."
	}
	return sentence + "."
}
