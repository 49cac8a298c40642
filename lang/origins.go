package lang

import (
	"slices"
	"strconv"
	"strings"

	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
	"scn/stdlib/trace"
)

// checkOrigins verifies the paths of grounded = "TOOL.PATH".
func (s *scenario) checkOrigins(known *knowledge) {
	for at, origin := range s.origins {
		if !slices.ContainsFunc(known.plans, func(p *Plan) bool { return p.Tool(origin.Tool) != nil }) {
			s.diags.Errorf(at, "There is no tool %q.%s", origin.Tool, suggest.Hint(origin.Tool, known.plans[0].ToolNames()))
			continue
		}
		samples := slices.Concat(known.result(origin.Tool), pastResults(origin.Tool, known.plans))
		for i, key := range origin.Keys {
			if _, err := strconv.Atoi(key); err == nil || key == "*" {
				samples = s.index.members(samples)
				continue
			}
			owners := withoutLists(samples)
			if samples = s.index.member(owners, key); len(samples) == 0 && (len(owners) > 0 || i == 0) {
				owner := strings.Join(append([]string{rootName("", origin.Tool)}, origin.Keys[:i]...), ".")
				s.diags.Errorf(at, "There is no %q in %s.%s", key, owner, suggest.Hint(key, jsonv.Merge(owners...).Keys()))
				break
			}
		}
	}
}

// pastResults returns what a tool gave in the histories, which can ground a value too.
func pastResults(tool string, plans []*Plan) (results []jsonv.Value) {
	for _, p := range plans {
		for _, call := range (&trace.Trace{Turns: p.History}).Calls() {
			if call.Name == tool {
				results = append(results, call.ResultValue())
			}
		}
	}
	return results
}

// withoutLists replaces each list by its items, since a grounded path runs through them.
func withoutLists(samples []jsonv.Value) (flat []jsonv.Value) {
	for _, sample := range samples {
		if sample.Kind() == jsonv.KindArray {
			flat = append(flat, withoutLists(sample.Items())...)
		} else {
			flat = append(flat, sample)
		}
	}
	return flat
}
