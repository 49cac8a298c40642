package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func folderWith(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Each program starts a child and then kills scn, as early as it can.
func TestKillingScnLeavesNoProcessAndNoFile(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"s.hcl": `scenario "s" { user = "Hi" }`,
		"scn.hcl": `agent "a" { command = ["sh", "-c", "sleep 600 & kill -9 $PPID; wait"] }
			agent "apart" { command = ["setsid", "sh", "-c", "sleep 1; sleep 600 & kill -9 $PPID; wait"] }
			server "s" {
				command = ["sh", "-c", "sleep 600 & kill -9 $PPID; wait"]
				fixture = "."
			}`,
	})
	for _, flags := range []string{"-m agent/a", "-m agent/apart", "-m agent/a --server s"} {
		descendants, held, err := os.Pipe() // they all inherit it, so it ends when the last of them does
		if err != nil {
			t.Fatal(err)
		}
		temp := t.TempDir()
		run := exec.Command("scn", strings.Fields("run s.hcl "+flags)...)
		run.Dir, run.Env, run.ExtraFiles = dir, append(os.Environ(), "TMPDIR="+temp), []*os.File{held}
		if output, err := run.CombinedOutput(); run.ProcessState == nil || run.ProcessState.Exited() {
			t.Errorf("%s: scn was not killed: %v, %s", flags, err, output)
		}
		held.Close()
		_ = descendants.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(descendants); err != nil {
			t.Errorf("%s: a child still runs: %v", flags, err)
		}
		descendants.Close()
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%s: these are left: %v", flags, left)
		}
	}
}

func TestATrialThatIsInterruptedAtAReadBackIsDropped(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"scn.hcl": `server "notes" { command = ["notesserver"] }`,
		"s.hcl": `scenario "s" {
			user = "Hi"
			read_back "note" {
				tool = "read"
				args = { name = "slow" }
			}
			check "is_there" { assert = "has(state.note)" }
			script "greets" {
				reply { text = "Hello." }
			}
		}`,
	})
	if err := syscall.Mkfifo(filepath.Join(dir, "slow"), 0o600); err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	run := exec.Command("scn", "run", "s.hcl", "--server", "notes", "-m", "script/greets", "--json")
	run.Dir, run.Stdout = dir, &printed
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	slow, err := os.OpenFile(filepath.Join(dir, "slow"), os.O_WRONLY, 0) // which waits for the server to open the other end
	if err != nil {
		t.Fatal(err)
	}
	defer slow.Close()
	_ = run.Process.Signal(os.Interrupt)
	if err := run.Wait(); run.ProcessState.ExitCode() != 130 || printed.Len() > 0 {
		t.Errorf("got %v and %s", err, &printed)
	}
}
