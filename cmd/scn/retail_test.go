package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// benchmarkDir has tau2-bench's retail files, and in expected.json what its own tools make of each task's actions.
const benchmarkDir = "../../../shared/data/tau2-retail"

func TestRetailAgreesWithTheBenchmark(t *testing.T) {
	if _, err := os.Stat(benchmarkDir); err != nil {
		t.Skip("tau2-bench's files are not beside the repository")
	}
	first, expected := benchmarkFile(t, "db.json"), benchmarkFile(t, "expected.json")
	trials := playBenchmark(t)
	if len(trials) != 114 || expected.Len() != 114 {
		t.Fatalf("%d trials for %d tasks, want 114", len(trials), expected.Len())
	}
	for _, trial := range trials {
		want := expected.Get(trial.Case)
		if err := trial.RestoreState(first); err != nil || trial.Outcome != verdict.Pass {
			t.Fatalf("task %s: the outcome is %s (%v)", trial.Case, trial.Outcome, err)
		}
		var failed []jsonv.Value
		for _, call := range trial.Calls() {
			failed = append(failed, jsonv.Bool(call.Failed))
		}
		last := first.Map(func(table string, records jsonv.Value) jsonv.Value {
			return jsonv.Merge(records, want.Get("changed", table))
		})
		differences := slices.Concat(checks.Differences("failed", jsonv.Array(failed...), want.Get("failed")), checks.Differences("state", trial.State, last))
		if len(differences) > 0 {
			t.Errorf("task %s: %s", trial.Case, checks.Describe(differences))
		}
	}
}

func benchmarkFile(t *testing.T, name string) jsonv.Value {
	t.Helper()
	text, readErr := os.ReadFile(filepath.Join(benchmarkDir, name))
	value, err := jsonv.Parse(string(text))
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	return value
}

// playBenchmark plays each task's reference actions, with the benchmark's files in the place of the example's.
func playBenchmark(t *testing.T) (trials []*record.Trial) {
	t.Helper()
	dir := t.TempDir()
	data := filepath.Join(dir, "data")
	if err := errors.Join(os.CopyFS(dir, os.DirFS("../../examples/retail")), os.RemoveAll(data), os.CopyFS(data, os.DirFS(benchmarkDir))); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("scn", "run", "retail.hcl", "--model", "script/reference", "--repeat", "1", "--out", "run")
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	run, err := record.Open(filepath.Join(dir, "run"))
	if err != nil {
		t.Fatal(err)
	}
	for trial, err := range run.Trials() {
		if err != nil {
			t.Fatal(err)
		}
		trials = append(trials, trial)
	}
	return trials
}
