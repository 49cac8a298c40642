package report

import (
	"scn/lang"
)

// jsonRanking is the report's "decision". A row's "decision" is another thing, a summary.Decision.
type jsonRanking struct {
	Text       string          `json:"text"`
	Supported  bool            `json:"supported"` // the first is shown to be better than every other
	Cases      int             `json:"cases"`
	Contenders []jsonContender `json:"contenders"`
}

type jsonContender struct {
	Model    string      `json:"model"`
	Varied   lang.Varied `json:"vars"`
	Scripted bool        `json:"scripted"`
	Rate     float64     `json:"rate"`
	Cost     *float64    `json:"cost_per_trial"`
	Behind   bool        `json:"shown_worse"`
	Cheapest bool        `json:"cheapest_not_worse"`
}

func newJSONRanking(v *view) *jsonRanking {
	contest := v.contest()
	if contest == nil {
		return nil
	}
	cheapest := contest.Cheapest()
	ranking := &jsonRanking{Text: v.ranking(contest), Supported: len(contest.NotBehind()) == 0, Cases: contest.Cases}
	for _, c := range contest.Contenders {
		ranking.Contenders = append(ranking.Contenders, jsonContender{c.Route.Model, c.Route.Varied, c.Route.Scripted, c.Rate, nullable(c.Cost), c.Behind, c == cheapest})
	}
	return ranking
}

// jsonTag is one tag on one route.
type jsonTag struct {
	Tag      string      `json:"tag"`
	Model    string      `json:"model"`
	Varied   lang.Varied `json:"vars"`
	Provider string      `json:"provider"`
	Protocol string      `json:"protocol"`
	Stream   bool        `json:"stream"`
	Scripted bool        `json:"scripted"`
	jsonRate
}

func newJSONTags(v *view) (all []jsonTag) {
	tags, totals := v.tagRates()
	for i, tag := range tags {
		for j, r := range v.routes {
			if t := totals[i][j]; t.Trials() > 0 {
				all = append(all, jsonTag{tag, r.Model, r.Varied, r.Provider, r.Protocol, r.Stream, r.Scripted, newJSONRate(t.Tally)})
			}
		}
	}
	return all
}
