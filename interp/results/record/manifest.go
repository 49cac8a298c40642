package record

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"scn/lang"
	"scn/stdlib/trace"
)

// MaxTrials is the most trials that a run may have, over all its shards.
const MaxTrials = 10_000_000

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
	// Judge and UserModel are as they were named at the start, if the run needs them. Each trial says who really took part.
	Judge     string `json:"judge,omitzero"`
	UserModel string `json:"user_model,omitzero"`
	Truthful  bool   `json:"truthful,omitzero"` // --truthful was given
	Server    Server `json:"server,omitzero"`

	MinOverallRate *float64 `json:"min_overall_rate,omitzero"`
	UntilDecided   bool     `json:"until_decided,omitzero"`
	// SelectedFrom has the IDs of the runs given to --failed. This run plays only the rows that fell short in those.
	SelectedFrom []string `json:"selected_from,omitempty"`
	// Reused counts the trials that it takes from other runs, before it plays any.
	Reused int `json:"reused,omitzero"`
	// Copied counts the trials that rescore set out to copy into this record, if it is such a copy.
	Copied int `json:"copied,omitzero"`

	Plans   []Plan   `json:"plans"`
	Sources []Source `json:"sources"`
}

// Shard is the part of a split run that one record holds. The zero Shard is the whole run.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// Server is the MCP server that answered the run's real tools, if one did.
type Server struct {
	Name  string   `json:"name"`
	Tools []string `json:"tools"` // as it listed them at the start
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

// Plan describes one case of one scenario, or a variant of that. No two in a run share an ID.
type Plan struct {
	Scenario    string       `json:"scenario"`
	Case        string       `json:"case"`
	Variant     string       `json:"variant,omitzero"`
	Varied      lang.Varied  `json:"vars,omitzero"`
	Version     string       `json:"version,omitzero"`
	Description string       `json:"description,omitzero"`
	Tags        []string     `json:"tags,omitempty"`
	File        string       `json:"file"`
	Hashes      Hashes       `json:"hashes"`
	System      string       `json:"system,omitzero"` // like History, it is written only for the control of a sweep
	History     []trace.Turn `json:"history,omitempty"`
	Checks      []string     `json:"checks"`
	LeftOut     []string     `json:"left_out,omitempty"` // the checks that were not applied to a script, for want of a judge
	Repeat      int          `json:"repeat"`
	MinPassRate float64      `json:"min_pass_rate"`
	StatesRate  bool         `json:"states_rate,omitzero"` // the scenario or a flag gave MinPassRate
	Targets     []int        `json:"targets"`              // indexes into Manifest.Targets
	// Rows has what is special about the plan on some of those, by the same indexes.
	Rows map[int]RowPlan `json:"rows,omitempty"`

	// These are as in a lang.Sweep.
	Unfair      []string       `json:"unfair,omitempty"`
	AcceptsStop bool           `json:"accepts_stop,omitzero"`
	Dropped     []lang.Dropped `json:"dropped,omitempty"`
	Swept       bool           `json:"swept,omitzero"`
}

// RowPlan is how --reuse and --baseline have shaped the trials of one plan on one target.
type RowPlan struct {
	Repeat int `json:"repeat,omitzero"` // if more trials were reused than the plan asks for
	// Stopped is set if all its trials are reused, and some come from a run with --until-decided.
	Stopped bool `json:"stopped,omitzero"`
	// Baseline has a stats.Mark for each trial of the baseline's row. With --until-decided, its own are paired with those in order.
	Baseline string `json:"baseline,omitzero"`
}

// RepeatOn returns the most trials that the plan has on a target.
func (p *Plan) RepeatOn(target int) int { return max(p.Repeat, p.Rows[target].Repeat) }

// SetRow changes a RowPlan.
func (p *Plan) SetRow(target int, row RowPlan) {
	if p.Rows == nil {
		p.Rows = map[int]RowPlan{}
	}
	p.Rows[target] = row
}

// RowOf returns the row that a plan's trials on a target are meant for.
func (m *Manifest) RowOf(plan, target int) Row {
	p, t := &m.Plans[plan], &m.Targets[target]
	return Row{p.Scenario, p.Case, p.Variant, p.Varied, t.Model, t.Provider, t.Protocol, t.Stream}
}

// PlansByID indexes Plans.
func (m *Manifest) PlansByID() map[lang.ID]*Plan {
	plans := map[lang.ID]*Plan{}
	for i := range m.Plans {
		plans[m.Plans[i].ID()] = &m.Plans[i]
	}
	return plans
}

// Hashes tell which parts of a plan have changed. Comments and layout do not count.
type Hashes struct {
	Prompts string `json:"prompts"` // with the settings, history, follow-ups and limits
	Tools   string `json:"tools"`
	Mocks   string `json:"mocks"` // with the faults and the initial state
	Checks  string `json:"checks"`
	// MockItems completes Mocks. The first release did not record it, so it counts only where both sides have one.
	MockItems string `json:"mock_items,omitzero"`
}

// Source is a file that the plans were compiled from.
type Source struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Text   string `json:"text,omitzero"` // left out for a data file, of which a scenario may use only a part
}

