//go:build unix && !linux

package process

import "syscall"

// memberOf puts a process in a group, or in a new one for 0.
func memberOf(group int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: group}
}
