package record_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/stdlib/jsonv"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func manifest(repeat int) *record.Manifest {
	return recordtest.Manifest(repeat, []string{"refund"}, recordtest.Model("m"))
}

func trialIn(m *record.Manifest, slot int) *record.Trial {
	return recordtest.Trial(m, record.Slot{Index: slot, Repeat: slot + 1})
}

// outcomes lists the run's trials, or the error that ends them.
func outcomes(dir string) string {
	run, err := record.Open(dir)
	if err != nil {
		return err.Error()
	}
	var found []string
	for t, err := range run.Trials() {
		if err != nil {
			return err.Error()
		}
		found = append(found, fmt.Sprint(t.Slot, ":", t.Outcome))
	}
	return strings.Join(found, " ")
}

func rewrite(t *testing.T, dir, name string, edit func(string) string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(edit(string(must(os.ReadFile(path))))), 0o666); err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBodiesComeBackByteForByte(t *testing.T) {
	m, dir := manifest(1), t.TempDir()
	w := must(record.Create(dir, m))
	defer w.Close()
	run := must(record.Open(dir))
	roundTrip := func(t rapid.TB, body []byte) {
		trial := trialIn(m, 0)
		trial.Turns[1].Text = string(body)
		trial.State = jsonv.Object(jsonv.Pair("\xff", jsonv.String(string(body))), jsonv.Pair("\xfe", jsonv.Value{}))
		must(w.Append(trial, []provider.Exchange{{Request: body, Response: body, Error: string(body)}}))
		if got := must(run.Wire(trial))[0]; !bytes.Equal(got.Request, body) || !bytes.Equal(got.Response, body) {
			t.Fatalf("%q came back as %q", body, got.Request)
		}
	}
	for _, body := range []string{
		"", `{ "a" : 1.50, "a":"\u00e9" }`, "{}\n", " {}", `"text"`, `{"a":"\ud800"}`, "{\"a\":\"\xff\"}", "data: {}\r\n\r\n", `{},"status":7,"x":{}`,
		`{"a":` + strings.Repeat("[", 9999) + strings.Repeat("]", 9999) + "}",
	} {
		roundTrip(t, []byte(body))
	}
	rapid.Check(t, func(t *rapid.T) { roundTrip(t, rapid.SliceOf(rapid.Byte()).Draw(t, "body")) })

	wire := must(os.ReadFile(filepath.Join(dir, "wire.jsonl")))
	for line := range bytes.Lines(wire) {
		if !jsontext.Value(line).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Errorf("not JSON: %q", line)
		}
	}
	if !bytes.Contains(wire, []byte(`"request":{ "a" : 1.50`)) || outcomes(dir) != "0:pass" {
		t.Errorf("the record is not plain, or reads as %s", outcomes(dir))
	}
}

func TestAppendFromManyGoroutines(t *testing.T) {
	m, dir := manifest(200), t.TempDir()
	w := must(record.Create(dir, m))
	defer w.Close()
	var group sync.WaitGroup
	for slot := range m.Slots() {
		group.Go(func() {
			exchange := provider.Exchange{Request: fmt.Append(nil, slot.Index)}
			must(w.Append(recordtest.Trial(m, slot), []provider.Exchange{exchange, exchange}))
		})
	}
	group.Wait()
	run, next := must(record.Open(dir)), 0 // before Close: nothing may wait in a buffer
	for trial, err := range run.Trials() {
		wire := must(run.Wire(must(trial, err)))
		if trial.Slot != next || len(wire) != 2 || string(wire[1].Request) != fmt.Sprint(next) {
			t.Fatalf("slot %d holds slot %d, with %v", next, trial.Slot, wire)
		}
		next++
	}
	if next != 200 {
		t.Errorf("read %d trials", next)
	}
}

func TestOneRunOneWriter(t *testing.T) {
	dir := t.TempDir()
	w := must(record.Create(dir, manifest(1)))
	_, _, err := record.Resume(dir, manifest(1))
	refused(t, err, "another scn is writing")
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	_, err = record.Create(dir, manifest(1))
	refused(t, err, "already holds a run")
	_, err = record.Create(filepath.Dir(dir), manifest(1))
	refused(t, err, "is not empty")
	_, err = record.Create(t.TempDir(), manifest(record.MaxTrials+1))
	refused(t, err, "at most 10000000 trials")
}

