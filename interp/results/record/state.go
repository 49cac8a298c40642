package record

import (
	"fmt"

	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

// MaxState is the most bytes of state that a trial's line holds.
const MaxState = 64 << 10

// NoteState records how the trial changed the state that it started from.
func (t *Trial) NoteState(first jsonv.Value) {
	if !t.State.IsNull() {
		t.StatePatch = append(patch.Patch{}, patch.Between(first, t.State)...)
	}
}

// RestoreState gives a trial back the state that its line left out, if it did. first is the state that it started from.
func (t *Trial) RestoreState(first jsonv.Value) (err error) {
	if t.StatePatch == nil || !t.State.IsNull() {
		return nil
	}
	if t.State, err = t.StatePatch.Apply(first); err != nil {
		return fmt.Errorf("the state_patch of a trial of %s does not fit its state: %w", t.Name(), err)
	}
	return nil
}

// HasLargeState reports whether the trial's line leaves its state out.
func (t *Trial) HasLargeState() bool { return t.StatePatch != nil && t.State.LongerThan(MaxState) }

func (t *Trial) withoutLargeState() *Trial {
	if !t.HasLargeState() {
		return t
	}
	without := *t
	without.State = jsonv.Value{}
	return &without
}
