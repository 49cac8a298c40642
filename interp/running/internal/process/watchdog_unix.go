//go:build unix

package process

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// watchdog is a shell that reads a pipe which only scn holds. If scn is
// killed outright, the system closes the pipe, and the shell clears up.
type watchdog struct {
	shell *exec.Cmd
	input io.Writer
}

// startWatchdog runs a script as the leader of a new process group. It gives
// nil if it cannot, as in an image that has no shell, and scn then does without.
func startWatchdog(script string, args ...string) *watchdog {
	shell := exec.Command("/bin/sh", append([]string{"-c", "trap '' HUP INT TERM; " + script, "scn-watchdog"}, args...)...)
	shell.Env = []string{"PATH=" + os.Getenv("PATH") + ":/bin:/usr/bin"} // it has no use for a key
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return nil
	}
	return &watchdog{shell, input}
}

// group is the id of its process group, or 0 for no watchdog.
func (w *watchdog) group() int {
	if w == nil {
		return 0
	}
	return w.shell.Process.Pid
}

// dismiss kills the watchdog with its whole group.
func (w *watchdog) dismiss() {
	if w != nil {
		_ = syscall.Kill(-w.group(), syscall.SIGKILL)
		_ = w.shell.Wait()
	}
}
