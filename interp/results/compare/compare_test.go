package compare

import (
	"fmt"
	"strings"
	"testing"

	"scn/interp/internal/group"
	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/results/summary"
	"scn/stdlib/checks"
)

// run records one trial for each route, written MODEL@PROTOCOL. NAME=VALUE sets a variable.
func run(t *testing.T, words string) *record.Run {
	var targets []record.Target
	vars := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		if name, value, ok := strings.Cut(word, "="); ok {
			vars[name] = value
			continue
		}
		model, protocol, _ := strings.Cut(word, "@")
		targets = append(targets, record.Target{Model: model, Provider: "gateway", Protocol: protocol})
	}
	m := recordtest.Manifest(1, []string{"s"}, targets...)
	m.Vars = vars
	return recordtest.Write(t, m, nil)
}

func TestPairing(t *testing.T) {
	for _, c := range []struct{ before, after, by, want string }{
		{"a@chat", "b@gemini", "", "[:1v1] [] []"},
		{"a@chat b@chat", "b@gemini a@gemini", "", "[a:1v1 b:1v1] [] []"},
		{"a@chat a@gemini", "b@chat b@gemini", "", "[chat:1v1 gemini:1v1] [] []"},
		{"a@chat b@chat", "b@chat c@chat", "", "[b:1v1] [s a] [s c]"},
		{"a@chat a@gemini b@chat", "a@responses b@responses", "", "nothing to pair"},
		{"a@chat a@gemini b@chat", "a@responses b@responses", "model", "[a:2v1 b:1v1] [] []"},
		{"a@chat b@gemini", "c@chat d@gemini", "protocol", "[chat:1v1 gemini:1v1] [] []"},
		{"a@chat lang=en", "a@chat lang=ja", "lang", "[:1v1] [] []"},
		{"a@chat lang=en, a@chat lang=ja", "b@chat lang=ja, b@chat c@chat lang=en", "lang", "[lang=en:1v2 lang=ja:1v1] [] []"},
		{"a@chat lang=en, a@chat lang=ja", "a@chat lang=ja", "", "[lang=ja:1v1] [s lang=en] []"},
		{"a@chat lang=en", "a@chat", "route", `cannot pair by "route"; these runs have model, provider, protocol, stream, var.lang`},
	} {
		runs := func(side string) (runs []*record.Run) {
			for words := range strings.SplitSeq(side, ",") {
				runs = append(runs, run(t, words))
			}
			return runs
		}
		comparison, err := Runs(runs(c.before), runs(c.after), Options{By: strings.Fields(c.by)})
		got := fmt.Sprint(err)
		if err == nil {
			var rows []string
			for _, row := range comparison.Rows {
				rows = append(rows, fmt.Sprintf("%s:%dv%d", row.Label, row.Old.Pass, row.New.Pass))
			}
			got = fmt.Sprint(rows, group.Names(comparison.OnlyOld, Unpaired.Name), group.Names(comparison.OnlyNew, Unpaired.Name))
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func against(t *testing.T, scenarios int, edit func(*record.Trial)) *Comparison {
	names := make([]string, scenarios)
	for i := range names {
		names[i] = fmt.Sprint("s", i)
	}
	side := func(edit func(*record.Trial)) []*record.Run {
		return []*record.Run{recordtest.Write(t, recordtest.Manifest(5, names, recordtest.Model("m")), edit)}
	}
	c, err := Runs(side(nil), side(edit), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOneBadRowAmongManyIsCorrected(t *testing.T) {
	collapse := func(trial *record.Trial) {
		if trial.Scenario == "s0" {
			recordtest.Fail(trial, checks.Result{Name: "retries"})
		}
	}
	few, many := against(t, 6, collapse).Rows[0], against(t, 7, collapse).Rows[0]
	if few.Conclusion != stats.Regressed || many.Conclusion != stats.Suspect || many.Repeats != 6 {
		t.Errorf("got %+v and %+v", few.Result, many.Result)
	}
	if moved := few.Moved(); len(moved) != 1 || moved[0].Name != "retries" {
		t.Errorf("moved: %v", moved)
	}
}

func TestSmallDropsAddUp(t *testing.T) {
	c := against(t, 10, func(trial *record.Trial) {
		if trial.Repeat == 1 {
			recordtest.Fail(trial)
		}
	})
	if c.Rows[0].Conclusion != stats.Inconclusive || c.Pooled.Conclusion != stats.Regressed || c.Standing() != summary.FellShort {
		t.Errorf("got %+v, pooled %+v", c.Rows[0].Result, c.Pooled)
	}
}

func TestByDoesNotPoolTwoSetupsOfOneName(t *testing.T) {
	setUp := func(protocol, setup string) *record.Run {
		m := recordtest.Manifest(1, []string{"s"}, record.Target{Model: "fast", Protocol: protocol})
		return recordtest.Write(t, m, func(trial *record.Trial) { trial.Setup = setup })
	}
	runs := []*record.Run{setUp("chat", "high"), setUp("gemini", "none")}
	if c, err := Runs(runs, runs, Options{}); err != nil || len(c.Rows) != 2 {
		t.Errorf("apart, they are two rows: %v", err)
	}
	if _, err := Runs(runs, runs, Options{By: []string{"model"}}); !strings.Contains(fmt.Sprint(err), "the params or command of fast differ") {
		t.Errorf("got %v", err)
	}
}
