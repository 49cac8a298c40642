package stress

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// workload is a job of one size.
type workload struct {
	files map[string]string
	// model answers the requests to {url}. It is nil if there are none.
	model func(body string) step
	// commands are those of scn, of which only the last is measured. They may name {url}, and the files may name {bulk}.
	commands []string
	mayFail  bool // the commands may exit with 1
}

// BenchmarkTenfold measures each feature at its usual size and at ten times that. CPU time should grow
// about tenfold at most, or a hundredfold where the work itself does, as when each request repeats the conversation.
// With -artifacts, the folders are kept for profiling.
func BenchmarkTenfold(b *testing.B) {
	scn, bulk := build(b, "scn/cmd/scn"), build(b, "scn/cmd/scn/stress/bulk")
	for _, feature := range growingFeatures() {
		b.Run(feature.name, func(b *testing.B) {
			var usual, tenfold spent
			for b.Loop() {
				feature.at(feature.usual).measure(b, &usual, scn, bulk)
				feature.at(10*feature.usual).measure(b, &tenfold, scn, bulk)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(feature.usual), "N")
			b.ReportMetric(float64(usual.cpu.Milliseconds())/float64(b.N), "cpu-ms")
			b.ReportMetric(float64(tenfold.cpu.Milliseconds())/float64(b.N), "cpu-ms-at-10N")
			b.ReportMetric(usual.peakMiB, "peak-MiB")
			b.ReportMetric(tenfold.peakMiB, "peak-MiB-at-10N")
		})
	}
}

func (w workload) measure(b *testing.B, used *spent, scn, bulk string) {
	dir, err := os.MkdirTemp(b.ArtifactDir(), "") //nolint:usetesting // -artifacts does not keep a TempDir
	if err != nil {
		b.Fatal(err)
	}
	url := serve(b, 0, func(r *http.Request) (string, string) {
		body, _ := io.ReadAll(r.Body)
		return w.model(string(body)).write(r, body)
	})
	for name, text := range w.files {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // write reports the failure
		write(b, path, strings.ReplaceAll(text, "{bulk}", bulk))
	}
	ctx, cancel := context.WithTimeout(b.Context(), 2*time.Minute)
	defer cancel()
	for i, line := range w.commands {
		command, account, highestExitCode := exec.CommandContext(ctx, scn, strings.Fields(strings.ReplaceAll(line, "{url}", url))...), new(spent), 0
		if command.Dir = dir; i == len(w.commands)-1 {
			account = used
		}
		if w.mayFail {
			highestExitCode = 1
		}
		account.runCommand(b, command, highestExitCode)
	}
}
