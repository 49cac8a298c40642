package loop

import (
	"scn/interp/provider"
	"scn/interp/verdict"
	"scn/lang"
	"scn/lang/predicate"
	"scn/stdlib/trace"
)

// holds evaluates a stop_when or a follow-up's when on the trial so far.
func holds(plan *lang.Plan, condition *predicate.Predicate, sofar *trace.Trace) (bool, error) {
	holds, decided := verdict.Holds(plan, condition, sofar)
	if !decided {
		return false, &provider.Error{Kind: provider.KindBadReply, Message: "the endpoint sent no usage, which the condition " + condition.Source + " needs"}
	}
	return holds, nil
}
