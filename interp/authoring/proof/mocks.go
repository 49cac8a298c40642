package proof

import (
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/trace"
)

// mockCoverage is what the scripts and mutants of one case have tried of its mocks.
type mockCoverage struct {
	called   map[string]bool // by the tool's name
	answered map[*lang.Mock]bool
}

func (c *mockCoverage) add(plan *lang.Plan, played *trace.Trace) {
	if c.called == nil {
		c.called, c.answered = map[string]bool{}, map[*lang.Mock]bool{}
	}
	for _, call := range played.Calls() {
		c.called[call.Name] = true
		if call.Mock > 0 {
			c.answered[&plan.Tool(call.Name).Mocks[call.Mock-1]] = true
		}
	}
}

// untriedMocks returns the places of the mocks that answered in no case, so that a model would be the first to run them.
// It leaves out the tools that were never called, as most of a base's are in any one scenario.
func untriedMocks(cases []*caseTest) (places []string) {
	tried := map[string]bool{}
	for _, t := range cases {
		for mock := range t.mocks.answered {
			tried[diag.Place(mock.Range)] = true
		}
	}
	for _, t := range cases {
		for _, tool := range t.plan.Tools {
			if tool.Decoy || !t.mocks.called[tool.Name] {
				continue
			}
			for _, mock := range tool.Mocks {
				if place := diag.Place(mock.Range); !tried[place] {
					places, tried[place] = append(places, place), true
				}
			}
		}
	}
	return places
}
