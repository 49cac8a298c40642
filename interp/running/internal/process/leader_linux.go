package process

import "syscall"

// groupLeader also has the kernel kill the process if scn dies, which covers the moment before its watchdog starts.
func groupLeader() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
