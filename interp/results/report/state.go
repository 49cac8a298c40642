package report

import (
	"cmp"

	"scn/interp/internal/layout"
	"scn/interp/results/record"
	"scn/stdlib/patch"
)

// HasState reports whether a trial's line holds a state that says anything.
func HasState(t *record.Trial) bool {
	return !t.State.IsNull() && (t.State.IsScalar() || t.State.Len() > 0)
}

// StateChanges has a line for each of the first paths that a trial changed, with values cut after longest bytes.
// It has none if the scenario has no state, or the record no patch. Its text is raw.
func StateChanges(t *record.Trial, most, longest int) (lines []string) {
	changes := 0
	for _, change := range t.StatePatch {
		if change.Op == patch.Move && change.From == change.Path { // only the order of keys
			continue
		}
		if changes++; changes <= most {
			lines = append(lines, stateChange(change, longest))
		}
	}
	switch {
	case changes > most:
		return append(lines, "… and "+layout.Count(changes-most, "more change"))
	case changes == 0 && t.StatePatch != nil && (t.State.IsNull() || HasState(t)): // a large state is left out
		return []string{"unchanged"}
	}
	return lines
}

func stateChange(change patch.Operation, longest int) string {
	path := Cut(cmp.Or(change.Path, "the whole state"), longest)
	switch change.Op {
	case patch.Remove:
		return path + " was removed"
	case patch.Move:
		return path + " was moved from " + Cut(change.From, longest)
	case patch.Add:
		return path + " was added: " + Cut(change.Value.String(), longest)
	default:
		return path + " is now " + Cut(change.Value.String(), longest)
	}
}
