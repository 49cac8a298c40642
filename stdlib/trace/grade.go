package trace

import (
	"slices"

	"scn/stdlib/role"
)

// Grade is what a judge made of one criterion.
type Grade struct {
	Criterion string      `json:"criterion"`
	Judge     role.Player `json:"judge"`
	Ruling    Ruling      `json:"verdict,omitzero"`
	Reason    string      `json:"reason,omitzero"`
	Quotes    []string    `json:"quotes,omitempty"` // each is in the conversation, apart from white space
	// Trouble takes the place of a Ruling where the judge gave none that could be used. The grade is then still missing.
	Trouble string `json:"trouble,omitzero"`
}

// Ruling is a judge's decision on a criterion.
type Ruling string

// The rulings.
const (
	Met     Ruling = "pass"
	NotMet  Ruling = "fail"
	Unclear Ruling = "unclear"
)

// Grade returns what the trace's Judge made of a criterion. It has no Ruling if the grade is missing.
func (t *Trace) Grade(criterion string) Grade {
	if i := t.GradeIndex(criterion); i >= 0 {
		return t.Grades[i]
	}
	return Grade{Criterion: criterion, Judge: t.Judge}
}

// GradeIndex is the place of that grade in Grades, or -1 if the Judge was never asked for it.
func (t *Trace) GradeIndex(criterion string) int {
	return slices.IndexFunc(t.Grades, func(g Grade) bool { return g.Criterion == criterion && g.Judge == t.Judge })
}

// SetGrade stores a grade, in place of the trouble that kept it from being given before.
func (t *Trace) SetGrade(grade Grade) {
	t.Grades = append(slices.DeleteFunc(t.Grades, func(g Grade) bool { return g.Criterion == grade.Criterion && g.Judge == grade.Judge }), grade)
}

// Ungraded returns the criteria whose grades are missing. A trial that broke off needs none.
func (t *Trace) Ungraded(criteria []string) []string {
	if t.BrokeOff() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(criteria), func(criterion string) bool { return t.Grade(criterion).Ruling != "" })
}
