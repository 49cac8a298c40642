package exam

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"scn/interp/judge"
	"scn/stdlib/trace"
)

// mostErrorsInARow end an examination, since each may have waited through its retries.
const mostErrorsInARow = 10

// Candidate is the judge that is examined. It is used concurrently.
type Candidate interface {
	Ask(ctx context.Context, c *judge.Conversation, criterion string) (judge.Response, trace.Expense)
	// Stopped reports whether no later request could succeed.
	Stopped() bool
	// Scrub removes keys from a text.
	Scrub(text string) string
}

// Sit sends the requests, so many at once, and calls progress after each.
// If the context ends or the endpoint is lost, the report holds the grades so far.
func (e *Exam) Sit(ctx context.Context, candidate Candidate, jobs int, progress func()) *Report {
	var mu sync.Mutex
	spent, errorsInARow := trace.NoExpense(), 0
	hopeless := func() bool {
		mu.Lock()
		defer mu.Unlock()
		return ctx.Err() != nil || candidate.Stopped() || errorsInARow >= mostErrorsInARow
	}
	var workers errgroup.Group
	workers.SetLimit(jobs)
	for i, r := range e.requests {
		workers.Go(func() error {
			if hopeless() {
				r.response.Trouble, r.response.Unreachable = "the examination stopped before it was asked for", true
				return nil
			}
			response, expense := candidate.Ask(ctx, r.conversation, r.criterion)
			progress()
			mu.Lock()
			defer mu.Unlock()
			r.response = response
			spent.Add(expense)
			if errorsInARow++; !response.Unreachable {
				errorsInARow = 0
			}
			return nil
		})
		if i == 0 {
			_ = workers.Wait() // the first goes alone, so that a bad key costs one request
		}
	}
	_ = workers.Wait() // nothing returns an error
	return e.mark(spent, candidate.Scrub)
}
