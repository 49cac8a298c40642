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
