// Package runner plays many trials at once: every plan against every target,
// so many times. It fails over, prices and scrubs each trial, and hands it on.
package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/provider/transport"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/running/internal/agent"
	"scn/lang"
)

// Options describe a run.
type Options struct {
	Plans   []*lang.Plan
	Targets []config.Target // none means each plan's demo

	Repeat      int      // 0 for each plan's own
	MinPassRate *float64 // nil for each plan's own
	Shard       record.Shard
	Jobs        int
	MaxCost     float64       // 0 for no cap
	ProbeEvery  time.Duration // how often a skipped provider is probed; 0 for the default

	// Version, Vars, Sources and the hashes of Data go into the manifest.
	Version       string
	Vars          map[string]string
	Sources, Data map[string]string // as in a lang.Program

	Scrubber *secret.Scrubber
	Notify   func(notice string) // called from any goroutine
}

// Runner is a run that is ready to start.
type Runner struct {
	Options
	Manifest *record.Manifest

	routes   [][]*route // of each target
	setups   []string   // likewise
	clients  map[string]*transport.Client
	breakers map[string]*breaker
	notified sync.Map

	mu    sync.Mutex
	spent float64
	blind bool // a trial's cost was unknown
}

// New checks that the run is possible, and sends nothing.
func New(options Options) (*Runner, error) {
	r := &Runner{Options: options}
	if err := errors.Join(record.Distinct(r.Plans), r.checkPrices()); err != nil {
		return nil, err
	}
	for _, target := range r.Targets {
		if target.Agent != nil {
			r.Scrubber = r.Scrubber.With(agent.Credentials(target.Agent)...)
		}
	}
	if err := r.pair(); err != nil {
		return nil, err
	}
	return r, r.connect()
}

func (r *Runner) checkPrices() error {
	for _, target := range r.Targets {
		switch {
		case r.MaxCost == 0 || target.Script != "":
		case target.Agent != nil:
			return fmt.Errorf("--max-cost cannot be kept for %s, since what an agent spends cannot be seen", target.Name)
		case target.Price == nil:
			return fmt.Errorf("--max-cost needs a price for %s: give it a model block with a price in scn.hcl", target.Name)
		}
	}
	return nil
}

// Progress is what a resumed run has done already. The zero Progress is a new run.
type Progress struct {
	Done  func(slot int) bool
	Spent float64
}

// Sink takes each trial as it ends, from any goroutine. An error from it stops new trials from starting.
type Sink func(*record.Trial, []provider.Exchange) error

// Run plays the trials that are not done. Those that are under way when ctx
// ends are dropped, unless they have already failed. They count as never run, as do those of a stopped model.
func (r *Runner) Run(ctx context.Context, before Progress, sink Sink) error {
	r.spent = before.Spent
	ctx, finish := context.WithCancel(ctx)
	defer r.close()
	defer finish() // a probe may still be under way
	group, starting := errgroup.WithContext(ctx)
	slots := make(chan record.Slot, r.Jobs)
	for range max(r.Jobs, 1) {
		group.Go(func() error {
			for slot := range slots {
				if starting.Err() != nil || !r.affordable() {
					continue
				}
				if trial, wire := r.trial(ctx, slot); trial != nil {
					if err := sink(trial, wire); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	for slot := range r.Manifest.Slots() {
		if starting.Err() != nil {
			break
		}
		if before.Done == nil || !before.Done(slot.Index) {
			select {
			case slots <- slot:
			case <-starting.Done():
			}
		}
	}
	close(slots)
	return group.Wait()
}

func (r *Runner) close() {
	for name, client := range r.clients {
		r.breakers[name].probes.Wait()
		client.Close()
	}
}

func (r *Runner) spend(cost *float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cost == nil {
		r.blind = true
	} else {
		r.spent += *cost
	}
}

func (r *Runner) affordable() bool {
	const rounding = 1 - 1e-9 // a sum of floats may fall just short of a cap that it has reached
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.MaxCost == 0:
		return true
	case r.blind:
		r.notifyOnce([3]string{"cost"}, "starting no more trials: an endpoint sent no usage, so --max-cost cannot be kept")
	case r.spent >= r.MaxCost*rounding:
		r.notifyOnce([3]string{"cost"}, fmt.Sprintf("starting no more trials: the cost has reached --max-cost %g", r.MaxCost))
	default:
		return true
	}
	return false
}

func (r *Runner) notifyOnce(topic [3]string, notice string) {
	if _, told := r.notified.LoadOrStore(topic, true); !told {
		r.Notify(r.Scrubber.Diagnostic(notice))
	}
}
