package rescore

import (
	"slices"

	"scn/interp/results/record"
	"scn/lang"
)

// IsSweep reports whether a run's plans must be swept before they can score it.
func IsSweep(manifest *record.Manifest) bool {
	return slices.ContainsFunc(manifest.Plans, func(plan record.Plan) bool { return plan.Swept })
}

// AsRecorded drops from today's sweep the variants that a run lacks. A variant that was proved on a server
// cannot be proved again offline, so each check that the run knew stays in or out of it as it was.
func AsRecorded(manifest *record.Manifest, swept []*lang.Plan) (plans []*lang.Plan) {
	recorded := manifest.PlansByID()
	for _, plan := range swept {
		switch was := recorded[plan.ID()]; {
		case plan.Variant == "":
		case was == nil:
			continue
		case manifest.Server.Name != "" && plan.NeedsServer():
			kept := *plan
			kept.AcceptsStop, kept.Unfair = was.AcceptsStop, slices.DeleteFunc(plan.CheckNames(), func(name string) bool {
				isNewlyUnfair := slices.Contains(plan.Unfair, name) && !slices.Contains(was.Checks, name)
				return !slices.Contains(was.Unfair, name) && !isNewlyUnfair
			})
			plan = &kept
		}
		plans = append(plans, plan)
	}
	return plans
}
