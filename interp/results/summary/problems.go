package summary

import (
	"strings"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/stdlib/role"
)

// Problem is why a trial ended in an error.
type Problem struct {
	Kind, Message string
	// Role is the judge or the user model if the trial was lost to it, and otherwise the zero Role.
	Role role.Role
	// Criterion is the one that the judge left unclear or ungraded.
	Criterion string
}

// ProblemOf says why a trial ended in an error. It leaves out a judge's reason, whose wording differs from trial to trial.
func ProblemOf(t *record.Trial) Problem {
	problem := Problem{Kind: string(t.ErrorKind)}
	if t.Error != nil {
		problem.Message = *t.Error
	}
	switch t.ErrorKind {
	case provider.KindUserModel:
		problem.Role = role.UserModel
	case provider.KindJudge:
		problem.Role = role.Judge
	}
	for _, result := range t.Checks {
		if grade := result.Deciding(&t.Trace); grade != nil && strings.HasSuffix(problem.Message, result.Name+" is blocked: "+result.Detail) {
			problem.Role, problem.Criterion = role.Judge, clip(grade.Criterion)
			problem.Message = strings.TrimSuffix(problem.Message, ": "+grade.Reason)
			break
		}
	}
	problem.Message = clip(problem.Message)
	return problem
}

// Errors gathers the distinct errors of rows, and the rows that met each.
func Errors(rows []*Row) (Distinct[Problem], map[Problem][]*Row) {
	var all Distinct[Problem]
	where := map[Problem][]*Row{}
	for _, row := range rows {
		all.merge(&row.Errors)
		for _, entry := range row.Errors.entries {
			where[entry.Value] = append(where[entry.Value], row)
		}
	}
	return all, where
}
