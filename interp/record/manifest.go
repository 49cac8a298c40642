package record

import (
	"iter"
	"time"

	"scn/stdlib/trace"
)

// Manifest says what a run set out to do. It is written once, before the
// first trial, and holds no endpoint and no key.
type Manifest struct {
	Format    int               `json:"format"`
	ID        string            `json:"id"`  // tells this run from every other, copies aside
	Scn       string            `json:"scn"` // the version that wrote it
	StartedAt time.Time         `json:"started_at"`
	Vars      map[string]string `json:"vars"` // as given by --var
	Shard     Shard             `json:"shard,omitzero"`
	Targets   []Target          `json:"targets"`
	Plans     []Plan            `json:"plans"`
	Sources   []Source          `json:"sources"`
}

// Shard is the part of a split run that one record holds. The zero Shard is the whole run.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// Target is a model and the route on which it is tried first.
type Target struct {
	Model    string `json:"model"` // as the user named it
	ID       string `json:"id"`    // as it is sent
	Provider string `json:"provider"`
	Protocol string `json:"protocol"`
	Stream   bool   `json:"stream"`
	Scripted bool   `json:"scripted,omitzero"`
}

// Plan describes one case of one scenario. No two in a run share both names.
type Plan struct {
	Scenario    string       `json:"scenario"`
	Case        string       `json:"case"`
	Version     string       `json:"version,omitzero"`
	Description string       `json:"description,omitzero"`
	Tags        []string     `json:"tags,omitempty"`
	File        string       `json:"file"`
	Hashes      Hashes       `json:"hashes"`
	System      string       `json:"system,omitzero"`
	History     []trace.Turn `json:"history,omitempty"`
	Checks      []string     `json:"checks"`
	Repeat      int          `json:"repeat"`
	MinPassRate float64      `json:"min_pass_rate"`
	Targets     []int        `json:"targets"` // indexes into Manifest.Targets
}

// Hashes tell which parts of a plan have changed. Comments and layout do not count.
type Hashes struct {
	Prompts string `json:"prompts"` // with the settings, history, follow-ups and limits
	Tools   string `json:"tools"`
	Mocks   string `json:"mocks"` // with the faults and the initial state
	Checks  string `json:"checks"`
}

// Source is a file that the plans were compiled from.
type Source struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Text   string `json:"text"`
}

// Slot is the place of one trial in a run.
type Slot struct {
	Index  int // from 0, and the same in every shard
	Plan   int // index into Manifest.Plans
	Target int // index into Manifest.Targets
	Repeat int // from 1
}

// Slots yields the trials of this record's shard. All first repeats come
// before any second one, so a run that stops early has sampled every row alike.
func (m *Manifest) Slots() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		index := 0
		for repeat, more := 1, true; more; repeat++ {
			more = false
			for p := range m.Plans {
				if repeat > m.Plans[p].Repeat {
					continue
				}
				more = true
				for _, target := range m.Plans[p].Targets {
					if m.Shard.holds(index) && !yield(Slot{index, p, target, repeat}) {
						return
					}
					index++
				}
			}
		}
	}
}

func (s Shard) holds(slot int) bool { return s.Count <= 1 || slot%s.Count == s.Index-1 }
