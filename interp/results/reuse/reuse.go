// Package reuse lets earlier runs shape a new one: it takes their trials, or plays only the rows that fell short in them.
package reuse

import (
	"fmt"
	"maps"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
	"scn/stdlib/role"
)

// Taker is the new run that takes the trials. It has not begun.
type Taker struct {
	Manifest *record.Manifest
	Plans    []*lang.Plan // as in the Manifest
	// Providers maps each record.Trial.Identity that a plan's trials on a target may have to the name of its provider.
	Providers func(plan, target int) map[string]string
	// Setup gives the record.Trial.Setup of a target's trials.
	Setup            func(target int) string
	Judge, UserModel role.Player
	Baseline         []*record.Run
	Scrubber         *secret.Scrubber // of the secrets that today's checks may quote
}

// Why is a reason for which a trial is not taken.
type Why string

// The reasons, apart from the parts of a scenario that have changed.
const (
	otherModel  Why = "the model, its params, its endpoint or its watched files changed"
	unwatched   Why = "they are of a script, or of an agent or a server with no watch"
	tooOld      Why = "they were recorded with no watch, or by an older scn"
	otherUser   Why = "the user model changed"
	secondDraws Why = "they were played with --failed, and the run that they were selected from is not reused"
)

// Job is the taking of some runs' trials.
type Job struct {
	Taker
	// Left counts the trials of the taker's rows that cannot be taken. Errors are not among them.
	Left map[Why]int

	runs   []*record.Run
	plans  map[lang.ID][]int // by the unvaried ID
	counts map[row]int
	best   map[record.Origin]rankedCopy
}

type row struct{ plan, target int }

// New finds the trials to take, and makes room for them in the taker's manifest.
func New(taker Taker, runs []*record.Run) (*Job, error) {
	j := &Job{Taker: taker, runs: record.ByStart(runs), plans: map[lang.ID][]int{}, counts: map[row]int{}}
	for i, plan := range taker.Plans {
		j.plans[plan.ID().Unvaried()] = append(j.plans[plan.ID().Unvaried()], i)
	}
	if err := j.refusePartOfShards(); err != nil {
		return nil, err
	}
	for _, run := range runs {
		if err := run.CheckCopied(); err != nil {
			return nil, err
		}
	}
	var err error
	if j.best, err = bestCopies(j.runs, taker.Judge); err != nil {
		return nil, err
	}
	stopped := map[row]bool{}
	for t, err := range j.takings(false) {
		if err != nil {
			return nil, err
		}
		j.counts[t.row]++
		stopped[t.row] = stopped[t.row] || t.stopped
	}
	for r, count := range j.counts {
		if plan := &j.Manifest.Plans[r.plan]; count > plan.Repeat || count == plan.Repeat && stopped[r] {
			plan.SetRow(r.target, record.RowPlan{Repeat: count, Stopped: stopped[r]})
		}
	}
	j.Manifest.Reused = len(j.slots())
	return j, nil
}

// refusePartOfShards refuses to give a shard only some shards of an earlier run. Each shard numbers
// all the trials that it is given and keeps its own share, so unless all see the same ones, some are lost.
func (j *Job) refusePartOfShards() error {
	var manifests []*record.Manifest
	for _, run := range j.runs {
		manifests = append(manifests, run.Manifest)
	}
	if missing := summary.MissingShards(manifests); len(missing) > 0 && j.Manifest.Shard.Count > 1 {
		return fmt.Errorf("the shard %s of the earlier run is missing; give every shard all of that run", missing[0])
	}
	return nil
}

// slots gives the slot of each trial that is taken, by its plan, target and repeat. A shard has only some.
func (j *Job) slots() map[[3]int]int {
	slots := map[[3]int]int{}
	for slot := range j.Manifest.Slots() {
		if slot.Repeat <= j.counts[row{slot.Plan, slot.Target}] {
			slots[[3]int{slot.Plan, slot.Target, slot.Repeat}] = slot.Index
		}
	}
	return slots
}

// Take hands on each trial as one of the taker's, scored by today's checks.
func (j *Job) Take(each func(*record.Trial, []provider.Exchange) error) error {
	slots, repeats := j.slots(), map[row]int{}
	inBaseline, err := bestCopies(j.Baseline, j.Judge)
	if err != nil {
		return err
	}
	for t, err := range j.takings(true) {
		if err != nil {
			return err
		}
		repeats[t.row]++
		slot, held := slots[[3]int{t.plan, t.target, repeats[t.row]}]
		if !held {
			continue
		}
		wire, _ := t.from.Wire(t.Trial) // a record may be kept without its wire file
		t.ReusedFrom = new(t.OriginIn(t.from.Manifest))
		_, t.InBaseline = inBaseline[*t.ReusedFrom]
		t.Slot, t.Repeat = slot, repeats[t.row]
		j.adopt(t)
		t.ScrubExplanations(j.Scrubber)
		if err := each(t.Trial, wire); err != nil {
			return err
		}
	}
	return nil
}

// adopt labels a trial as the taker would have, had it played the trial itself.
func (j *Job) adopt(t taking) {
	plan, providers := &j.Manifest.Plans[t.plan], j.Providers(t.plan, t.target)
	t.Varied, t.Description, t.Version, t.Tags = plan.Varied, plan.Description, plan.Version, plan.Tags
	t.Setup = j.Setup(t.target)
	// Only a provider that was renamed goes by the identity, which is still the backup's if an attempt before a failover counts.
	if !slices.Contains(slices.Collect(maps.Values(providers)), t.Provider) {
		t.Provider = providers[t.Identity]
	}
	if t.Judge != j.Judge { // no check needs its grades now
		t.Judge = role.Player{}
	}
}
