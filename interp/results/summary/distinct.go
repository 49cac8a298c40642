package summary

import (
	"cmp"
	"slices"
	"strings"
)

// These bound the memory of a summary, whatever models and servers say.
const (
	maxPerRow = 10   // distinct errors of a row, or failures of one of its checks
	maxPerRun = 100  // distinct things of one kind in a run
	maxText   = 2000 // bytes of one text
)

// Distinct counts equal things once, up to a limit.
type Distinct[T any] struct {
	entries []*Counted[T]
	Others  int // the occurrences that came after the limit was reached
}

// Counted is a thing and how often it occurred.
type Counted[T any] struct {
	Value T
	Count int
	key   any
}

// List returns the things, the most frequent first.
func (d *Distinct[T]) List() []*Counted[T] {
	return slices.SortedStableFunc(slices.Values(d.entries), func(a, b *Counted[T]) int { return cmp.Compare(b.Count, a.Count) })
}

// add counts value with the others of its key, and returns their entry. A new
// key that would make more than limit entries is counted in Others, and has none.
func (d *Distinct[T]) add(key any, value T, count, limit int) *Counted[T] {
	i := slices.IndexFunc(d.entries, func(c *Counted[T]) bool { return c.key == key })
	if i < 0 {
		if len(d.entries) == limit {
			d.Others += count
			return nil
		}
		i, d.entries = len(d.entries), append(d.entries, &Counted[T]{Value: value, key: key})
	}
	d.entries[i].Count += count
	return d.entries[i]
}

func (d *Distinct[T]) merge(other *Distinct[T]) {
	d.Others += other.Others
	for _, entry := range other.entries {
		d.add(entry.key, entry.Value, entry.Count, maxPerRun)
	}
}

// retract undoes one add.
func (d *Distinct[T]) retract(entry *Counted[T]) {
	if entry == nil {
		d.Others--
		return
	}
	entry.Count--
	if entry.Count == 0 {
		d.entries = slices.DeleteFunc(d.entries, func(c *Counted[T]) bool { return c == entry })
	}
}

func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}
