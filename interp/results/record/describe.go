package record

import (
	"fmt"

	"scn/lang"
	"scn/lang/diag"
)

// Describe returns what a manifest says of a plan. The caller fills in Targets.
func Describe(plan *lang.Plan) Plan {
	described := Plan{
		Scenario: plan.Name, Case: plan.Case, Variant: plan.Variant, Varied: plan.Varied, Version: plan.Version, Description: plan.Description, Tags: plan.Tags,
		File: plan.Range.Filename, Hashes: Hashes(plan.Hashes()),
		Checks: plan.Fair().CheckNames(), LeftOut: plan.LeftOut, Repeat: plan.Repeat, MinPassRate: plan.MinPassRate, StatesRate: plan.StatesRate,
		Swept: plan.Swept, Unfair: plan.Unfair, AcceptsStop: plan.AcceptsStop, Dropped: plan.Dropped,
	}
	if plan.Variant == "" {
		described.System, described.History = plan.System, plan.History
	}
	return described
}

// CheckNames refuses two scenarios of one name, whose results could not be told apart.
func CheckNames(plans []*lang.Plan) error {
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
