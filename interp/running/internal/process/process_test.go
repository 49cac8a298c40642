package process

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAProgramThatASignalEndedWaitsForScnToGetIt(t *testing.T) {
	for exitCode, waits := range map[int]bool{-1: true, 130: true, 143: true, 0: false, 1: false} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), signalGrace/2)
			defer cancel()
			if awaitSharedSignal(ctx, exitCode); (ctx.Err() != nil) != waits {
				t.Errorf("after the exit code %d, the run's error is %v", exitCode, ctx.Err())
			}
		})
	}
}

func TestAPipeThatIsHeldOpenIsGivenUp(t *testing.T) {
	var kept strings.Builder
	p, err := newPipe(&kept)
	if err != nil {
		t.Fatal(err)
	}
	holder := p.writer // as a process that has left the group would hold it
	defer holder.Close()
	p.writer = nil
	if _, err := holder.WriteString("so far"); err != nil {
		t.Fatal(err)
	}
	p.drain()
	if kept.String() != "so far" {
		t.Errorf("kept %q", kept.String())
	}
}
