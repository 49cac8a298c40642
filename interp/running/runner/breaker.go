package runner

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sony/gobreaker/v2"

	"scn/interp/provider"
	"scn/interp/provider/greeting"
)

const (
	errorsToOpen      = 3
	defaultProbeEvery = 10 * time.Second
)

// breaker keeps trials away from a provider on which several in a row have
// ended in errors. Only a probe, never a trial, finds out that it is back.
type breaker struct {
	circuit *gobreaker.CircuitBreaker[*provider.Reply]
	probing atomic.Bool
	probes  sync.WaitGroup
}

func newBreaker(name string, probeEvery time.Duration, notify func(string)) *breaker {
	return &breaker{circuit: gobreaker.NewCircuitBreaker[*provider.Reply](gobreaker.Settings{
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

// admits reports whether a trial may start. A probe that is due runs beside
// the trials, since a provider that hangs would otherwise hold them up.
func (b *breaker) admits(ctx context.Context, model provider.Provider) bool {
	if b == nil {
		return true
	}
	state := b.circuit.State()
	if state == gobreaker.StateHalfOpen && b.probing.CompareAndSwap(false, true) {
		b.probes.Go(func() {
			defer b.probing.Store(false)
			ctx, cancel := context.WithTimeout(ctx, greeting.Timeout)
			defer cancel()
			_, _ = b.circuit.Execute(func() (*provider.Reply, error) { return greeting.Send(ctx, model, &provider.Log{}) }) // the breaker's state shows how it went
		})
	}
	return state == gobreaker.StateClosed
}

// count notes how a trial ended. A trial that began before the breaker opened
// must not be taken for a probe, so only a closed breaker counts.
func (b *breaker) count(trouble error) {
	if b != nil && b.circuit.State() == gobreaker.StateClosed {
		_, _ = b.circuit.Execute(func() (*provider.Reply, error) { return nil, trouble })
	}
}
