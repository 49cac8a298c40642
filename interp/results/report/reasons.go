package report

import (
	"slices"

	"scn/interp/internal/layout"
	"scn/interp/results/summary"
	"scn/stdlib/checks"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// failureLines says all that is known of why a check failed in so many trials, with a line for each
// value or path that it read. grade is the one that decided it, if it is judged. There is always a line.
func failureLines(result checks.Result, grade *trace.Grade, trials int) []string {
	lines := []string{layout.Expression(result.Message)}
	if grade != nil {
		lines = append(lines, gradeLines(WordGrade(*grade, trials))...)
	} else if result.Detail != checks.Describe(result.Values) {
		lines = append(lines, result.Detail)
	}
	for _, reading := range result.Values {
		lines = append(lines, reading.Expr+" is "+reading.Value)
	}
	if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) == 0 {
		return []string{""}
	}
	return slices.Compact(lines)
}

func wayLines(way *summary.Counted[summary.Way]) []string {
	return failureLines(way.Value.Result, way.Value.Grade, way.Count)
}

func gradeLines(grade Grade) []string {
	lines := []string{"criterion: " + grade.Criterion, grade.Says + layout.Clause(": ", grade.Reason, "")}
	for _, quote := range grade.Quotes {
		lines = append(lines, `quote: "`+quote.Text+`"`)
	}
	return lines
}

func problemLines(problem summary.Problem) []string {
	if problem.Criterion == "" {
		return []string{problem.Message}
	}
	return []string{problem.Message, "criterion: " + Criterion(problem.Criterion)}
}

// blamed is problemLines for a list whose items have no title.
func blamed(problem summary.Problem) []string {
	lines := problemLines(problem)
	if problem.Role != role.Model {
		lines[0] = ErrorTitle(problem.Role) + ": " + lines[0]
	}
	return lines
}
