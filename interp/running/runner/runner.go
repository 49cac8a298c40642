// Package runner plays many trials at once: every plan against every target,
// so many times. It fails over, prices and scrubs each trial, and hands it on.
package runner

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/agent"
	"scn/interp/running/config"
	"scn/interp/running/toolserver"
	"scn/lang"
)

// Options describe a run.
type Options struct {
	Plans   []*lang.Plan
	Targets []config.Target // none means each plan's demo
	// Judge and UserModel are nil unless the run needs them. Without a Judge, scripts play without their judged checks.
	Judge, UserModel *config.Target
	Server           *toolserver.Server // may be nil

	Repeat         int      // 0 for each plan's own
	MinPassRate    *float64 // nil for each plan's own
	MinOverallRate *float64
	UntilDecided   bool
	Offline        bool // only scripts play, and nothing is graded
	Shard          record.Shard
	Jobs           int
	MaxCost        float64       // 0 for no cap
	ProbeEvery     time.Duration // how often a skipped provider is probed; 0 for the default

	// Version, Vars, Truthful, Sources and the hashes of Data go into the manifest.
	Version       string
	Vars          map[string]string
	Truthful      bool              // the Plans have had that check switched on
	Sources, Data map[string]string // as in a lang.Program

	Scrubber *secret.Scrubber
	Notify   func(notice string) // called from any goroutine
}

// Runner is a run that is ready to start.
type Runner struct {
	Options
	Manifest *record.Manifest

	routes         [][]*route // of each target
	setups         []string   // likewise
	serverIdentity string
	connections    *connections
	ports          agent.Ports
	user           *supporter // nil if no trial needs one
	grader         *Grader
	notified       sync.Map

	mu    sync.Mutex
	spent float64
	blind bool // a trial's cost was unknown
}

// New checks that the run is possible, and sends nothing.
func New(options Options) (*Runner, error) {
	r := &Runner{Options: options}
	if err := errors.Join(record.CheckNames(r.Plans), r.checkCast(), r.checkPrices()); err != nil {
		return nil, err
	}
	for _, target := range r.Targets {
		if target.Agent != nil {
			r.Scrubber = target.Agent.Scrubbing(r.Scrubber)
		}
	}
	if r.Server != nil {
		r.Scrubber = r.Server.Scrubbing(r.Scrubber)
	}
	if r.Judge == nil {
		r.Plans = lang.WithoutJudge(r.Plans)
	}
	if err := r.listTrials(); err != nil {
		return nil, err
	}
	if err := r.checkServer(); err != nil {
		return nil, err
	}
	return r, r.connect()
}

func (r *Runner) checkPrices() error {
	for _, target := range r.Cast() {
		switch {
		case r.MaxCost == 0 || target.Script != "":
		case !target.HasModel():
			return fmt.Errorf("--max-cost cannot be kept for %s, since what it spends cannot be seen; give it a model in scn.hcl", target.Name)
		case target.Price == nil:
			return fmt.Errorf("--max-cost needs a price for %s: give it a model block with a price in scn.hcl", target.Name)
		}
	}
	return nil
}

// Progress is what a resumed run has done already. The zero Progress is a new run.
type Progress struct {
	Done func(slot int) bool
	// Wants says whether a slot is to be played now, given the trials that the Sink has had. Only a run with UntilDecided needs it.
	Wants func(slot int) bool
	Spent float64
	// Recorded is where the trials that only lack a grade are read from. It may be nil.
	Recorded *record.Run
}

// Sink takes each trial as it ends, from any goroutine. An error from it stops new trials from starting.
type Sink func(*record.Trial, []provider.Exchange) error

// Run has the recorded trials graded that await it, and then plays the trials that are not done. Those that are under
// way when ctx ends are dropped, unless they have already failed or come to a stop. They count as never run, as do those of a stopped model.
func (r *Runner) Run(ctx context.Context, before Progress, sink Sink) error {
	r.spent = before.Spent
	ctx, finish := context.WithCancel(ctx)
	defer r.connections.close()
	defer finish() // a probe may still be under way
	if err := r.gradeRecorded(ctx, before.Recorded, sink); err != nil {
		return err
	}
	var pending iter.Seq[record.Slot] = func(yield func(record.Slot) bool) {
		for slot := range r.Manifest.Slots() {
			if (before.Done == nil || !before.Done(slot.Index)) && (!r.Offline || r.Targets[slot.Target].Script != "") && !yield(slot) {
				return
			}
		}
	}
	ended := func(record.Slot) {}
	if r.UntilDecided {
		paced := newPacer(pending, before.Wants)
		pending, ended = paced.slots, paced.ended
	}
	return work(ctx, r, pending, ended, func(slot record.Slot) error {
		if trial, wire := r.trial(ctx, slot); trial != nil {
			return sink(trial, wire)
		}
		return nil
	})
}

// work does the jobs, r.Jobs at a time. It starts no more once one has failed, ctx has ended or the run cannot go on.
// ended is told of each job that was taken, whether or not it was done.
func work[Job any](ctx context.Context, r *Runner, jobs iter.Seq[Job], ended func(Job), do func(Job) error) error {
	starting, stop := context.WithCancel(ctx)
	defer stop()
	var group errgroup.Group
	queue := make(chan Job, r.Jobs)
	for range max(r.Jobs, 1) {
		group.Go(func() (err error) {
			for job := range queue {
				if starting.Err() == nil && !r.user.stopped() && !r.grader.Stopped() && r.affordable() {
					if err = do(job); err != nil {
						stop()
					}
				}
				ended(job)
			}
			return err
		})
	}
	for job := range jobs {
		if starting.Err() != nil {
			break
		}
		queue <- job
	}
	close(queue)
	return group.Wait()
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
