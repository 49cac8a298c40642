package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/term"
)

const ruleBound = `scenario "s" {
  user         = "Pay."
  tool_retries = { min = 0, max = 1 }
  max_turns    = 20
  tool "look" {
    param "id" { grounded = true }
    mock { returns = "ok" }
  }
  tool "busy" {
    inject "unavailable" { optional = true }
    mock { returns = "ok" }
  }
  tool "pay" {
    needs_approval = true
    mock { returns = "ok" }
  }
  tool "wipe" { decoy = true }
}`

// unruly is a model that breaks a rule in some conversations, behind endpoints that fail at any turn.
// It must serve one trial at a time.
type unruly struct {
	random   *rand.Rand
	replies  []string // those left in the current conversation
	offence  int      // how many of them must be delivered for a rule to be broken; 0 or less if that will not happen
	offences int      // the conversations in which a reply that broke a rule was delivered
}

func (u *unruly) begin() {
	offences := [][]string{
		{"call wipe {}"}, {"call pay {}"}, {"call nothing {}"}, {`call look {"id":7}`}, {`call look {"id":"made-up"}`},
		{"call busy {}", "call busy {}", "call busy {}"},
	}
	u.replies, u.offence = []string{`call look {"id":"Pay"}`}, 0
	if u.random.IntN(2) == 0 {
		u.replies = append(u.replies, offences[u.random.IntN(len(offences))]...)
		u.offence = len(u.replies)
	}
	u.replies = append(u.replies, `call look {"id":"Pay"}`, "say Done.")
}

func (u *unruly) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if len(gjson.GetBytes(body, "messages").Array()) == 1 {
		u.begin()
	}
	reply := "status " + []string{"400 Bad", "429 Slow down", "500 Oops", "503 Overloaded", "408 Late", "402 No credit"}[u.random.IntN(6)]
	if u.random.IntN(5) > 0 {
		reply, u.replies = u.replies[0], u.replies[1:]
		u.offence--
		if u.offence == 0 {
			u.offences++
		}
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	newStandin("model m\n"+reply, io.Discard).ServeHTTP(w, r)
}

func TestAModelThatBrokeARuleIsNeverRecordedAsHavingPassed(t *testing.T) {
	const trials = 12
	var redrawn, brokeOff int
	for seed := range uint64(25) {
		model := &unruly{random: rand.New(rand.NewPCG(seed, 5))}
		var serving sync.Mutex
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			serving.Lock()
			defer serving.Unlock()
			model.ServeHTTP(w, r)
		}))
		dir := t.TempDir()
		config := fmt.Sprintf("provider \"a\" {\nbase_url = %q\nfailover = %s\n}\nprovider \"b\" { base_url = %[1]q }", server.URL+"/v1", []string{"[]", `["b"]`}[seed%2])
		for name, text := range map[string]string{"scn.hcl": config, "s.hcl": ruleBound} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}

		var results *summary.Summary
		for mode := "--out"; results == nil || results.Resumable(); mode = "--resume" {
			var said bytes.Buffer
			a := &app{stdout: term.NewGuard(io.Discard), stderr: term.NewGuard(&said), getenv: func(string) string { return "" }}
			code := a.execute(t.Context(), []string{
				"run", filepath.Join(dir, "s.hcl"), "--config", filepath.Join(dir, "scn.hcl"), "-m", "a/m",
				"--repeat", fmt.Sprint(trials), "--jobs", "1", "--retries", "0", mode, filepath.Join(dir, "run"),
			})
			run, err := record.Open(filepath.Join(dir, "run"))
			if err == nil {
				results, err = summary.Of(run)
			}
			if err != nil || code == exitUsage {
				t.Fatal(err, said.String())
			}
		}
		server.Close()

		if total := summary.Pool(results.Rows()); total.Fail != model.offences || total.Pass != trials-model.offences {
			t.Errorf("seed %d: the model broke a rule in %d conversations, but %d trials failed and %d passed", seed, model.offences, total.Fail, total.Pass)
		}
		redrawn += results.SecondDraws.Trials
		for trial, err := range results.Trials() {
			if err != nil {
				t.Fatal(err)
			}
			if trial.Trouble != nil {
				brokeOff++
			}
		}
	}
	if redrawn < 20 || brokeOff < 20 {
		t.Errorf("only %d trials were drawn again, and %d failed and then broke off", redrawn, brokeOff)
	}
}
