package probe

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// All probes every subject at once, and returns the results in their order.
func All(ctx context.Context, probers []*Prober) []Result {
	results := make([]Result, len(probers))
	var group sync.WaitGroup
	for i, p := range probers {
		group.Go(func() { results[i] = p.Probe(ctx) })
	}
	group.Wait()
	return results
}

// Watch probes every subject at each interval, until ctx ends or changed fails.
// changed gets a subject's first result and each with a new status, one call at a time.
func Watch(ctx context.Context, probers []*Prober, every time.Duration, changed func(Result) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var mu sync.Mutex
	report := func(result Result) error {
		mu.Lock()
		defer mu.Unlock()
		return changed(result)
	}
	for _, p := range probers {
		group.Go(func() error { return p.watch(ctx, every, report) })
	}
	return group.Wait()
}

func (p *Prober) watch(ctx context.Context, every time.Duration, changed func(Result) error) error {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for status := Status(""); ; {
		if result := p.Probe(ctx); ctx.Err() == nil && result.Status != status {
			status = result.Status
			if err := changed(result); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
	}
}
