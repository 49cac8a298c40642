//go:build unix

package process

import (
	"fmt"
	"os/exec"
	"syscall"
)

// killGroups is told the id of a command, and ends both the group that this may have made for itself, and its own.
const killGroups = `if read id; then read _; kill -s KILL -- "-$id"; fi; kill -s KILL 0`

// startGroup starts a command in a new process group, and returns the way to kill that.
//
// A watchdog leads the group, so that it still ends if scn is killed outright.
// The watchdog starts first, since the command may start children at once.
func startGroup(command *exec.Cmd) (end func(), err error) {
	dog := startWatchdog(killGroups)
	command.SysProcAttr = memberOf(dog.group())
	if err := command.Start(); err != nil {
		dog.dismiss()
		return nil, err
	}
	if dog != nil {
		fmt.Fprintln(dog.input, command.Process.Pid)
	}
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // it leads a group only if it has made one, or has no watchdog
		dog.dismiss()
	}, nil
}

// removeIfKilled has a path removed if scn dies before it calls cancel. The second try is for a program that was still writing there.
func removeIfKilled(path string) (cancel func()) {
	return startWatchdog(`read _; rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`, path).dismiss
}
