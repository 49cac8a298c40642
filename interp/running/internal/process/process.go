// Package process starts the programs that scn.hcl names, and leaves none of their children behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// pipeGrace is how long a pipe may stay open once the group has been ended. Only a process that left the group can hold it.
const pipeGrace = time.Second

// signalGrace is how much later than a program scn may get a signal that was sent to both.
const signalGrace = 100 * time.Millisecond

// Find looks for a program: in PATH, or from dir if it is named by a relative path.
func Find(program, dir string) (string, error) {
	name := program
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return "", err
		}
		name = filepath.Join(absolute, name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run %q: %w. A command is a list of the program and each of its arguments, and no shell reads it", program, errors.Unwrap(err))
	}
	return path, nil
}

// Run starts a command in a group of its own, and ends the whole group once the command exits or ctx is done.
func Run(ctx context.Context, command *exec.Cmd, stdout, stderr io.Writer) error {
	// With pipes of its own making, Wait would also wait for every child that inherited them.
	out, err := newPipe(stdout)
	if err != nil {
		return err
	}
	defer out.drain()
	diagnostics, err := newPipe(stderr)
	if err != nil {
		return err
	}
	defer diagnostics.drain()
	command.Stdout, command.Stderr, command.WaitDelay = out.writer, diagnostics.writer, pipeGrace

	endGroup, err := startGroup(command)
	if err != nil {
		return err
	}
	endGroup = sync.OnceFunc(endGroup)
	defer endGroup()
	defer context.AfterFunc(ctx, func() {
		endGroup()
		_ = command.Process.Kill() // in case it has left its own group
	})()
	if err := command.Wait(); !errors.Is(err, exec.ErrWaitDelay) { // that error only means that a child process still holds the standard input
		awaitSharedSignal(ctx, command.ProcessState.ExitCode())
		return err
	}
	return nil
}

// awaitSharedSignal gives scn a moment to get the signal that has ended a program. A CI runner or a service
// manager stops all the processes of a job, in any order, and that must not be recorded as the program's crash.
func awaitSharedSignal(ctx context.Context, exitCode int) {
	const (
		bySignal                           = math.MaxUint32     // which is -1
		hangUp, interrupt, kill, terminate = 129, 130, 137, 143 // as a shell or a runtime reports SIGHUP, SIGINT, SIGKILL and SIGTERM
		windowsControlC                    = 0xC000013A
	)
	switch uint32(exitCode) {
	case bySignal, hangUp, interrupt, kill, terminate, windowsControlC:
		select {
		case <-ctx.Done():
		case <-time.After(signalGrace):
		}
	}
}

// pipe copies what a process prints.
type pipe struct {
	reader, writer *os.File
	copied         chan struct{}
}

func newPipe(to io.Writer) (*pipe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &pipe{reader, writer, make(chan struct{})}
	go func() {
		defer close(p.copied)
		_, _ = io.Copy(to, reader) // it fails only when drain gives up
	}()
	return p, nil
}

// drain waits for the end of the output, but not for ever.
func (p *pipe) drain() {
	p.writer.Close()
	select {
	case <-p.copied:
	case <-time.After(pipeGrace):
	}
	p.reader.Close()
	<-p.copied
}
