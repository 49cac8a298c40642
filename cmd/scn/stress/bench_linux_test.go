package stress

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// spent is what processes used.
type spent struct {
	cpu, wall time.Duration
	peakMiB   float64
}

func (s *spent) run(b *testing.B, program string, args ...string) {
	b.Helper()
	s.runCommand(b, exec.Command(program, args...), 0)
}

func (s *spent) runCommand(b *testing.B, command *exec.Cmd, highestExitCode int) {
	b.Helper()
	command.Env = append(os.Environ(), "SCN_API_KEY=sk-benchmark-0123456789")
	debug.FreeOSMemory() // a child's peak starts from its parent's, so ours is reset
	write(b, "/proc/self/clear_refs", "5")
	started := time.Now()
	if output, err := command.CombinedOutput(); err != nil && (command.ProcessState.ExitCode() < 0 || command.ProcessState.ExitCode() > highestExitCode) {
		b.Fatalf("%v: %.3000s", err, output)
	}
	s.wall += time.Since(started)
	s.cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	s.peakMiB = max(s.peakMiB, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

func (s *spent) report(b *testing.B, unit string, units int) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(s.cpu.Microseconds())/float64(b.N*units), "cpu-µs/"+unit)
	b.ReportMetric(s.wall.Seconds()/float64(b.N), "wall-s")
	b.ReportMetric(s.peakMiB, "peak-MiB")
}

func serve(b *testing.B, latency time.Duration, answer func(*http.Request) (contentType, reply string)) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		contentType, reply := answer(r)
		time.Sleep(latency)
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, reply)
	}))
	b.Cleanup(server.Close)
	return server.URL + "/v1"
}

func runArgs(file, url, dir string, trials, jobs int, more ...string) []string {
	return append([]string{"run", file, "--base-url", url, "-m", "perfect", "--stream", "off", "--out", dir, "--repeat", fmt.Sprint(trials), "--jobs", fmt.Sprint(jobs)}, more...)
}

// BenchmarkBesideABareClient alternates the two, so that both meet the same machine.
func BenchmarkBesideABareClient(b *testing.B) {
	scn, bare := build(b, "scn/cmd/scn"), build(b, "scn/cmd/scn/stress/bare")
	first := firstRequest(b, scn)
	for _, load := range []struct {
		trials, jobs, rounds int
		latency              time.Duration
	}{{20_000, 16, 1, 0}, {1, 1, 50, 0}, {160, 16, 1, 100 * time.Millisecond}, {10_000, 1000, 1, 100 * time.Millisecond}} {
		b.Run(fmt.Sprintf("trials=%d/jobs=%d/latency=%s", load.trials, load.jobs, load.latency), func(b *testing.B) {
			url := serve(b, load.latency, orderLookup)
			var ours, theirs spent
			for b.Loop() {
				for range load.rounds {
					ours.run(b, scn, runArgs(scenario, url, b.TempDir(), load.trials, load.jobs)...)
					theirs.run(b, bare, "-url", url+"/chat/completions", "-first", first, "-trials", fmt.Sprint(load.trials), "-jobs", fmt.Sprint(load.jobs))
				}
			}
			ours.report(b, "trial", load.trials*load.rounds)
			b.ReportMetric(ours.cpu.Seconds()/theirs.cpu.Seconds(), "cpu-ratio")
			b.ReportMetric(ours.wall.Seconds()/theirs.wall.Seconds(), "wall-ratio")
		})
	}
}

func firstRequest(b *testing.B, scn string) string {
	bodies := make(chan []byte, 4)
	url := serve(b, 0, func(r *http.Request) (string, string) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
		r.Body = io.NopCloser(bytes.NewReader(body))
		return orderLookup(r)
	})
	new(spent).run(b, scn, runArgs(scenario, url, b.TempDir(), 1, 1)...)
	return string(<-bodies)
}

func BenchmarkLargeRuns(b *testing.B) {
	scn, url := build(b, "scn/cmd/scn"), serve(b, 0, orderLookup)
	for _, trials := range []int{10_000, 100_000} {
		dir := filepath.Join(b.TempDir(), "run")
		run := runArgs(scenario, url, dir, trials, 16)
		resume := strings.Split(strings.Replace(strings.Join(run, "\n"), "--out", "--resume", 1), "\n")
		for i, args := range [][]string{run, {"report", dir}, {"diff", dir, dir}, {"rescore", dir, scenario}, resume} {
			b.Run(fmt.Sprintf("trials=%d/%s", trials, []string{"run", "report", "diff", "rescore", "resume"}[i]), func(b *testing.B) {
				var used spent
				for b.Loop() {
					if i == 0 {
						os.RemoveAll(dir)
					}
					used.run(b, scn, args...)
				}
				used.report(b, "trial", trials)
			})
		}
	}
}

func BenchmarkLint(b *testing.B) {
	scn := build(b, "scn/cmd/scn")
	source, err := os.ReadFile(scenario)
	if err != nil {
		b.Fatal(err)
	}
	for _, files := range []int{250, 1000} {
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			dir := b.TempDir()
			for i := range files {
				write(b, filepath.Join(dir, fmt.Sprint(i, ".hcl")), strings.ReplaceAll(string(source), "order_", fmt.Sprint("order", i, "_")))
			}
			var used spent
			for b.Loop() {
				used.run(b, scn, "lint", dir)
			}
			used.report(b, "file", files)
			b.ReportMetric(used.cpu.Seconds()/used.wall.Seconds(), "cores")
		})
	}
}

// BenchmarkLongTrials reports CPU for each kilobyte on the wire, which must not grow with the length.
func BenchmarkLongTrials(b *testing.B) {
	scn, file := build(b, "scn/cmd/scn"), filepath.Join(b.TempDir(), "long.hcl")
	write(b, file, "scenario \"long\" {\nuser = \"Go.\"\nmax_turns = 1000\ntool_retries = 1\ntool \"t\" {\nmock { returns = { n = call } }\n}\n"+
		"check \"c\" { assert = \"calls.all(c, c.result.n == c.turn + 1)\" }\n}")
	for _, length := range []struct{ turns, events int }{{1, 10_000}, {1, 100_000}, {200, 1}, {800, 1}} {
		b.Run(fmt.Sprintf("turns=%d/events=%d", length.turns, length.events), func(b *testing.B) {
			var wire atomic.Int64
			url := serve(b, 0, func(r *http.Request) (string, string) {
				body, _ := io.ReadAll(r.Body)
				s, padding := step{turn: bytes.Count(body, []byte(`"tool_call_id"`)), tool: "t", args: "{}"}, ""
				if s.turn+1 == length.turns {
					s, padding = step{text: "Done."}, strings.Repeat(`data: {"id":"chatcmpl-1","model":"m-1","choices":[{"index":0,"delta":{"content":"word "}}]}`+"\n\n", length.events)
				}
				contentType, reply := s.write(r, body)
				wire.Add(int64(len(body) + len(padding) + len(reply)))
				return contentType, padding + reply
			})
			var used spent
			for b.Loop() {
				used.run(b, scn, runArgs(file, url, b.TempDir(), 10, 1, "--stream", "on")...)
			}
			used.report(b, "KB", int(wire.Load())/1000/b.N)
		})
	}
}

func write(b *testing.B, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}
