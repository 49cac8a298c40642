//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// longRun has so many trials that it is still going when a test ends it.
func longRun(t *testing.T) *exec.Cmd {
	return exec.Command("scn", "run", "../../examples/order_lookup.hcl", "--repeat", "100000", "--json", "--out", filepath.Join(t.TempDir(), "run"))
}

func TestARunOutlivesItsReader(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var stderr strings.Builder
	command := longRun(t)
	command.Stdout, command.Stderr = writer, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != 3 || !strings.Contains(stderr.String(), "--resume") {
		t.Errorf("got %v and %s", err, &stderr)
	}
}

func TestASignalEndsARunWithItsSummary(t *testing.T) {
	var stderr strings.Builder
	command := longRun(t)
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("cannot start scn")
	}
	lines := bufio.NewScanner(stdout)
	for first := true; lines.Scan(); first = false {
		if first {
			_ = command.Process.Signal(syscall.SIGTERM)
		}
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 || !strings.Contains(stderr.String(), "never ran") {
		t.Errorf("got %v and %s", err, &stderr)
	}
}

func TestASignalEndsACommandThatWaitsForInput(t *testing.T) {
	command := exec.Command("scn", "import", "tools", "-")
	stdin, err := command.StdinPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("cannot start scn")
	}
	_, _ = stdin.Write(make([]byte, 2<<20)) // more than a pipe holds, so scn is reading by now
	_ = command.Process.Signal(syscall.SIGTERM)
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v", err)
	}
}
