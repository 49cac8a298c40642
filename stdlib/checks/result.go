// Package checks holds the standard checks, and the result that every check gives.
package checks

import "strings"

// Status is how one check came out.
type Status string

// The statuses of a check.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	// Blocked means that the check needed something that is missing for a reason reported elsewhere.
	Blocked Status = "blocked"
)

// Result is one check's verdict on one trial. It is stored in run records as it stands.
type Result struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Detail says why in one line. A passing grounded check names its sources here.
	Detail string `json:"detail,omitzero"`

	// The rest explains a check that did not pass.
	Place   string    `json:"place,omitzero"`   // FILE:LINE of the check, or of the declaration that switched it on
	Assert  string    `json:"assert,omitzero"`  // the author's expression
	Values  []Reading `json:"values,omitempty"` // what that expression read
	Message string    `json:"message,omitzero"` // the author's

	// These are of a judged check that did not pass.
	Criterion string   `json:"criterion,omitzero"` // the author's, which decided it
	Quotes    []string `json:"quotes,omitempty"`   // the judge's evidence
	Ungraded  bool     `json:"ungraded,omitzero"`  // it is blocked until a judge gives the grade that is missing

	// Grades has, for a judged check of any status, the places of its criteria in the trace's Grades.
	Grades []int `json:"grades,omitempty"`

	// Hash identifies the check as it was then. It is recorded only for a trial that cannot be scored again.
	Hash string `json:"hash,omitzero"`
}

// Reading is a part of an expression and the value that it had.
type Reading struct {
	Expr  string `json:"expr"`
	Value string `json:"value"`
}

// Describe puts readings on one line. It is the Detail of an assertion that was simply false.
func Describe(values []Reading) string {
	parts := make([]string, len(values))
	for i, reading := range values {
		parts[i] = reading.Expr + " is " + reading.Value
	}
	return strings.Join(parts, "; ")
}
