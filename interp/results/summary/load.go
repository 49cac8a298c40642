package summary

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/results/record"
	"scn/interp/verdict"
	"scn/lang"
)

// Of summarises one record by itself: if it is a shard, the others are not
// missed. A resumed run starts from this, and goes on with Done and Add.
func Of(run *record.Run) (*Summary, error) {
	s := empty()
	return s, s.read(run, nil)
}

// Load merges runs. Different runs are different trials, and are pooled. Of
// the copies of one run, the one with the most trials counts. It refuses to
// pool scenarios that share a name but are not the same test, and likewise models.
func Load(runs ...*record.Run) (*Summary, error) { return LoadApart(runs, nil) }

// LoadApart is Load for the new side of a comparison. It leaves out the trials that others have too, through --reuse.
func LoadApart(runs, others []*record.Run) (*Summary, error) {
	if err := refuseUnlikeScenarios(runs); err != nil {
		return nil, err
	}
	var counted []*record.Run
	for _, copies := range group.By(runs, func(r *record.Run) string { return r.Manifest.ID }) {
		run, err := fullest(copies)
		if err != nil {
			return nil, err
		}
		counted = append(counted, run)
	}
	homes, err := findHomes(counted, others)
	if err != nil {
		return nil, err
	}
	s := empty()
	for _, run := range counted {
		if err := s.read(run, homes); err != nil {
			return nil, err
		}
	}
	if err := s.refuseUnlikeSubjects(); err != nil {
		return nil, err
	}
	s.MissingShards = MissingShards(s.Manifests())
	return s, nil
}

func (s *Summary) read(run *record.Run, homes homes) error {
	l := s.expect(run.Manifest)
	l.run = run
	for t, err := range run.History() {
		if err != nil {
			return err
		}
		if intended := l.slot(t.Slot).row; t.PlanID() != intended.PlanID() || t.Model != intended.Model {
			return fmt.Errorf("%s is damaged: slot %d is for %s on %s, but holds %s on %s",
				run.Dir, t.Slot, intended.Name(), intended.Model, t.Name(), t.Model)
		}
		if l.ceded[t.Slot] { // a later line of a slot that was ceded
			continue
		}
		if home := homes[t.OriginIn(run.Manifest)].run; home != nil && home != run {
			l.ceded[t.Slot] = true
		}
		if l.done(t.Slot) {
			return fmt.Errorf("%s is damaged: slot %d was scored twice", run.Dir, t.Slot)
		}
		s.add(l, t)
	}
	return nil
}

// fullest picks the copy of a run that went furthest. It refuses copies that
// went different ways, since to pick one would drop the other's failures.
func fullest(copies []*record.Run) (*record.Run, error) {
	if len(copies) == 1 {
		return copies[0], nil
	}
	best, longest := copies[0], []draw(nil)
	for _, run := range copies {
		draws, err := drawsOf(run)
		if err != nil {
			return nil, err
		}
		if shared := min(len(draws), len(longest)); !slices.Equal(draws[:shared], longest[:shared]) {
			return nil, fmt.Errorf("cannot merge %s and %s: they are copies of one run, but each was resumed or scored again by itself, and has results that the other lacks", best.Dir, run.Dir)
		}
		if len(draws) > len(longest) {
			best, longest = run, draws
		}
	}
	return best, nil
}

// draw tells a line of a record from another that filled the same slot.
type draw struct {
	slot    int
	started int64
	outcome verdict.Outcome
}

func drawsOf(run *record.Run) (draws []draw, err error) {
	for t, err := range run.History() {
		if err != nil {
			return nil, err
		}
		draws = append(draws, draw{t.Slot, t.StartedAt.UnixNano(), t.Outcome})
	}
	return draws, nil
}

func refuseUnlikeScenarios(runs []*record.Run) error {
	type origin struct {
		dir    string
		hashes record.Hashes
	}
	seen := map[lang.ID]origin{}
	for _, run := range runs {
		for i := range run.Manifest.Plans {
			plan := &run.Manifest.Plans[i]
			key := plan.ID()
			if first, ok := seen[key]; !ok {
				seen[key] = origin{run.Dir, plan.Hashes}
			} else if parts := first.hashes.Changed(plan.Hashes); len(parts) > 0 {
				return cannotMerge(first.dir, run.Dir, fmt.Sprintf("the %s of %s differ", strings.Join(parts, " and "), plan.Name()))
			}
		}
	}
	return nil
}

func cannotMerge(dir, otherDir, why string) error {
	return fmt.Errorf("cannot merge %s and %s: %s; compare the two with `scn diff`", dir, otherDir, why)
}

// Recorded is a trial and the record that holds it.
type Recorded struct {
	*record.Trial
	Run *record.Run
}

// Trials reads the counted trials again from the records that Load or Of was
// given, one at a time. An error ends it.
func (s *Summary) Trials() iter.Seq2[Recorded, error] {
	return func(yield func(Recorded, error) bool) {
		for _, l := range s.ledgers {
			if l.run == nil {
				continue
			}
			for t, err := range l.run.Trials() {
				if err == nil && l.ceded[t.Slot] {
					continue
				}
				if !yield(Recorded{t, l.run}, err) || err != nil {
					return
				}
			}
		}
	}
}

// Cedes reports whether the trial in a slot of a run is left out, since it counts in another.
func (s *Summary) Cedes(run *record.Run, slot int) bool {
	return slices.ContainsFunc(s.ledgers, func(l *ledger) bool { return l.run == run && l.ceded[slot] })
}

// Runs lists the records that were read.
func (s *Summary) Runs() []*record.Run {
	var runs []*record.Run
	for _, l := range s.ledgers {
		if l.run != nil {
			runs = append(runs, l.run)
		}
	}
	return runs
}