func TestNewDirAndLatest(t *testing.T) {
	project := t.TempDir()
	_, err := record.Latest(project)
	refused(t, err, "there is no run")
	for range 3 {
		dir := must(record.NewDir(project, manifest(1)))
		defer must(record.Create(dir, manifest(1))).Close()
		if latest := must(record.Latest(project)); latest != dir {
			t.Errorf("the latest run is %s, not %s", dir, latest)
		}
	}
	runs := filepath.Join(project, ".scn", "runs")
	if len(must(record.OpenAll(runs))) != 3 || string(must(os.ReadFile(filepath.Join(runs, ".gitignore")))) != "*\n" {
		t.Error("want three runs that git ignores")
	}
}

func TestNoRunInAFolderIsPassedOver(t *testing.T) {
	project, elsewhere := t.TempDir(), recordtest.Write(t, manifest(1), nil).Dir
	var dir string
	for range 2 {
		dir = must(record.NewDir(project, manifest(1)))
		defer must(record.Create(dir, manifest(1))).Close()
	}
	runs := filepath.Dir(dir)
	if os.Symlink(dir, filepath.Join(runs, "latest")) == nil && os.Symlink(elsewhere, filepath.Join(runs, "other")) == nil {
		_, err := record.OpenAll(runs)
		refused(t, err, "other is a link to a run")
		if opened := must(record.OpenAll(runs, elsewhere)); len(opened) != 3 {
			t.Errorf("opened %d runs", len(opened))
		}
	}

	if err := os.Remove(filepath.Join(dir, "run.json")); err != nil {
		t.Fatal(err)
	}
	_, err := record.OpenAll(runs, elsewhere)
	refused(t, err, dir+": it has no run.json")
	if latest := must(record.Latest(project)); latest != dir {
		t.Errorf("the latest run is %s, not %s", dir, latest)
	}
}

func TestResumeMendsAndReplaces(t *testing.T) {
	m := manifest(3)
	dir := recordtest.Write(t, m, func(trial *record.Trial) {
		if trial.Slot == 0 {
			recordtest.Break(trial, "boom")
		}
	}).Dir
	rewrite(t, dir, "trials.jsonl", func(text string) string { return text[:len(text)-40] + strings.Repeat("x", 200_000) })
	rewrite(t, dir, "wire.jsonl", func(string) string { return `{"slot":2,"req` })
	if got := outcomes(dir); got != "0:error 1:pass" {
		t.Errorf("torn: %s", got)
	}
	w, run, err := record.Resume(dir, manifest(3))
	defer must(w, err).Close()
	for _, slot := range []int{2, 0} {
		trial := trialIn(m, slot)
		must(w.Append(trial, []provider.Exchange{{Status: 200}}))
		if must(run.Wire(trial))[0].Status != 200 {
			t.Error("the wire was not mended")
		}
	}
	if got := outcomes(dir); got != "0:pass 1:pass 2:pass" {
		t.Errorf("resumed: %s", got)
	}
}

func TestALastLineNeedsNoNewline(t *testing.T) {
	m := manifest(2)
	dir := recordtest.Write(t, m, nil).Dir
	rewrite(t, dir, "trials.jsonl", func(text string) string { return strings.Split(text, "\n")[0] })
	before := outcomes(dir)
	w, _, err := record.Resume(dir, m)
	defer must(w, err).Close()
	must(w.Append(trialIn(m, 1), nil))
	if after := outcomes(dir); before != "0:pass" || after != "0:pass 1:pass" {
		t.Errorf("got %q, and then %q", before, after)
	}
}

func TestOtherLineEndsAreNoTornLine(t *testing.T) {
	dir := recordtest.Write(t, manifest(2), nil).Dir
	rewrite(t, dir, "trials.jsonl", func(text string) string { return strings.ReplaceAll(text, "\n", "\r") })
	if got := outcomes(dir); !strings.Contains(got, "trials.jsonl:1: the record is damaged") {
		t.Errorf("got %q", got)
	}
}