// SourceHash returns the SHA256 of a Source with this text.
func SourceHash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// String writes the shard as --shard takes it.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Index, 1), max(s.Count, 1)) }

// ID tells the plan from the run's others.
func (p *Plan) ID() lang.ID {
	return lang.ID{Scenario: p.Scenario, Case: p.Case, Variant: p.Variant, Varied: p.Varied}
}

// Name is the scenario's name, with the case and the variant if there are any.
func (p *Plan) Name() string { return p.ID().String() }

// shareWithVariants gives each variant the prompts of its control, which comes before it.
func (m *Manifest) shareWithVariants() {
	for i := 1; i < len(m.Plans); i++ {
		if plan, before := &m.Plans[i], &m.Plans[i-1]; plan.Variant != "" {
			plan.System, plan.History = before.System, before.History
		}
	}
}

// OfFirstRelease reports whether the first release recorded these hashes.
func (h Hashes) OfFirstRelease() bool { return h.MockItems == "" }

// Changed names the parts that differ from other.
func (h Hashes) Changed(other Hashes) []string {
	var parts []string
	note := func(part string, differs bool) {
		if differs {
			parts = append(parts, part)
		}
	}
	note("prompts", h.Prompts != other.Prompts)
	note("tools", h.Tools != other.Tools)
	note("mocks", h.Mocks != other.Mocks || h.MockItems != other.MockItems && !h.OfFirstRelease() && !other.OfFirstRelease())
	note("checks", h.Checks != other.Checks)
	return parts
}

// size counts the slots of all shards together. It refuses a manifest whose
// counts and indexes cannot be followed.
func (m *Manifest) size() (int, error) {
	if s := m.Shard; s != (Shard{}) && (s.Index < 1 || s.Index > s.Count || s.Count > MaxTrials) {
		return 0, fmt.Errorf("there is no shard %d/%d", s.Index, s.Count)
	}
	if m.UntilDecided && m.Shard.Count > 1 {
		return 0, errors.New("a run that stops once it is decided cannot be a shard")
	}
	total := 0
	for i := range m.Plans {
		plan := &m.Plans[i]
		switch {
		case plan.Repeat < 1:
			return 0, fmt.Errorf("%q is repeated %d times", plan.Name(), plan.Repeat)
		case plan.MinPassRate < 0 || plan.MinPassRate > 1:
			return 0, fmt.Errorf("%q has a min_pass_rate of %v", plan.Name(), plan.MinPassRate)
		case slices.ContainsFunc(plan.Targets, func(t int) bool { return t < 0 || t >= len(m.Targets) }):
			return 0, fmt.Errorf("%q names a model that the run does not list", plan.Name())
		}
		for _, target := range plan.Targets {
			if plan.RepeatOn(target) > MaxTrials-total {
				return 0, fmt.Errorf("a run may have at most %d trials", MaxTrials)
			}
			total += plan.RepeatOn(target)
		}
	}
	return total, nil
}

// shareCheckNames keeps one list for the cases of a scenario, of which there may be a great many.
func (m *Manifest) shareCheckNames() {
	for i := 1; i < len(m.Plans); i++ {
		if plan, before := &m.Plans[i], &m.Plans[i-1]; slices.Equal(plan.Checks, before.Checks) {
			plan.Checks = slices.Clip(before.Checks)
		}
	}
}
