package transport

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"scn/interp/internal/secret"
	"scn/interp/provider"
)

// freshFor is how long after a renewal a refusal cannot be put down to expiry, and a failed renewal is not tried again.
const freshFor = time.Minute

// keyring holds an endpoint's current key, and replaces one that has expired.
type keyring struct {
	renew    func(context.Context) (string, error) // nil for a key that never changes
	scrubber *secret.Scrubber
	current  atomic.Pointer[issue]

	renewing *semaphore.Weighted // a lock that a context can give up on; it guards what follows
	failure  *provider.Error     // of the last renewal
	failedAt time.Time
}

// issue is one key, as it was handed out once.
type issue struct {
	key        string
	renewedAt  time.Time // zero for the first key, which may have waited long for its first use
	acceptedBy sync.Map  // a caller's scope → nothing
}

func newKeyring(e *Endpoint, scrubber *secret.Scrubber) *keyring {
	k := &keyring{renew: e.RenewKey, scrubber: scrubber, renewing: semaphore.NewWeighted(1)}
	k.current.Store(&issue{key: e.Key})
	return k
}

// accepted notes that a key has worked in a scope, so that a later refusal there means expiry.
func (k *keyring) accepted(used *issue, scope string) {
	if k.renew != nil {
		used.acceptedBy.LoadOrStore(scope, nil)
	}
}

// replace reports whether there is now a newer key than the refused one. All
// requests that were refused with one key share one renewal. There is none for
// a fresh key that has never worked in this scope, since the next would fare no better.
func (k *keyring) replace(ctx context.Context, refused *issue, scope string) (bool, error) {
	if k.renew == nil {
		return false, nil
	}
	if err := k.renewing.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer k.renewing.Release(1)

	_, hasWorked := refused.acceptedBy.Load(scope)
	switch {
	case k.current.Load() != refused:
		return true, nil
	case !hasWorked && time.Since(refused.renewedAt) < freshFor:
		return false, nil
	case time.Since(k.failedAt) < freshFor:
		return false, new(*k.failure) // a copy, since callers add to it
	}
	key, err := k.renew(ctx)
	switch {
	case err == nil:
		k.scrubber.Learn(key)
		k.current.Store(&issue{key: key, renewedAt: time.Now()})
		return true, nil
	case ctx.Err() != nil:
		return false, ctx.Err()
	}
	message := "the token was refused, and no new one could be had: " + oneLine(k.scrubber.Diagnostic(err.Error()))
	k.failure, k.failedAt = &provider.Error{Kind: provider.KindAuth, Message: message}, time.Now()
	return false, new(*k.failure)
}
