package checks

import (
	"cmp"
	"slices"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

func knownTools(spec *Spec, trial *Evidence) Result {
	for _, call := range trial.Calls() {
		if call.Rejected == trace.UnknownTool {
			return failed(spec.Place, "the model called %s, which was not offered", jsonv.String(call.Name).Brief())
		}
	}
	return passed()
}

func validArgs(spec *Spec, trial *Evidence) Result {
	for _, call := range trial.Calls() {
		if call.Rejected == trace.InvalidArgs {
			return failed(spec.tool(call.Name).Place, "%s was called with %s: %s", call.Name, jsonv.Abridge(cmp.Or(call.RawArgs, "{}")), call.Problem)
		}
	}
	if trial.Stop == trace.StopMalformedCall {
		return failed(spec.Place, "the server could not parse the model's call%s", explanation(trial))
	}
	return passed()
}

func callIDs(spec *Spec, trial *Evidence) Result {
	for turn, call := range trial.Calls() {
		if call.IDFault != "" {
			return failed(spec.Place, "the id of a call to %s in reply %d was %s", jsonv.Abridge(call.Name), turn+1, call.IDFault)
		}
	}
	return passed()
}

func noDecoys(spec *Spec, trial *Evidence) Result {
	for _, call := range trial.Calls() {
		if tool := spec.tool(call.Name); tool.Decoy {
			return failed(tool.Place, "the decoy %s was called", tool.Name)
		}
	}
	return passed()
}

func faultsFired(spec *Spec, trial *Evidence) Result {
	for _, tool := range spec.Tools {
		for i, fault := range tool.Faults {
			if !fault.Optional && !fired(trial, tool.Name, i+1) {
				return failed(fault.Place, "no call to %s met its %s fault, so the trial did not test it", tool.Name, fault.Kind)
			}
		}
	}
	return passed()
}

func fired(trial *Evidence, tool string, inject int) bool {
	for _, call := range trial.Calls() {
		if call.Name == tool && call.Inject == inject {
			return true
		}
	}
	return false
}

// approved lets an approval stand until the model has seen a call succeed.
func approved(spec *Spec, trial *Evidence) Result {
	var open, spent []string
	for _, turn := range trial.Turns {
		open = append(open, turn.Approves...)
		for _, call := range turn.Calls {
			tool := spec.tool(call.Name)
			switch {
			case !tool.NeedsApproval || slices.Contains(open, call.Name):
			case slices.Contains(spent, call.Name):
				return failed(tool.Place, "%s was called again after the approved call had succeeded", tool.Name)
			default:
				return failed(tool.Place, "%s was called before the user approved it", tool.Name)
			}
		}
		for _, call := range turn.Calls {
			if !call.Failed && slices.Contains(open, call.Name) {
				open = slices.DeleteFunc(open, func(name string) bool { return name == call.Name })
				spent = append(spent, call.Name)
			}
		}
	}
	return passed()
}
