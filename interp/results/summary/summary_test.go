package summary

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

func manifest(repeat int) *record.Manifest {
	return recordtest.Manifest(repeat, []string{"refund"}, recordtest.Model("m"))
}

func counts(s *Summary) string {
	t := Pool(s.Rows())
	return fmt.Sprintf("%d pass, %d fail, %d error, %d not run: %s", t.Pass, t.Fail, t.Error, t.NotRun, s.Standing())
}

func load(t *testing.T, runs ...*record.Run) *Summary {
	t.Helper()
	s, err := Load(runs...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// play adds a trial for each letter: p passes, f fails, e ends in an error and - never runs.
func play(s *Summary, m *record.Manifest, outcomes string) {
	for slot := range m.Slots() {
		trial := recordtest.Trial(m, slot)
		switch outcomes[slot.Index] {
		case 'f':
			recordtest.Fail(trial, checks.Result{Name: "retries", Detail: fmt.Sprint("way ", slot.Index)})
		case 'e':
			recordtest.Break(trial, fmt.Sprint("request ", slot.Index))
		case '-':
			continue
		}
		s.Add(trial)
	}
}

func TestStanding(t *testing.T) {
	for outcomes, want := range map[string]int{"ppppp": 0, "ppppf": 0, "pppff": 1, "pppfe": 1, "ppppe": 3, "eeeee": 3, "pppp-": 3, "-----": 3, "f----": 1} {
		m := manifest(5)
		m.Plans[0].MinPassRate = 0.8
		s := New(m)
		play(s, m, outcomes)
		if s.Standing().ExitCode() != want {
			t.Errorf("%s: %s", outcomes, counts(s))
		}
	}
}

func TestAJudgesOutageFailsNoRow(t *testing.T) {
	for failures, want := range map[int]Standing{2: Incomplete, 3: FellShort} {
		m := manifest(10)
		m.Plans[0].MinPassRate = 0.8
		s := load(t, recordtest.Write(t, m, func(trial *record.Trial) {
			v := verdict.Verdict{{Name: "judged", Status: checks.Blocked, Ungraded: true}}
			if trial.Slot < failures {
				v = append(v, checks.Result{Name: "asserted", Status: checks.Fail})
			}
			trial.Score(v)
		}))
		if s.Standing() != want || s.Rows()[0].BelowByOutage() != (want == Incomplete) {
			t.Errorf("%d failures: %s", failures, counts(s))
		}
	}
}

func TestAFailedCheckWithAMissingGradeIsAmidTrouble(t *testing.T) {
	s := load(t, recordtest.Write(t, manifest(1), func(trial *record.Trial) {
		trial.Grades = []trace.Grade{{Criterion: "a", Ruling: trace.NotMet}, {Criterion: "b", Trouble: "HTTP 500"}}
		trial.Score(verdict.Verdict{{Name: "judged", Status: checks.Fail, Grades: []int{0, 1}}})
	}))
	if row := s.Rows()[0]; row.AmidTrouble != 1 || row.CutShort != 0 {
		t.Errorf("got %+v", row.Totals)
	}
}

func TestOnlyAnErrorIsReplacedAndItsCostStays(t *testing.T) {
	m := manifest(32)
	s := New(m)
	play(s, m, "pf"+strings.Repeat("e", 30))
	if row := s.Rows()[0]; len(row.Errors.List()) != maxPerRow || row.Errors.Others != 30-maxPerRow || !s.Done(1) || s.Done(2) {
		t.Errorf("got %+v", row.Errors)
	}
	play(s, m, strings.Repeat("p", 32))
	if row := s.Rows()[0]; counts(s) != "31 pass, 1 fail, 0 error, 0 not run: fell_short" || len(row.Errors.List())+row.Errors.Others != 0 {
		t.Errorf("got %s, with %+v", counts(s), row.Errors)
	}
	if math.Abs(s.Spent.Total-62*0.00025) > 1e-12 {
		t.Errorf("62 trials were paid for, but the total is %v", s.Spent.Total)
	}
}

func TestUnknownIsNotZero(t *testing.T) {
	s := load(t, recordtest.Write(t, manifest(2), func(trial *record.Trial) {
		trial.TurnsUnknown, trial.TotalUsage = true, nil
		if trial.Slot == 0 {
			trial.Cost = nil
		}
	}))
	if row := s.Rows()[0]; !math.IsNaN(row.Turns.Value()) || !math.IsNaN(row.Tokens()) || row.Cost.Value() != 0.00025 || s.Spent.Unpriced != 1 {
		t.Errorf("got %+v and %+v", row.Totals, s.Spent)
	}
}

func TestABackupIsNotCreditedToThePrimary(t *testing.T) {
	s := load(t, recordtest.Write(t, manifest(2), func(trial *record.Trial) { trial.Provider, trial.Protocol = "backup", "anthropic" }))
	if rows := s.Rows(); len(rows) != 1 || rows[0].Provider != "backup" || s.Standing() != Passed || s.Failovers.List()[0].Count != 2 {
		t.Errorf("got %s", counts(s))
	}
}

func TestATrialThatWasReplacedDidNotFailOver(t *testing.T) {
	m := manifest(1)
	s := New(m)
	for _, outage := range []string{"down", "still down", ""} {
		trial := recordtest.Trial(m, record.Slot{Repeat: 1})
		trial.Provider = "backup"
		if outage != "" {
			recordtest.Break(trial, outage)
		}
		s.Add(trial)
	}
	if count := s.Failovers.List()[0].Count; count != 1 {
		t.Errorf("%d trials of 1 failed over", count)
	}
}

func TestCopiesThatWentDifferentWaysAreNotMerged(t *testing.T) {
	m := manifest(2)
	passed := recordtest.Write(t, m, nil)
	failed := recordtest.Write(t, m, func(trial *record.Trial) {
		if trial.Slot == 1 {
			recordtest.Fail(trial, checks.Result{Name: "no_decoys"})
		}
	})
	for _, runs := range [][]*record.Run{{passed, failed}, {failed, passed}} {
		if _, err := Load(runs...); err == nil || !strings.Contains(err.Error(), "copies of one run") {
			t.Errorf("got %v", err)
		}
	}
}

func TestMerging(t *testing.T) {
	shard := func(index int, model string) *record.Run {
		m := recordtest.Manifest(10, []string{"refund"}, recordtest.Model(model))
		m.Shard = record.Shard{Index: index, Count: 4}
		return recordtest.Write(t, m, nil)
	}
	one, two, three, four := shard(1, "m"), shard(2, "m"), shard(3, "m"), shard(4, "m")
	early := *one
	early.Dir = t.TempDir()
	if err := os.CopyFS(early.Dir, os.DirFS(one.Dir)); err != nil || os.Truncate(early.Dir+"/trials.jsonl", 0) != nil {
		t.Fatal(err)
	}
	for want, runs := range map[string][]*record.Run{
		"10 pass, 0 fail, 0 error, 0 not run: passed []":                   {four, &early, two, one, three, two},
		"5 pass, 0 fail, 0 error, 0 not run: incomplete [2/4 to 3/4]":      {one, four},
		"10 pass, 0 fail, 0 error, 0 not run: incomplete [4/4 1/4 to 3/4]": {one, two, three, shard(4, "other")},
		"3 pass, 0 fail, 0 error, 0 not run: passed []":                    {recordtest.Write(t, manifest(1), nil), recordtest.Write(t, manifest(2), nil)},
	} {
		s, listed := load(t, runs...), 0
		for _, err := range s.Trials() {
			if err == nil {
				listed++
			}
		}
		if got := fmt.Sprint(counts(s), " ", s.MissingShards); got != want || listed != Pool(s.Rows()).Pass {
			t.Errorf("got %s with %d trials listed, want %s", got, listed, want)
		}
	}
	if s, err := Of(two); err != nil || s.Standing() != Passed {
		t.Errorf("a shard by itself must pass: %v", err)
	}

	edited := manifest(1)
	edited.Plans[0].Hashes.Prompts = "edited"
	if _, err := Load(one, recordtest.Write(t, edited, nil)); err == nil || !strings.Contains(err.Error(), "the prompts of refund differ") {
		t.Errorf("got %v", err)
	}
}

func TestTheStricterThresholdOfMergedRunsHolds(t *testing.T) {
	lax := manifest(1)
	lax.Plans[0].MinPassRate = 0.5
	runs := []*record.Run{recordtest.Write(t, lax, nil), recordtest.Write(t, manifest(1), func(trial *record.Trial) { recordtest.Fail(trial) })}
	for range 2 {
		slices.Reverse(runs)
		if load(t, runs...).Standing() != FellShort {
			t.Error("the order of the runs decides the standing")
		}
	}
}

func TestDistinctFailuresAreCapped(t *testing.T) {
	m := manifest(100)
	s := New(m)
	play(s, m, strings.Repeat("f", 100))
	if f := Failures(s.Rows()); len(f) != 1 || f[0].Count != 100 || len(f[0].Ways.List()) != maxPerRow || f[0].Ways.Others != 100-maxPerRow {
		t.Errorf("got %+v", f[0])
	}
}

func TestALongChecklist(t *testing.T) {
	m := manifest(2)
	for i := range 100 {
		m.Plans[0].Checks = append(m.Plans[0].Checks, fmt.Sprint("own_", i))
	}
	s := New(m)
	play(s, m, "pf")
	if all := Pool(s.Rows()); len(all.Checks) != 111 || all.Check("retries").Fail != 1 || all.Check("own_99").Pass != 2 {
		t.Errorf("got %+v", all.Checks)
	}
}

func TestSecondDraws(t *testing.T) {
	m := manifest(5)
	s := New(m)
	for slot := range m.Slots() {
		trial := recordtest.Trial(m, slot)
		switch slot.Index {
		case 0: // failed over
			trial.Provider, trial.Abandoned = "backup", []record.Attempt{{Provider: "gateway"}}
		case 1: // never tried on the gateway, so drawn only once
			trial.Provider = "backup"
		case 2: // failed over, and is then resumed twice
			trial.Provider, trial.Abandoned, trial.Resent = "backup", []record.Attempt{{Provider: "gateway"}}, 3
			recordtest.Break(trial, "boom")
		case 3:
			recordtest.Break(trial, "boom")
		case 4:
			trial.Resent = 1
		}
		s.Add(trial)
	}
	play(s, m, "--ef-")
	play(s, m, "ppppp")
	if want := (SecondDraws{Trials: 3, Requests: 4}); s.SecondDraws != want {
		t.Errorf("got %+v, want %+v", s.SecondDraws, want)
	}
}

func TestUnlikeSubjectsAreNotMerged(t *testing.T) {
	// run has a trial for each setup. One that starts with ! ends in an error, and - never runs.
	run := func(id, provider string, setups ...string) *record.Run {
		m := manifest(len(setups))
		m.Targets[0].ID, m.Targets[0].Provider = id, provider
		return recordtest.Write(t, m, func(trial *record.Trial) {
			var broke bool
			trial.Setup, broke = strings.CutPrefix(setups[trial.Slot], "!")
			if broke {
				recordtest.Break(trial, "boom")
			} else if trial.Setup == "-" {
				trial.Outcome = ""
			}
		})
	}
	high := run("m", "p", "high")
	failedOver := recordtest.Write(t, manifest(1), func(trial *record.Trial) { trial.Provider = "p" })
	const setups = "the params or command of m differ"
	for name, c := range map[string]struct {
		runs []*record.Run
		want string
	}{
		"the same":               {[]*record.Run{high, run("m", "p", "high")}, "<nil>"},
		"other params":           {[]*record.Run{high, run("m", "p", "none")}, setups},
		"no params":              {[]*record.Run{high, run("m", "p", "")}, setups},
		"only errors":            {[]*record.Run{high, run("m", "p", "!none")}, setups},
		"mended":                 {[]*record.Run{high, run("m", "p", "!none", "high")}, "<nil>"},
		"never tried":            {[]*record.Run{run("m", "p", "-"), high}, "<nil>"},
		"after one never tried":  {[]*record.Run{run("m", "p", "-"), high, run("m", "p", "none")}, setups},
		"another id":             {[]*record.Run{high, run("n", "p", "high")}, `m is the model "m" in one and "n" in the other`},
		"in rows of their own":   {[]*record.Run{high, run("n", "q", "none")}, "<nil>"},
		"in one row by failover": {[]*record.Run{high, failedOver}, setups},
	} {
		if _, err := Load(c.runs...); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestATrialThatBrokeOffKeepsTheOrderOfChecks(t *testing.T) {
	s := load(t, recordtest.Write(t, manifest(2), func(trial *record.Trial) {
		if trial.Slot == 0 {
			recordtest.Fail(trial, checks.Result{Name: "no_decoys"})
			trial.Checks, trial.Stop = trial.Checks[4:5], ""
		}
	}))
	if row := s.Rows()[0]; row.Checks[0].Name != "finished" || row.Checks[0].Scored() != 1 || row.Check("no_decoys").Scored() != 2 {
		t.Errorf("got %+v", row.Checks)
	}
}
