package process

import "syscall"

// memberOf puts a process in a group, or in a new one for 0. It also has the kernel kill the process if scn dies, which needs no watchdog.
func memberOf(group int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: group, Pdeathsig: syscall.SIGKILL}
}
