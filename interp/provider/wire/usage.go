package wire

import (
	"math"

	"github.com/tidwall/gjson"

	"scn/stdlib/trace"
)

// Count records usage. Zeros are how gateways say that they do not know:
// no prompt is free, and nor is a reply that holds anything.
func (t *Turn) Count(usage trace.Usage) {
	known := usage.Input > 0 && (usage.Output > 0 || t.Silent())
	if known && min(usage.Cached, usage.CacheWrite, usage.Output, usage.Reasoning) >= 0 {
		usage.Reasoning = min(usage.Reasoning, usage.Output) // some hosts only estimate it
		t.Usage = &usage
	}
}

// CountWithTotal is Count for the protocols whose output should include the
// reasoning. Some servers leave it out, which the total shows if there is one.
func (t *Turn) CountWithTotal(usage trace.Usage, total int64) {
	const note = "the server left reasoning out of its count of output tokens, so it was added"
	if total > usage.Input+usage.Output {
		usage.Output = total - usage.Input
		t.Note(note)
	} else if total == 0 && usage.Reasoning > usage.Output {
		usage.Output += usage.Reasoning
		t.Note(note)
	}
	t.Count(usage)
}

// Charge records the cost that OpenRouter states in the usage of any protocol.
// With the user's own key for the upstream, that is only its fee.
func (t *Turn) Charge(usage gjson.Result) {
	stated := usage.Get("cost")
	if stated.Type != gjson.Number {
		return
	}
	cost := stated.Num
	if usage.Get("is_byok").Bool() {
		upstream := usage.Get("cost_details.upstream_inference_cost")
		if upstream.Type != gjson.Number {
			return
		}
		cost += upstream.Num
	}
	if cost >= 0 && !math.IsInf(cost, 0) {
		t.Cost = &cost
	}
}
