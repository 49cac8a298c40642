package summary

import (
	"fmt"
	"testing"

	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

func TestALineThatOnlyAddsAGradeIsChargedOnlyForThat(t *testing.T) {
	m := recordtest.Manifest(1, []string{"s"}, recordtest.Model("m"))
	s, trial := New(m), recordtest.Trial(m, record.Slot{Repeat: 1})
	trial.Abandoned = []record.Attempt{{Turns: []trace.Turn{{Text: "Its usage is unknown."}}}}
	recordtest.Simulate(trial)
	recordtest.Grade(trial, "c", trace.Grade{Criterion: "c", Trouble: "its reply could not be used"})
	s.Add(trial)
	if got := s.Rows()[0].ErrorsOf; got != [role.Count]int{role.Judge: 1} {
		t.Errorf("the errors are %v", got)
	}

	trial.Checks, trial.Rescored = trial.Checks[:len(trial.Checks)-1], true
	recordtest.Grade(trial, "c", trace.Grade{Criterion: "c", Ruling: trace.Met})
	s.Add(trial)
	for of, want := range []string{
		role.Model:     "{[] {3 0} {200 1} {40 1} {0.00025 0}}",
		role.UserModel: "{[customer] {2 0} {0 1} {0 1} {0 1}}",
		role.Judge:     "{[strict] {2 0} {2000 0} {100 0} {0.02 0}}",
	} {
		if got := fmt.Sprint(s.Spent.Roles[of]); got != want {
			t.Errorf("%s used %s, want %s", role.Role(of), got, want)
		}
	}
	if row := s.Rows()[0]; row.ErrorsOf != [role.Count]int{} || s.Spent.Total != 0.02025 || s.Spent.Unpriced != 1 || s.Simulated[0].Replies != 2 {
		t.Errorf("got %v and %+v", row.ErrorsOf, s.Spent)
	}
}
