package secret

import (
	"sync"
	"sync/atomic"
)

// learnt holds the values that became known after a Scrubber was made.
type learnt struct {
	mu       sync.Mutex // held while scrubber is replaced
	values   []string
	scrubber atomic.Pointer[Scrubber] // nil until the first value
}

// Learn has s remove one more value from now on, such as a token that was
// renewed. All Scrubbers that are related to s through With learn it too.
func (s *Scrubber) Learn(value string) {
	l := s.learnt
	l.mu.Lock()
	defer l.mu.Unlock()
	l.values = append(l.values, value)
	l.scrubber.Store(New(l.values...))
}
