//go:build unix

package stress

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func outcome(trial gjson.Result) string { return trial.Get("outcome").Str }

func awaitsGrade(trial gjson.Result) bool { return trial.Get("error_kind").Str == "judge" }

// stands reports whether a trial may never be played again.
func stands(trial gjson.Result) bool {
	return outcome(trial) != "error" || trial.Get("error_kind").Str == "blocked" || awaitsGrade(trial)
}

func lastOfEachSlot(history []gjson.Result) map[int64]gjson.Result {
	last := map[int64]gjson.Result{}
	for _, trial := range history {
		last[trial.Get("slot").Int()] = trial
	}
	return last
}

// tally counts the lines of a record by their kind, and the slots by their outcome.
func tally(history []gjson.Result) string {
	lines, slots := map[string]int{}, map[string]int{}
	for _, trial := range history {
		lines[strings.TrimSuffix(outcome(trial)+":"+trial.Get("error_kind").Str, ":")]++
	}
	for _, trial := range lastOfEachSlot(history) {
		slots[outcome(trial)]++
	}
	return fmt.Sprintf("slots %v, lines %v", slots, lines)
}

// auditVerdicts holds each line to what its model did.
func auditVerdicts(t *testing.T, history []gjson.Result) {
	for _, trial := range history {
		model := trial.Get("model").Str
		faulty, lapsed := strings.HasSuffix(model, liar) || strings.HasSuffix(model, miser), strings.Contains(trial.Get("turns").Raw, lapseMark)
		switch {
		case lapsed && outcome(trial) != "fail" || faulty && outcome(trial) == "pass":
			t.Errorf("a fault was let through: %s", trial)
		case outcome(trial) == "fail" && !lapsed && (!faulty || trial.Get("stop").Str != "reply"):
			t.Errorf("the model was blamed for trouble: %s", trial)
		case strings.Contains(trial.Get("abandoned.#.turns").Raw, lapseMark): // an error may quote a reply that never came whole
			t.Errorf("a failure was failed over: %s", trial)
		case trial.Get("error_kind").Str == "blocked" && !strings.HasPrefix(trial.Get("unread").Str, "the server books"):
			t.Errorf("a trial can never be decided, and the server is not the cause: %s", trial)
		}
	}
}

// auditSuccession demands that a trial which stands is replaced by nothing but itself, with more grades.
func auditSuccession(t *testing.T, history []gjson.Result) {
	last := map[int64]gjson.Result{}
	for _, trial := range history {
		slot := trial.Get("slot").Int()
		if earlier, replaces := last[slot]; replaces && stands(earlier) && (!awaitsGrade(earlier) || !continues(earlier, trial)) {
			t.Errorf("the trial %s\nwas replaced by %s", earlier, trial)
		}
		last[slot] = trial
	}
}

// continues reports whether a later line has an earlier one's conversation, grades and any verdict.
func continues(earlier, later gjson.Result) bool {
	for _, grade := range earlier.Get("grades").Array() {
		if grade.Get("verdict").Exists() && !strings.Contains(later.Get("grades").Raw, grade.Raw) {
			return false
		}
	}
	return earlier.Get("turns").Raw == later.Get("turns").Raw && (awaitsGrade(earlier) || outcome(earlier) == outcome(later))
}

func auditPrinted(t *testing.T, printed []string, history []gjson.Result) {
	recorded := map[string]bool{}
	for _, trial := range history {
		recorded[trial.Raw] = true
	}
	for _, line := range printed {
		if !recorded[line] {
			t.Errorf("a finished trial was lost, or printed twice: %s", line)
		}
		delete(recorded, line)
	}
}

// auditReuse demands that the later run took each trial that stood, once, and no other.
func auditReuse(t *testing.T, earlier, later []gjson.Result) {
	reusable := lastOfEachSlot(earlier)
	maps.DeleteFunc(reusable, func(_ int64, trial gjson.Result) bool { return !stands(trial) })
	for _, trial := range lastOfEachSlot(later) {
		if origin := trial.Get("reused_from.slot"); origin.Exists() {
			if original, found := reusable[origin.Int()]; !found || !continues(original, trial) {
				t.Errorf("the trial %s\nwas reused as %s", original, trial)
			}
			delete(reusable, origin.Int())
		}
	}
	for _, trial := range reusable {
		t.Errorf("a trial was not reused: %s", trial)
	}
}

// auditMistakes demands that each mistake which scn had seen is a recorded failure.
func auditMistakes(t *testing.T, seen []string, recorded []gjson.Result) {
	failed := map[string]bool{}
	for _, trial := range recorded {
		for _, mark := range marks.FindAllString(trial.Get("turns").Raw, -1) {
			failed[mark] = failed[mark] || outcome(trial) == "fail"
		}
	}
	for _, mark := range seen {
		if !failed[mark] {
			t.Errorf("%s was seen, and the model got a second chance", mark)
		}
	}
	t.Logf("mistakes that were seen: %d", len(seen))
}

func (o *ordeal) auditReport(r *run, history []gjson.Result) {
	uncounted := map[string]int64{}
	for _, trial := range lastOfEachSlot(history) {
		uncounted[outcome(trial)]++
	}
	rows := o.report(r.dir).Get("rows").Array()
	for _, kind := range []string{"pass", "fail", "error", "not_run"} {
		for _, row := range rows {
			uncounted[kind] -= row.Get(kind).Int()
		}
		if uncounted[kind] != 0 {
			o.Errorf("the report of %s is off by %d in %s", r.dir, -uncounted[kind], kind)
		}
	}
}

func (o *ordeal) auditRescore(r *run, history []gjson.Result) {
	const verdict = "[outcome,error_kind,provider,checks.#.name,checks.#.status]"
	unscored := lastOfEachSlot(history)
	_, stderr := o.execute([]string{"rescore", r.dir, "invoice.hcl", "--json"}, func(line string, _ *os.Process) {
		slot := gjson.Get(line, "slot").Int()
		if gjson.Get(line, verdict).Raw != unscored[slot].Get(verdict).Raw {
			o.Errorf("the trial %s\nwas scored again as %s", unscored[slot], line)
		}
		delete(unscored, slot)
	})
	if len(unscored) > 0 {
		o.Errorf("%d trials were not scored again: %s", len(unscored), stderr)
	}
}

// auditFiles looks through the records for keys, and for what the agent had to report.
func (o *ordeal) auditFiles() {
	err := filepath.WalkDir(o.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		if auditForKeys(o.T, path, string(text)); entry.Name() == "finding" {
			o.Error(string(text))
		}
		return err
	})
	if err != nil {
		o.Error(err)
	}
}

func auditForKeys(t *testing.T, where, text string) {
	if i := strings.Index(text, keyPrefix); i >= 0 {
		t.Errorf("a key is in %s: %.300s", where, text[max(i-200, 0):])
	}
}
