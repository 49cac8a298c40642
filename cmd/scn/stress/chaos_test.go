package stress

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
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

var chaosTrials = flag.Int("chaos-trials", 320, "how many trials go through the hostile server, in multiples of 16")

// hostile spoils about one response in five. The seed fixes what happens to the nth request.
type hostile struct {
	requests, connections atomic.Int64
}

func (h *hostile) start(t *testing.T) *httptest.Server {
	server := httptest.NewUnstartedServer(h)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		h.connections.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateClosed: -1, http.StateHijacked: -1}[state])
	}
	server.Start()
	t.Cleanup(server.Close)
	return server
}

func (h *hostile) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	random := rand.New(rand.NewPCG(1, uint64(h.requests.Add(1))))
	contentType, reply := orderLookup(r)
	w.Header().Set("Content-Type", contentType)
	send := func(text string) {
		_, _ = io.WriteString(w, text)
		w.(http.Flusher).Flush()
	}
	part := reply[:random.IntN(len(reply))]
	switch random.IntN(40) {
	case 0: // reset
		conn, _, _ := w.(http.Hijacker).Hijack()
		_ = conn.(*net.TCPConn).SetLinger(0)
		conn.Close()
	case 1: // stall
		send(part)
		<-r.Context().Done()
	case 2: // drip
		for i := range len(reply) {
			send(reply[i : i+1])
		}
	case 3: // cut, with the connection
		send(part)
		panic(http.ErrAbortHandler)
	case 4, 5: // cut, as if all were well
		send(part)
	case 6:
		w.Header().Set("Retry-After-Ms", "5")
		w.WriteHeader([]int{429, 500, 502, 503, 529}[random.IntN(5)])
		send(`{"error":{"message":"try again"}}`)
	case 7:
		junk := []string{"", "{}", "[]", "null", "<html>", "\x00\xff\xfe", "data: [DONE]\n\n", "data: {}\n\n", ": ping\n\n", `{"choices":[{}]}`,
			`{"candidates":[{}]}`, `{"content":[]}`, `{"output":[]}`, part + "\n\ndata: {\"error\":{\"code\":502,\"message\":\"gone\"}}\n\n"}
		send(junk[random.IntN(len(junk))])
	default:
		send(reply)
	}
}

func TestVerdictsSurviveAHostileServerAndBeingKilled(t *testing.T) {
	scn, dir := build(t, "scn/cmd/scn"), filepath.Join(t.TempDir(), "run")
	args := []string{"run", scenario, "--base-url", new(hostile).start(t).URL + "/v1", "-m", "perfect", "-m", "faulty", "--json",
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
	server := new(hostile)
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
