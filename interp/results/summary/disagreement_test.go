package summary

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/stdlib/checks"
)

// grid makes a row for each scenario, case and route of one model. The routes are named p0, p1 and so on.
func grid(scenarios, cases, routes, trials int, passes func(scenario, route int) int) []*Row {
	var rows []*Row
	for s := range scenarios {
		for c := range cases {
			for r := range routes {
				pass := passes(s, r)
				rows = append(rows, &Row{
					Row:     record.Row{Scenario: fmt.Sprint("s", s), Case: fmt.Sprint(c), Model: "m", Provider: fmt.Sprint("p", r)},
					Subject: new(Subject), MinPassRate: 1, Totals: Totals{Tally: stats.Tally{Pass: pass, Fail: trials - pass}},
				})
			}
		}
	}
	return rows
}

func TestDisagreements(t *testing.T) {
	onP1 := func(good, bad int) func(int, int) int {
		return func(_, route int) int {
			if route == 1 {
				return bad
			}
			return good
		}
	}
	otherParams := grid(1, 1, 2, 20, onP1(20, 0))
	otherParams[1].Subject.Setup = "other"
	for name, c := range map[string]struct {
		rows []*Row
		want string
	}{
		"noise":                   {grid(1, 1, 2, 19, onP1(19, 16)), ""},
		"three trials":            {grid(1, 1, 2, 3, onP1(3, 0)), ""},
		"five trials":             {grid(1, 1, 2, 5, onP1(5, 0)), "p1:s0 "},
		"one route of eight":      {grid(1, 1, 8, 5, onP1(5, 0)), "p1:s0 "},
		"both fall short":         {grid(1, 1, 2, 20, onP1(19, 2)), "p1:s0 "},
		"cases add up":            {grid(1, 10, 2, 1, onP1(1, 0)), "p1:s0 "},
		"scenarios add up":        {grid(20, 1, 2, 2, onP1(2, 0)), "p1: "},
		"other params":            {otherParams, ""},
		"one scenario of several": {grid(3, 1, 2, 20, func(scenario, route int) int { return 20 - 20*route*(scenario%2) }), "p1:s1 "},
	} {
		got := ""
		for _, d := range Disagreements(c.rows) {
			got += d.Route.Provider + ":" + d.Scenario + " "
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnOutageIsNoDisagreement(t *testing.T) {
	flaky := recordtest.Model("m")
	flaky.Protocol = "anthropic"
	// On both routes the model fails every second trial. One of them breaks off in 8 trials of 10, or in all.
	for _, broken := range []int{80, 100} {
		run := recordtest.Write(t, recordtest.Manifest(100, []string{"s"}, recordtest.Model("m"), flaky), func(trial *record.Trial) {
			fails, breaks := trial.Repeat%2 == 0, trial.Protocol == flaky.Protocol && trial.Repeat <= broken
			switch {
			case fails:
				recordtest.Fail(trial, checks.Result{Name: "no_decoys"})
				if breaks {
					trial.Trouble = &record.Trouble{Error: "HTTP 503", Kind: "server"}
				}
			case breaks:
				recordtest.Break(trial, "HTTP 503")
			}
		})
		if found := Disagreements(load(t, run).Rows()); len(found) > 0 {
			t.Errorf("with %d broken: got %+v", broken, found)
		}
	}
}

func TestRoutesThatAreAlikeRarelyDisagree(t *testing.T) {
	const runs, trials = 500, 20
	random := rand.New(rand.NewPCG(1, 2))
	passes := func(scenario, _ int) (count int) {
		for range trials {
			if random.Float64() < 0.9-0.04*float64(scenario) {
				count++
			}
		}
		return count
	}
	for _, size := range []struct{ scenarios, routes int }{{1, 2}, {1, 8}, {10, 4}} {
		alarms := 0
		for range runs {
			alarms += min(len(Disagreements(grid(size.scenarios, 1, size.routes, trials, passes))), 1)
		}
		t.Logf("%+v: %d false alarms in %d runs", size, alarms, runs)
		if alarms > stats.Alpha*runs {
			t.Error("that is too many")
		}
	}
}
