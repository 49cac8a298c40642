//go:build unix

package stress

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const keyPrefix = "sk-chaos-"

// TestOrdeals puts judges, simulated users, agents and servers through a hostile endpoint
// with a backup, while scn is stopped and resumed. The run is then reused, and scored again.
func TestOrdeals(t *testing.T) {
	scn, counterpart := build(t, "scn/cmd/scn"), build(t, "scn/cmd/scn/stress/counterpart")
	for name, c := range map[string]cast{
		"judge":      {judged: true},
		"user":       {simulated: true},
		"sweep":      {simulated: true, judged: true, sweep: "all"},
		"command":    {agent: "command"},
		"service":    {agent: "service", simulated: true},
		"server":     {served: true},
		"everything": {agent: "command", simulated: true, judged: true, served: true, sweep: "lost_reply,forbidden"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOrdeal(t, c, scn, counterpart)
			first := o.newRun("first", max(*chaosTrials/10/o.rows, 1))
			o.recordNothing(first.dir, first.repeat) // so that there is a run to reuse, even if the server never starts in time
			for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL, noSignal} {
				o.play(first, signal)
			}
			reusable := first.history(t)
			second := o.newRun("second", first.repeat+first.repeat/4+1, "--reuse", first.dir)
			o.play(second, syscall.SIGINT)
			o.play(second, syscall.SIGKILL)

			o.endpoint.calm.Store(true)
			var recorded []gjson.Result
			for _, r := range []*run{second, first} { // the first must stay as it is until its trials have been taken
				o.finish(r)
				history := r.history(t)
				auditVerdicts(t, history)
				auditSuccession(t, history)
				auditPrinted(t, r.printed, history)
				o.auditReport(r, history)
				o.auditRescore(r, history)
				recorded = append(recorded, history...)
				t.Logf("%s: %s", filepath.Base(r.dir), tally(history))
			}
			auditReuse(t, reusable, second.history(t))
			auditMistakes(t, o.players.seenMistakes(), recorded)
			o.auditFiles()
		})
	}
}

// ordeal is a project in a folder, with its endpoint.
type ordeal struct {
	*testing.T
	cast
	scn, dir, temp string
	rows           int
	players        *players
	endpoint       *hostile
}

