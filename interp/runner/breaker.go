package runner

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sony/gobreaker/v2"

	"scn/interp/probe"
	"scn/interp/provider"
)

const (
	errorsToOpen      = 3
	defaultProbeEvery = 10 * time.Second
)

// breaker keeps trials away from a provider on which several in a row have
// ended in errors. Only a probe, never a paid trial, finds out that it is back.
type breaker struct {
	circuit *gobreaker.CircuitBreaker[*provider.Reply]
}

func newBreaker(name string, probeEvery time.Duration, notify func(string)) *breaker {
	return &breaker{gobreaker.NewCircuitBreaker[*provider.Reply](gobreaker.Settings{
		Timeout:     cmp.Or(probeEvery, defaultProbeEvery),
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= errorsToOpen },
		OnStateChange: func(_ string, from, to gobreaker.State) {
			if from == gobreaker.StateClosed {
				notify(fmt.Sprintf("skipping %s after %d errors in a row, until it passes a probe", name, errorsToOpen))
			} else if to == gobreaker.StateClosed {
				notify(name + " passed a probe, and takes trials again")
			}
		},
	})}
}

// admits reports whether a trial may start. If a probe is due, one caller makes it first.
func (b *breaker) admits(ctx context.Context, model provider.Provider) bool {
	if b == nil {
		return true
	}
	if b.circuit.State() == gobreaker.StateHalfOpen {
		_, _ = b.circuit.Execute(func() (*provider.Reply, error) { return probe.Greet(ctx, model) }) // the state tells the outcome
	}
	return b.circuit.State() == gobreaker.StateClosed
}

// count notes how a trial ended. A straggler must not pass for a probe, so only a closed breaker counts.
func (b *breaker) count(trouble error) {
	if b != nil && b.circuit.State() == gobreaker.StateClosed {
		_, _ = b.circuit.Execute(func() (*provider.Reply, error) { return nil, trouble })
	}
}
