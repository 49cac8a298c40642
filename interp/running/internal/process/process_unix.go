//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// watchdog kills its own process group once its standard input ends.
const watchdog = "read _; kill -s KILL 0"

// startGroup starts a command as the leader of a new process group, and returns the way to kill that.
//
// A watchdog joins the group, and reads a pipe that only scn holds. If scn is
// killed outright, the system closes the pipe, and so the group still ends.
func startGroup(command *exec.Cmd) (end func(), err error) {
	command.SysProcAttr = groupLeader()
	if err := command.Start(); err != nil {
		return nil, err
	}
	group := command.Process.Pid
	dog := exec.Command("/bin/sh", "-c", watchdog)
	dog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if _, err := dog.StdinPipe(); err == nil {
		_ = dog.Start() // the command is sound without it, as in an image that has no shell
	}
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // the group may be empty by then
		_ = dog.Wait()
	}, nil
}