func newOrdeal(t *testing.T, c cast, scn, counterpart string) *ordeal {
	o := &ordeal{T: t, cast: c, scn: scn, dir: t.TempDir(), temp: t.TempDir(), players: newPlayers()}
	o.endpoint = &hostile{answer: o.players.answer}
	for name, text := range map[string]string{
		"scn.hcl": configuration(o.endpoint.start(t).URL, counterpart), "invoice.hcl": c.scenario(), "books/ledger": "opened",
	} {
		path := filepath.Join(o.dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	o.recordNothing("empty", 1)
	o.rows = len(o.report("empty").Get("rows").Array())
	return o
}

// recordNothing makes a run that lacks all its trials.
func (o *ordeal) recordNothing(dir string, repeat int) {
	args := []string{"run", "invoice.hcl", "--offline", "--repeat", fmt.Sprint(repeat), "--out", dir}
	if code, stderr := o.execute(append(args, o.flags()...), nil); code != 3 {
		o.Fatalf("an offline run exited with %d: %s", code, stderr)
	}
}

// run is one record, over all the commands that add to it.
type run struct {
	dir     string
	repeat  int
	flags   []string
	printed []string
}

func (o *ordeal) newRun(name string, repeat int, flags ...string) *run {
	return &run{dir: filepath.Join(o.dir, name), repeat: repeat, flags: flags}
}

// history returns every line of the record, in order. A line that a kill has torn is left out.
func (r *run) history(t *testing.T) (trials []gjson.Result) {
	text, err := os.ReadFile(filepath.Join(r.dir, "trials.jsonl"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if gjson.Valid(line) {
			trials = append(trials, gjson.Parse(strings.TrimSpace(line)))
		}
	}
	return trials
}

const noSignal syscall.Signal = 0

// play starts or resumes a run, and sends the signal once a share of its trials has ended.
func (o *ordeal) play(r *run, signal syscall.Signal) {
	mode, timeout := "--resume", "500ms"
	if _, err := os.Stat(filepath.Join(r.dir, "run.json")); err != nil {
		mode = "--out"
	}
	if o.endpoint.calm.Load() {
		timeout = "2m"
	}
	o.players.setDoomed(signal == syscall.SIGKILL)
	left := max(o.rows*r.repeat/10, 1)
	args := []string{"run", "invoice.hcl", "--json", "--jobs", "8", "--retries", "0", "--timeout", timeout, "--repeat", fmt.Sprint(r.repeat), mode, r.dir}
	code, stderr := o.execute(slices.Concat(args, o.flags(), r.flags), func(line string, scn *os.Process) {
		r.printed = append(r.printed, line)
		if gjson.Get(line, "reused_from").Exists() {
			return
		}
		if left--; left == 0 {
			_ = scn.Signal(signal)
		}
	})
	tooSlowToStart := strings.Contains(stderr, "the server books") // as it may be on a loaded machine
	if code == 0 || code == 2 && (!tooSlowToStart || o.endpoint.calm.Load()) {
		o.Fatalf("the run exited with %d: %s", code, stderr)
	}
}

// finish resumes a run until every slot has a trial that is not to be played or graded again.
func (o *ordeal) finish(r *run) {
	const mostTries = 20 // the judge and the user go on slipping
	var example gjson.Result
	for range mostTries {
		o.play(r, noSignal)
		last := lastOfEachSlot(r.history(o.T))
		unfinished := o.rows*r.repeat - len(last)
		for _, trial := range last {
			if !stands(trial) || awaitsGrade(trial) {
				unfinished, example = unfinished+1, trial
			}
		}
		if unfinished == 0 {
			return
		}
	}
	o.Fatalf("%s cannot be finished: %s; as in %s", r.dir, tally(r.history(o.T)), example.Get("error"))
}

// execute runs scn, and demands that it shows no key and leaves no process or temporary file. each may be nil.
func (o *ordeal) execute(args []string, each func(line string, scn *os.Process)) (code int, stderr string) {
	// Every descendant inherits this pipe, which therefore ends when the last of them does.
	descendants, held, err := os.Pipe()
	if err != nil {
		o.Fatal(err)
	}
	defer descendants.Close()
	var diagnostics strings.Builder
	command := exec.Command(o.scn, args...)
	command.Dir, command.Stderr, command.ExtraFiles, command.Env = o.dir, &diagnostics, []*os.File{held}, o.environment()
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if held.Close(); err != nil {
		o.Fatal(err)
	}
	for reader := bufio.NewReader(stdout); err == nil; {
		var line string
		line, err = reader.ReadString('\n')
		if auditForKeys(o.T, "the output", line); err == nil && each != nil {
			each(strings.TrimSpace(line), command.Process)
		}
	}
	_ = command.Wait()
	auditForKeys(o.T, "the standard error", diagnostics.String())

	_ = descendants.SetReadDeadline(time.Now().Add(2 * time.Minute))
	if _, err := io.ReadAll(descendants); err != nil {
		o.Fatalf("scn ended with %v, and left a process: %v", command.ProcessState, err)
	}
	if left, err := os.ReadDir(o.temp); err != nil || len(left) > 0 {
		o.Fatalf("scn ended with %v, and left temporary files: %v, %v", command.ProcessState, left, err)
	}
	return command.ProcessState.ExitCode(), diagnostics.String()
}

func (o *ordeal) environment() []string {
	variables := []string{"PATH=" + os.Getenv("PATH"), "GOMEMLIMIT=" + os.Getenv("GOMEMLIMIT"), "TMPDIR=" + o.temp}
	for _, name := range []string{"PRIMARY", "SUPPORTING", "BACKUP"} {
		variables = append(variables, name+"="+keyPrefix+"0123456789-"+name)
	}
	if o.endpoint.calm.Load() {
		variables = append(variables, "CALM=1")
	}
	return variables
}

func (o *ordeal) report(dir string) gjson.Result {
	var text strings.Builder
	if code, stderr := o.execute([]string{"report", dir, "--format", "json"}, func(line string, _ *os.Process) { text.WriteString(line) }); code == 2 {
		o.Fatalf("no report: %s", stderr)
	}
	return gjson.Parse(text.String())
}
