package stress

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/running/runner"
	"scn/lang"
)

var chaosTrials = flag.Int("chaos-trials", 320, "how many trials go through the hostile server, in multiples of 16; each ordeal takes a tenth as many")

func TestVerdictsSurviveAHostileServerAndBeingKilled(t *testing.T) {
	scn, dir := build(t, "scn/cmd/scn"), filepath.Join(t.TempDir(), "run")
	args := []string{"run", scenario, "--base-url", (&hostile{answer: orderLookup}).start(t).URL + "/v1", "-m", "perfect", "-m", "faulty", "--json",
		"--protocol", strings.Join(protocols.Names(), ","), "--stream", "both", "--repeat", fmt.Sprint(*chaosTrials / 16), "--jobs", "200", "--timeout", "1s"}

	const kills, mostRuns = 5, 60
	var printed []string
	for run, code := 0, -1; code != 1 || len(scored(t, dir)) < *chaosTrials; run++ {
		mode, killAfter := "--resume", -1
		if run == 0 {
			mode = "--out"
		}
		if run < kills {
			killAfter = *chaosTrials / (kills + 2)
		}
		var lines []string
		if lines, code = runUntil(t, exec.Command(scn, append(args, mode, dir)...), killAfter); code == 0 || code == 2 || run == mostRuns {
			t.Fatalf("run %d exited with %d", run, code)
		}
		printed = append(printed, lines...)
	}

	lines := scored(t, dir)
	for _, line := range lines {
		if trial := gjson.Parse(line); (trial.Get("outcome").Str == "pass") != (trial.Get("model").Str == "perfect") {
			t.Errorf("a wrong verdict: %s", line)
		}
	}
	for _, line := range printed {
		if trial := gjson.Parse(line); trial.Get("outcome").Str != "error" && lines[trial.Get("slot").Int()] != line {
			t.Errorf("a finished trial was lost: %s", line)
		}
	}
	report, _ := exec.Command(scn, "report", dir, "--format", "json").Output()
	rows := gjson.GetBytes(report, "rows").Array()
	for _, row := range rows {
		if row.Get("pass").Int()+row.Get("fail").Int() != int64(*chaosTrials/16) || row.Get("error").Int() != 0 {
			t.Errorf("a row is miscounted: %s", row.Raw)
		}
	}
	if len(rows) != 16 {
		t.Errorf("the report has %d rows", len(rows))
	}
}

// runUntil kills the command once it has printed so many lines, and returns the whole ones.
func runUntil(t *testing.T, command *exec.Cmd, killAfter int) (lines []string, code int) {
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for reader := bufio.NewReader(stdout); ; {
		line, err := reader.ReadString('\n')
		if err != nil {
			break
		}
		if lines = append(lines, line); len(lines) == killAfter {
			_ = command.Process.Kill()
		}
	}
	_ = command.Wait()
	return lines, command.ProcessState.ExitCode()
}

// scored returns the record's passes and failures by slot, and demands that none has two.
func scored(t *testing.T, dir string) map[int64]string {
	text, err := os.ReadFile(filepath.Join(dir, "trials.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := map[int64]string{}
	for line := range strings.Lines(string(text)) {
		slot := gjson.Get(line, "slot").Int()
		if lines[slot] != "" {
			t.Fatalf("slot %d was run again after its verdict", slot)
		}
		if gjson.Get(line, "outcome").Str != "error" {
			lines[slot] = line
		}
	}
	return lines
}

func TestARunLeavesNothingBehind(t *testing.T) {
	server := &hostile{answer: orderLookup}
	url := server.start(t).URL + "/v1"
	before := goleak.IgnoreCurrent()
	program, err := lang.Load([]string{scenario}, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, interruptAfter := range []int64{-1, 20} {
		configured := config.Parse("scn.hcl", "", func(string) string { return "" })
		targets, err := configured.Resolve(config.Selection{
			Models: []string{"perfect"}, BaseURL: url, Protocols: protocols.Names(), Streams: []bool{true, false},
			Timeout: config.Setting[time.Duration]{Value: time.Second},
		})
		if err != nil {
			t.Fatal(err)
		}
		run, err := runner.New(runner.Options{Plans: program.Plans, Targets: targets, Repeat: *chaosTrials / 16, Jobs: 100, Scrubber: configured.Scrubber(targets), Notify: func(string) {}})
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		var ended atomic.Int64
		err = run.Run(ctx, runner.Progress{}, func(*record.Trial, []provider.Exchange) error {
			if ended.Add(1) == interruptAfter {
				interrupt()
			}
			return nil
		})
		if interrupt(); err != nil {
			t.Fatal(err)
		}
	}
	for deadline := time.Now().Add(30 * time.Second); server.connections.Load() > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d connections are still open", server.connections.Load())
		}
	}
	goleak.VerifyNone(t, before)
}
