package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scn/interp/results/compare"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/term"
)

// FuzzRecord takes a stranger's record through everything that reads one.
func FuzzRecord(f *testing.F) {
	names := []string{"run.json", "trials.jsonl", "wire.jsonl"}
	f.Add(
		`{"format":1,"targets":[{"model":"m"}],"plans":[{"scenario":"s","repeat":3,"min_pass_rate":1,"targets":[0]}]}`,
		`{"format":1,"scenario":"s","model":"m","slot":0,"outcome":"fail","checks":[{"name":"c","status":"fail"}],"cost":1,"wire":{"length":26}}
{"format":1,"scenario":"s","model":"m","provider":"p","slot":1,"outcome":"error","error":"e","turns":[{"text":"t","latency_ms":1,"calls":[{}]}]}
`, `{"slot":0,"request":"{}"}`+"\n")
	f.Add(`{"format":1,"targets":[{"model":"m"}],"plans":[{"scenario":"s","repeat":1,"targets":[0]}]}`,
		`{"format":1,"scenario":"s","model":"m","outcome":"fail","checks":[{"name":"c","status":"fail","criterion":"c","grades":[0,-1,7]}],"turns":[{"text":"a \\u00e9"}],`+
			`"grades":[{"criterion":"c","verdict":"fail","quotes":["é",""]}],"simulated_user":{"slips":[{"turn":-1}]},"other_roles":[{"role":"model"},{"role":"judge"}],"state_patch":[{"op":"x"}]}`+"\n", "")
	f.Add(`{"format":1}`, "", "")
	f.Fuzz(func(t *testing.T, manifest, trials, wire string) {
		dir := t.TempDir()
		for i, text := range []string{manifest, trials, wire} {
			if err := os.WriteFile(filepath.Join(dir, names[i]), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		runs, err := record.OpenAll(dir)
		if err != nil {
			return
		}
		s, err := summary.Load(runs...)
		if err != nil {
			return
		}
		var out strings.Builder
		for _, format := range Builtin(plain) {
			if err := format.Write(&out, s); err != nil {
				t.Errorf("%s: %v", format.Name, err)
			}
		}
		_ = showAll(false)(&out, s)
		_ = showAll(true)(&out, s) // the wire may be damaged
		if c, err := compare.Runs(runs, runs, compare.Options{}); err == nil {
			if Diff(&out, c, term.Style{}) != nil || DiffJSON(io.Discard, c) != nil || c.Standing() == summary.FellShort {
				t.Error("a run must compare with itself, and not regress")
			}
		}
		if strings.Contains(out.String(), "\x1b") {
			t.Errorf("an escape got through:\n%q", out.String())
		}
	})
}
