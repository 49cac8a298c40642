package summary

import (
	"testing"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
)

func pricedRow(model, scenario string, pass, fail int, cost float64) *Row {
	return &Row{Row: record.Row{Model: model, Scenario: scenario}, Totals: Totals{Tally: stats.Tally{Pass: pass, Fail: fail}, Cost: stats.Mean{Sum: cost, Count: 1}}}
}

func TestTheCheapestIsAmongThoseNotShownWorse(t *testing.T) {
	c := NewContest([]*Row{pricedRow("poor", "s", 10, 30, 1), pricedRow("near", "s", 37, 3, 2), pricedRow("best", "s", 39, 1, 9)})
	if c.Leader().Route.Model != "best" || len(c.NotBehind()) != 1 || c.Cheapest().Route.Model != "near" {
		t.Errorf("%s leads, %d are close, and %s is the cheapest", c.Leader().Route, len(c.NotBehind()), c.Cheapest().Route)
	}
}

func TestNoneLeadsByHavingHadTheEasyCases(t *testing.T) {
	c := NewContest([]*Row{
		pricedRow("a", "easy", 90, 10, 1), pricedRow("a", "hard", 1, 9, 1), pricedRow("a", "its own", 50, 0, 1),
		pricedRow("b", "easy", 10, 0, 1), pricedRow("b", "hard", 30, 70, 1),
	})
	if c.Leader().Route.Model != "b" || c.Cases != 2 {
		t.Errorf("%s leads over %d cases", c.Leader().Route, c.Cases)
	}
}

func TestALeaderThatLostTrialsBeatsNone(t *testing.T) {
	lucky := pricedRow("lucky", "s", 20, 0, 1)
	lucky.Error = 20
	if c := NewContest([]*Row{lucky, pricedRow("other", "s", 20, 20, 1)}); len(c.NotBehind()) != 1 {
		t.Error("the other is shown to be worse")
	}
}
