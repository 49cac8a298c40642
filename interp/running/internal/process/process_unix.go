//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command as the leader of a new process group, and returns the way to kill that.
func startGroup(command *exec.Cmd) (end func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	group := -command.Process.Pid
	return func() { _ = syscall.Kill(group, syscall.SIGKILL) }, nil // it may be empty by then
}
