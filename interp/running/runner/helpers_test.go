package runner

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/lang"
)

const (
	primaryKey = "sk-primary-0123456789"
	otherKey   = "sk-other-0123456789"

	// A trial of this scenario takes two requests.
	lookup = `scenario "lookup" {
  user = "Look it up."
  tool "look" {
    mock { returns = "42" }
  }
  check "says_it" { assert = "text == '42'" }
}`
)

// request is what a test's server needs to know of a Chat Completions request.
type request struct {
	context.Context
	model string
	turn  int
	probe bool
}

// behaviour gives a status and, with 200, the model's message or else an error's text.
type behaviour func(request) (int, string)

func says(text string) behaviour {
	return func(r request) (int, string) {
		if r.turn == 0 && !r.probe {
			return http.StatusOK, `{"tool_calls":[{"id":"c1","type":"function","function":{"name":"look","arguments":"{}"}}]}`
		}
		return http.StatusOK, fmt.Sprintf(`{"content":%q}`, text)
	}
}

func good(r request) (int, string) { return says("42")(r) }
func down(request) (int, string)   { return http.StatusServiceUnavailable, "Overloaded" }

// server counts the trials that it is asked to start, and the probes.
type server struct {
	*httptest.Server
	mu             sync.Mutex
	behave         behaviour
	trials, probes int
}

func serve(t *testing.T, behave behaviour) *server {
	s := &server{behave: behave}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)
	body := gjson.ParseBytes(data)
	asked := request{r.Context(), body.Get("model").Str, len(body.Get(`messages.#(role=="tool")#`).Array()), !body.Get("tools").Exists()}
	s.mu.Lock()
	if asked.probe {
		s.probes++
	} else if asked.turn == 0 {
		s.trials++
	}
	behave := s.behave
	s.mu.Unlock()
	status, text := behave(asked)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	usage := `,"usage":{"prompt_tokens":100,"completion_tokens":20}`
	if asked.model == "unmetered" {
		usage = ""
	}
	if status == http.StatusOK {
		fmt.Fprintf(w, `{"choices":[{"message":%s,"finish_reason":"stop"}]%s}`, text, usage)
	} else {
		fmt.Fprintf(w, `{"error":{"message":%q}}`, text)
	}
}

func (s *server) become(behave behaviour) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behave = behave
}

func (s *server) counts() (trials, probes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.trials, s.probes
}

// bench is a run against a primary and, if there is one, its backup. A reply costs 1.
type bench struct {
	Options
	t *testing.T

	mu      sync.Mutex
	notices []string
	trials  []*record.Trial
	wire    []provider.Exchange
}

func newBench(t *testing.T, scenario string, primary, backup *server, models ...string) *bench {
	t.Helper()
	text := fmt.Sprintf("provider \"primary\" {\nbase_url = \"%s/v1\"\napi_key_env = \"PRIMARY_KEY\"\n", primary.URL)
	if backup != nil {
		text += fmt.Sprintf("failover = [\"backup\"]\n}\nprovider \"backup\" {\nbase_url = \"%s/v1\"\n", backup.URL)
	}
	text += "}\n"
	for _, id := range models {
		text += fmt.Sprintf("model %q {\nprovider = \"primary\"\nid = %[1]q\nprice = { input = 10000, output = 0 }\n}\n", id)
	}
	configured := config.Parse("scn.hcl", text, func(name string) string {
		return map[string]string{"PRIMARY_KEY": primaryKey, "OPENAI_API_KEY": otherKey}[name]
	})
	targets, err := configured.Resolve(config.Selection{Models: models, Streams: []bool{false}})
	if err != nil || len(configured.Diagnostics) > 0 {
		t.Fatal(err, configured.Diagnostics)
	}
	path := filepath.Join(t.TempDir(), "s.hcl")
	if err := os.WriteFile(path, []byte(scenario), 0o600); err != nil {
		t.Fatal(err)
	}
	program, err := lang.Load([]string{path}, lang.Options{})
	if err != nil || program.Err() != nil {
		t.Fatal(err, program.Err())
	}
	b := &bench{t: t}
	b.Options = Options{
		Plans: program.Plans, Sources: program.Sources, Targets: targets, Jobs: 1, ProbeEvery: time.Hour,
		Scrubber: configured.Scrubber(targets),
		Notify: func(notice string) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.notices = append(b.notices, notice)
		},
	}
	return b
}

// run plays the trials, and calls each, if it is not nil, after every one. The run ends when that returns false.
func (b *bench) run(before Progress, each func(*record.Trial) bool) *Runner {
	b.t.Helper()
	r, err := New(b.Options)
	if err != nil {
		b.t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
	defer cancel()
	err = r.Run(ctx, before, func(trial *record.Trial, wire []provider.Exchange) error {
		b.mu.Lock()
		b.trials, b.wire = append(b.trials, trial), append(b.wire, wire...)
		b.mu.Unlock()
		if each != nil && !each(trial) {
			cancel()
		}
		return nil
	})
	if err != nil {
		b.t.Fatal(err)
	}
	return r
}

// expect compares the trials, each as PROVIDER:OUTCOME with a * for each abandoned attempt.
func (b *bench) expect(want string) {
	b.t.Helper()
	var got []string
	for _, trial := range b.trials {
		got = append(got, trial.Provider+":"+string(trial.Outcome)+strings.Repeat("*", len(trial.Abandoned)))
	}
	if strings.Join(got, " ") != want {
		b.t.Errorf("the trials are %v, want [%s]", got, want)
	}
}

func (b *bench) expectNotices(want ...string) {
	b.t.Helper()
	if len(b.notices) != len(want) {
		b.t.Fatalf("the notices are %q, want %q", b.notices, want)
	}
	for i := range want {
		if !strings.Contains(b.notices[i], want[i]) {
			b.t.Errorf("notice %d is %q, want %q", i, b.notices[i], want[i])
		}
	}
}