func TestResumeSaysWhatChanged(t *testing.T) {
	dir := recordtest.Write(t, manifest(2), nil).Dir
	for want, edit := range map[string]func(*record.Manifest){
		"the prompts and checks of refund changed": func(m *record.Manifest) { m.Plans[0].Hashes = record.Hashes{Prompts: "x", Checks: "y"} },
		"repeat of refund was 2 and is now 3":      func(m *record.Manifest) { m.Plans[0].Repeat = 3 },
		"min_pass_rate of refund was 1":            func(m *record.Manifest) { m.Plans[0].MinPassRate = 0.5 },
		`was "refund" and is now "refund[small]"`:  func(m *record.Manifest) { m.Plans[0].Case = "small" },
		"are now m (other on gateway":              func(m *record.Manifest) { m.Targets[0].ID = "other" },
		"it is shard 1/1, not 2/3":                 func(m *record.Manifest) { m.Shard = record.Shard{Index: 2, Count: 3} },
		`lang was not set and is now "ja"`:         func(m *record.Manifest) { m.Vars = map[string]string{"lang": "ja"} },
	} {
		m := manifest(2)
		edit(m)
		_, _, err := record.Resume(dir, m)
		refused(t, err, want)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{"run.json", `"format": 1,`, `"format": 2, "plans": 7,`, "record format 2, and this scn reads only up to format 1"},
		{"run.json", `"format": 1,`, "", "not a record of scn"},
		{"run.json", `"repeat": 2`, `"repeat": 9223372036854775807`, "at most 10000000 trials"},
		{"run.json", "        0\n", "-1", "names a model that the run does not list"},
		{"run.json", `"scn"`, `"shard": {"index": 4, "count": 3}, "scn"`, "no shard 4/3"},
		{"run.json", "{", "\ufeff{", "0:pass 1:pass"},
		{"trials.jsonl", "\n", "\r\n\r\n", "0:pass 1:pass"},
		{"trials.jsonl", "{", "\ufeff{", "0:pass 1:pass"},
		{"trials.jsonl", "\n", "\njunk\n", "trials.jsonl:2: the record is damaged"},
		{"trials.jsonl", `"slot":1`, `"slot":2`, "trials.jsonl:2: the record is damaged: the run has no slot 2"},
		{"trials.jsonl", `"status":"pass"`, `"status":"PASS"`, `"PASS" is not the status of a check`},
		{"trials.jsonl", `"slot":1,`, "", "trials.jsonl:2: the record is damaged"},
		{"trials.jsonl", `"outcome":"pass"`, `"outcome":"error"`, "trials.jsonl:1: the record is damaged: the outcome and the error disagree"},
	} {
		dir := recordtest.Write(t, manifest(2), nil).Dir
		rewrite(t, dir, c.file, func(text string) string { return strings.Replace(text, c.from, c.to, 1) })
		if got := outcomes(dir); !strings.Contains(got, c.want) {
			t.Errorf("%q in %s: got %q, want %q", c.to, c.file, got, c.want)
		}
	}
}

func TestARecordStaysInItsFolder(t *testing.T) {
	run := recordtest.Write(t, manifest(1), nil)
	for _, span := range []record.Span{{Offset: -1, Length: 1}, {Length: 1 << 62}, {Offset: 1 << 62, Length: 1 << 62}, {Length: -1}} {
		_, err := run.Wire(&record.Trial{Wire: span})
		refused(t, err, "outside the file")
	}
	inside, outside := filepath.Join(run.Dir, "trials.jsonl"), filepath.Join(t.TempDir(), "other")
	if os.Rename(inside, outside) != nil || os.Symlink(outside, inside) != nil {
		t.Skip("cannot make a symbolic link")
	}
	_, _, err := record.Resume(run.Dir, manifest(1))
	refused(t, err, "is not a regular file")
	if got := outcomes(run.Dir); !strings.Contains(got, "is not a regular file") {
		t.Errorf("got %s", got)
	}
}

func TestShardsSplitTheSlots(t *testing.T) {
	m := recordtest.Manifest(3, []string{"a", "b"}, recordtest.Model("x"), recordtest.Model("y"))
	m.Plans[0].Repeat = 1
	whole := slices.Collect(m.Slots())
	var joined []record.Slot
	for index := 1; index <= 3; index++ {
		m.Shard = record.Shard{Index: index, Count: 3}
		joined = slices.AppendSeq(joined, m.Slots())
	}
	slices.SortFunc(joined, func(a, b record.Slot) int { return a.Index - b.Index })
	if len(whole) != 8 || whole[4] != (record.Slot{Index: 4, Plan: 1, Repeat: 2}) || !slices.Equal(joined, whole) {
		t.Errorf("got %v of %v", joined, whole)
	}
}

func BenchmarkAppend(b *testing.B) {
	m := manifest(1)
	w := must(record.Create(b.TempDir(), m))
	defer w.Close()
	body := func(messages int) []byte {
		return []byte(`{"messages":[` + strings.Repeat(`{"role":"user","content":"Where is order ORD-10086 now?"},`, messages) + `{}]}`)
	}
	trial, wire := trialIn(m, 0), slices.Repeat([]provider.Exchange{{Request: body(30), Response: body(8)}}, 4)
	trial.Turns = slices.Repeat(trial.Turns, 2)
	b.ReportAllocs()
	for b.Loop() {
		must(w.Append(trial, wire))
	}
}
