package summary

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/results/record"
)

// ShardRange is the shards from First to Last, of a run split into Count.
type ShardRange struct{ First, Last, Count int }

func (r ShardRange) String() string {
	if r.First == r.Last {
		return fmt.Sprintf("%d/%d", r.First, r.Count)
	}
	return fmt.Sprintf("%d/%d to %d/%d", r.First, r.Count, r.Last, r.Count)
}

// MissingShards lists the parts of split runs that are not among some.
func MissingShards(manifests []*record.Manifest) []ShardRange {
	var missing []ShardRange
	for _, shards := range group.By(manifests, commandKey) {
		count := max(shards[0].Shard.Count, 1)
		present := []int{count + 1}
		for _, m := range shards {
			present = append(present, max(m.Shard.Index, 1))
		}
		slices.Sort(present)
		next := 1
		for _, index := range present {
			if index > next {
				missing = append(missing, ShardRange{next, index - 1, count})
			}
			next = index + 1
		}
	}
	return missing
}

// commandKey is the same for the shards of one command, and differs between commands. Those that reused different trials
// may number their slots differently, so they do not complete each other.
func commandKey(m *record.Manifest) string {
	var key strings.Builder
	fmt.Fprint(&key, m.Shard.Count, m.Vars, m.Targets)
	for i := range m.Plans {
		fmt.Fprint(&key, m.Plans[i].Name(), m.Plans[i].Varied, m.Plans[i].Repeat, m.Plans[i].Targets, m.Plans[i].Rows)
	}
	return key.String()
}
