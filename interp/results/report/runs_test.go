package report

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/results/summary"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
	"scn/stdlib/trace"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("the output differs from %s (%v):\n%s", path, err, got)
	}
}

func summarize(t *testing.T, m *record.Manifest, edit func(*record.Trial)) *summary.Summary {
	t.Helper()
	s, err := summary.Load(recordtest.Write(t, m, edit))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func giveUp(t *record.Trial) {
	recordtest.Fail(t,
		checks.Result{Name: "retries", Place: "order_lookup.hcl:17", Detail: "get_shipping was not retried after its timeout"},
		checks.Result{Name: "valid_answer", Place: "order_lookup.hcl:45", Detail: "the reply is not JSON"},
		checks.Result{Name: "grounded", Status: checks.Blocked})
}

func invent(t *record.Trial, number string) {
	result := checks.Result{
		Name: "tracks_the_parcel", Place: "order_lookup.hcl:54", Message: "The tracking number must come from the order.",
		Assert: "tools.get_shipping[0].args.tracking_no == tools.get_order[0].result.tracking_no",
		Values: []checks.Reading{
			{Expr: "tools.get_shipping[0].args.tracking_no", Value: `"` + number + `"`},
			{Expr: "tools.get_order[0].result.tracking_no", Value: `"SF-2048"`},
		},
	}
	result.Detail = checks.Describe(result.Values)
	recordtest.Fail(t, result)
}

func scripted(t *testing.T) *summary.Summary {
	return summarize(t, recordtest.Manifest(5, []string{"order_lookup"}, recordtest.Script("reference")), nil)
}

func twoModels(t *testing.T) *summary.Summary {
	m := recordtest.Manifest(5, []string{"order_lookup"}, recordtest.Model("large"), recordtest.Model("小さい"))
	return summarize(t, m, func(t *record.Trial) {
		switch {
		case t.Model == "large":
		case t.Repeat <= 2:
			invent(t, "SF-9999")
		case t.Repeat == 3:
			giveUp(t)
		case t.Repeat == 4:
			recordtest.Break(t, "HTTP 500: boom")
		}
	})
}

func eightRoutes(t *testing.T) *summary.Summary {
	var targets []record.Target
	for _, protocol := range []string{"openai-chat", "openai-responses", "anthropic", "gemini"} {
		for _, stream := range []bool{true, false} {
			targets = append(targets, record.Target{Model: "deepseek-chat", ID: "d", Provider: "gateway", Protocol: protocol, Stream: stream})
		}
	}
	return summarize(t, recordtest.Manifest(20, []string{"order_lookup"}, targets...), func(t *record.Trial) {
		if t.Protocol == "gemini" && t.Stream {
			giveUp(t)
			t.Notes = []string{"the stream ended without a finish reason"}
		}
	})
}

func troubled(t *testing.T) *summary.Summary {
	m := recordtest.Manifest(20, []string{"order_lookup"}, recordtest.Model("fast"))
	m.Shard, m.Plans[0].MinPassRate = record.Shard{Index: 2, Count: 2}, 0.75
	return summarize(t, m, func(t *record.Trial) {
		switch t.Repeat {
		case 2:
			t.Provider, t.Abandoned = "backup", []record.Attempt{{Provider: "gateway", Error: "HTTP 503: overloaded", ErrorKind: "server"}}
		case 4:
			t.Provider, t.Cost = "backup", nil
		case 6:
			t.ServedModel, t.Resent = "fast-0115", 2
		case 8:
			giveUp(t)
		case 20:
			t.Outcome = ""
		}
	})
}

func fortyScenarios(t *testing.T) *summary.Summary {
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprintf("scenario_%02d", i))
	}
	return summarize(t, recordtest.Manifest(3, names, recordtest.Model("large"), recordtest.Model("small")), func(t *record.Trial) {
		if t.Model == "small" && t.Scenario == "scenario_07" {
			giveUp(t)
		} else if t.Scenario == "scenario_31" && t.Repeat == 1 {
			invent(t, "SF-1")
		}
	})
}

func manyCases(t *testing.T) *summary.Summary {
	m := recordtest.Manifest(1, make([]string, 1000), recordtest.Model("small"))
	for i := range m.Plans {
		m.Plans[i].Scenario, m.Plans[i].Case = "bfcl", fmt.Sprint("simple_", i)
	}
	return summarize(t, m, func(t *record.Trial) {
		if t.Slot%7 == 0 {
			invent(t, fmt.Sprint("SF-", t.Slot))
		}
	})
}

// judged has a simulated user and a judge. Its trials pass, fail twice in other words, are twice
// unclear, lack a grade, are lost to a user who never stops, and fail on their final state.
func judged(t *testing.T) *summary.Summary {
	return summarize(t, recordtest.Manifest(8, []string{"desk"}, recordtest.Model("clerk")), func(t *record.Trial) {
		t.Checks = []checks.Result{{Name: "finished", Status: checks.Pass}, {Name: "final_state", Status: checks.Pass}}
		t.Turns[0].Approves, t.Turns[1].Text = []string{"get_order"}, "It has\n shipped, and I will ⟦phone⟧[1] you."
		grade := trace.Grade{Criterion: "The reply promises nothing.", Ruling: trace.Met, Reason: fmt.Sprintf("Wording %d.", t.Repeat)}
		switch t.Repeat {
		case 2, 3:
			recordtest.Simulate(t, recordtest.Slip(0, "Hello.", "it is not a JSON object alone"), recordtest.Slip(2, "{}", `it has nothing in "say"`))
			grade.Ruling, grade.Quotes = trace.NotMet, []string{"has shipped, and", "and I will", "ORD-1", `"result":{"status"`, "from the tools", "Finds an order"}
		case 4, 5:
			grade.Ruling = trace.Unclear
		case 6:
			grade.Ruling, grade.Reason, grade.Trouble = "", "", "the judge gave no grade: HTTP 503"
		case 7:
			recordtest.Simulate(t)
			t.Stop = trace.StopUserLimit
		case 8:
			order := func(status string, items int) jsonv.Value {
				return jsonv.Object(jsonv.Pair("status", jsonv.String(status)), jsonv.Pair("items", jsonv.Int(items)))
			}
			paths := checks.Differences("state", order("lost", 1), order("shipped", 2))
			recordtest.Fail(t, checks.Result{Name: "final_state", Detail: checks.Describe(paths), Values: paths})
			t.StatePatch = patch.Between(order("open", 1), order("lost", 1))
		}
		recordtest.Grade(t, "modest", grade)
	})
}
