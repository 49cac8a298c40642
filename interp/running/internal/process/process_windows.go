package process

import (
	"fmt"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startGroup starts a command in a job object, whose processes end when it is
// closed. A child that is started in the instant before the command joins escapes.
func startGroup(command *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot make a job object for the program: %w", err)
	}
	end = func() { _ = windows.CloseHandle(job) }
	if err := command.Start(); err != nil {
		end()
		return nil, err
	}
	if err := join(job, command.Process.Pid); err != nil {
		_ = command.Process.Kill()
		_ = command.Wait()
		end()
		return nil, fmt.Errorf("cannot put the program in a job object: %w", err)
	}
	return end, nil
}

func join(job windows.Handle, pid int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(job, process)
}

// removeIfKilled does nothing, since nothing of scn's outlives it here.
func removeIfKilled(string) (cancel func()) { return func() {} }
