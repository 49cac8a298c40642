package summary

import (
	"slices"
	"strings"

	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// Failure is one check of one scenario, with all the ways in which it failed.
type Failure struct {
	Scenario, Check string
	Count           int    // of trials
	Rows            []*Row // in which it failed
	Ways            Distinct[Way]
}

// Way is one way in which a check failed. A judged check has one for each criterion, with the first grade seen as an example.
type Way struct {
	checks.Result
	Grade *trace.Grade // nil unless the check is judged
}

func wayOf(result checks.Result, t *trace.Trace) Way {
	way := Way{clipResult(result), result.Deciding(t)}
	if way.Grade != nil {
		way.Grade.Reason, way.Grade.Quotes = clip(way.Grade.Reason), way.Quotes
	}
	return way
}

func (w Way) key() string {
	if w.Grade != nil {
		return strings.Join([]string{w.Place, w.Grade.Criterion, w.Grade.Judge.Name}, "\x00")
	}
	parts := []string{w.Place, w.Detail, w.Message}
	for _, reading := range w.Values {
		parts = append(parts, reading.Expr, reading.Value)
	}
	return strings.Join(parts, "\x00")
}

// Failures gathers the failed checks of rows, in their order.
func Failures(rows []*Row) []*Failure {
	var failures []*Failure
	places := map[[2]string]int{}
	for _, row := range rows {
		for i := range row.Checks {
			check := &row.Checks[i]
			if check.Fail == 0 {
				continue
			}
			key := [2]string{row.Scenario, check.Name}
			number(places, key)
			if places[key] > len(failures) {
				failures = append(failures, &Failure{Scenario: row.Scenario, Check: check.Name})
			}
			failure := failures[places[key]-1]
			failure.Count += check.Fail
			failure.Rows = append(failure.Rows, row)
			failure.Ways.merge(&check.Failures)
		}
	}
	return failures
}

func clipResult(result checks.Result) checks.Result {
	restatesValues := result.Detail == checks.Describe(result.Values)
	result.Detail, result.Grades = clip(result.Detail), nil
	result.Values = slices.Clone(result.Values)
	for i := range result.Values {
		result.Values[i].Value = clip(result.Values[i].Value)
	}
	if restatesValues { // reports leave such a detail out, which they could not tell if it were cut
		result.Detail = checks.Describe(result.Values)
	}
	result.Quotes = slices.Clone(result.Quotes[:min(len(result.Quotes), maxPerRow)])
	for i, quote := range result.Quotes {
		result.Quotes[i] = clip(quote)
	}
	return result
}
