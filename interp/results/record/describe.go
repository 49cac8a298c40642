package record

import (
	"fmt"

	"scn/lang"
	"scn/lang/diag"
)

// Describe returns what a record says of a plan, less the targets.
func Describe(plan *lang.Plan) Plan {
	return Plan{
		Scenario: plan.Name, Case: plan.Case, Version: plan.Version, Description: plan.Description, Tags: plan.Tags,
		File: plan.Range.Filename, Hashes: Hashes(plan.Hashes()), System: plan.System, History: plan.History,
		Checks: plan.CheckNames(), LeftOut: plan.LeftOut, Repeat: plan.Repeat, MinPassRate: plan.MinPassRate,
	}
}

// Distinct refuses two scenarios of one name, whose results could not be told apart.
func Distinct(plans []*lang.Plan) error {
	first := map[string]*lang.Plan{}
	for _, plan := range plans {
		if other := first[plan.Name]; other == nil {
			first[plan.Name] = plan
		} else if other.Range != plan.Range {
			return fmt.Errorf("two scenarios are named %q, at %s and %s; rename one", plan.Name, diag.Place(other.Range), diag.Place(plan.Range))
		}
	}
	return nil
}
