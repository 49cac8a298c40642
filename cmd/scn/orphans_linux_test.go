package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// The agent sleeps first so that it starts its child after the watchdog has joined its group.
func TestKillingScnEndsAllThatItsAgentsStarted(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"s.hcl":   `scenario "s" { user = "Hi" }`,
		"scn.hcl": `agent "a" { command = ["sh", "-c", "sleep 1; sleep 600 > alive; true"] }`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("scn", "run", "s.hcl", "-m", "agent/a")
	run.Dir = dir
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	alive, err := os.Open(filepath.Join(dir, "alive")) // which waits for the agent's child to open the other end
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	_ = run.Process.Kill()
	_ = run.Wait()

	_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(alive); err != nil {
		t.Errorf("the agent's child still runs: %v", err)
	}
}
