package contrast

import (
	"slices"
	"strings"
	"unique"

	"scn/interp/results/compare"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// parts says what may differ between the sides of a row.
type parts struct{ prompts, tools bool }

func (p parts) any() bool { return p.prompts || p.tools }

// partsToRead says which parts must be read from the trials: those whose hashes differ,
// and those that no hash covers, which are an agent's prompt and tools, and a server's tools.
func partsToRead(row *compare.Row, served bool) parts {
	byAgent := func(side compare.Side) bool {
		return slices.ContainsFunc(side.Rows, func(r *summary.Row) bool { return r.Protocol == record.AgentsOwn })
	}
	agent, edited := byAgent(row.Old) || byAgent(row.New), partsEdited(row)
	return parts{agent || edited.prompts, agent || served || edited.tools}
}

func partsEdited(row *compare.Row) parts {
	was, is := row.Old.Plan().Hashes, row.New.Plan().Hashes
	return parts{was.Prompts != is.Prompts, was.Tools != is.Tools}
}

// given is what the model had before it at its first reply.
type given struct {
	system    unique.Handle[string] // an agent's is repeated in every row
	user      string
	simulated bool     // the user's words were made up for this trial, so they show no edit
	tools     *toolset // nil when unknown
}

func givenIn(trial *record.Trial, plan *record.Plan) *given {
	first := &trial.Turns[0]
	return &given{system: unique.Make(trial.System(plan.System)), user: first.User, simulated: first.Simulated}
}

// historyText spells out a plan's history, with a line for each step.
func historyText(plan *record.Plan) string {
	var lines []string
	for _, step := range stepsOf(plan.History) {
		if step.Beside != "" {
			lines = append(lines, string(Reply)+": "+step.Beside)
		}
		lines = append(lines, strings.TrimSpace(string(step.Kind)+" "+step.Tool)+": "+step.Text)
	}
	return strings.Join(lines, "\n")
}
