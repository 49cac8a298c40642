// Package parallel spreads work that needs no network over the processors.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// For calls do with each index below count, and returns once all the calls have.
func For(count int, do func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		workers.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = workers.Wait() // nothing returns an error
}
