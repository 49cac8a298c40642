package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/lang"
	"scn/lang/diag"
)

// CanPlay refuses the plans that need what cannot be done or seen from outside an agent.
func CanPlay(plans []*lang.Plan) error {
	var refusals []error
	refused := map[string]bool{} // a scenario is named once, however many cases it has
	for _, plan := range plans {
		if needs := unmet(plan); len(needs) > 0 && !refused[plan.Name] {
			refused[plan.Name] = true
			refusals = append(refusals, fmt.Errorf("an agent cannot run %s (%s), which has %s", plan.Title(), diag.Place(plan.Range), strings.Join(needs, ", and ")))
		}
	}
	return errors.Join(refusals...)
}

// feature is something that a plan may use.
type feature struct {
	used bool
	name string
}

func used(features ...feature) (names []string) {
	for _, f := range features {
		if f.used {
			names = append(names, f.name)
		}
	}
	return names
}

func unmet(plan *lang.Plan) []string {
	choice := provider.ChoiceMode(plan.Settings.ToolChoice)
	needs := used(
		feature{len(plan.History) > 0, "a history (an agent is given one message)"},
		feature{len(plan.Followups) > 0, "a followup (an agent is given one message)"},
		feature{plan.Simulated != nil, "a simulated_user (an agent is given one message)"},
		feature{slices.ContainsFunc(plan.Tools, func(t *lang.Tool) bool { return t.Deferred }), "deferred tools (an agent lists its tools when it likes)"},
		feature{choice != "" && choice != provider.ChoiceAuto, "a tool_choice (an agent writes its own requests)"},
		feature{plan.AskAtLimit, `on_limit = "ask" (an agent's turns cannot be seen)`},
		feature{plan.StopWhen != nil, "a stop_when (the end of an agent's turn cannot be seen)"},
	)
	for _, check := range plan.Checks {
		for _, unseen := range []string{"turns", "usage"} {
			if check.Assert.Reads(unseen) {
				needs = append(needs, fmt.Sprintf("the check %s (it reads %s, which cannot be seen)", check.Name, unseen))
			}
		}
	}
	return needs
}

// unsent names the settings that only tune a request. A trial means the same without them.
func unsent(plan *lang.Plan) []string {
	return used(
		feature{plan.Settings.Temperature != nil, "temperature"},
		feature{plan.Settings.MaxTokens > 0, "max_tokens"},
		feature{plan.Settings.ParallelCalls != nil, "parallel_calls"},
		feature{slices.ContainsFunc(plan.Tools, func(t *lang.Tool) bool { return t.Strict }), "strict"},
		feature{plan.Answer != nil && plan.Answer.Native, "native"},
	)
}
