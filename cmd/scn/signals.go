package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// handleSignals returns a context that ends when the user stops scn. Only a
// run has something to finish then; any other command exits at once.
func (a *app) handleSignals() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		stop() // a second signal ends the process at once
		if !a.running.Load() {
			os.Exit(int(exitInterrupted))
		}
	})
	return ctx
}

// shieldRun lets a run end its agents and close its record, even after a signal or when its reader has gone.
func (a *app) shieldRun() {
	a.running.Store(true)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // not signal.Ignore, which agents would inherit
}
