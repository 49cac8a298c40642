package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/predicate"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
	"scn/stdlib/trace"
)

// reference is a path into data, and where it is written.
type reference struct {
	predicate.Reference
	site
}

// checkReferences reports the paths that lead nowhere in any case, such as
// state.refundabel or tools.get_order[0].result.stauts. A path that only some cases have may be meant.
func (s *scenario) checkReferences(known *knowledge) {
	type written struct {
		at   hcl.Range
		tool string // CEL in a local of the file may serve several
	}
	checked := map[written]bool{} // a case with other types compiles the same expression again
	for _, ref := range s.references {
		if len(ref.Keys) == 0 {
			continue
		}
		if key := (written{ref.Place(0), ref.tool.Place}); !checked[key] {
			checked[key] = true
			s.checkPath(ref.Reference, known.start(ref))
		}
	}
	for _, origin := range s.origins {
		if !slices.ContainsFunc(known.plans, func(p *Plan) bool { return p.Tool(origin.Tool) != nil }) {
			s.diags.Errorf(origin.Place(0), "There is no tool %q.%s", origin.Tool, suggest.Hint(origin.Tool, known.plans[0].ToolNames()))
		} else {
			s.checkPath(origin, slices.Concat(known.result(origin.Tool), pastResults(origin.Tool, known.plans)))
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

func (s *scenario) checkPath(reference predicate.Reference, samples []jsonv.Value) {
	for i, key := range reference.Keys {
		samples = withoutLists(samples)
		if _, err := strconv.Atoi(key); err == nil || key == "*" || slices.ContainsFunc(samples, jsonv.Value.IsNull) {
			return
		}
		next := member(samples, key)
		if len(next) == 0 {
			owner := strings.Join(append([]string{cmp.Or(reference.Variable, "the results of "+reference.Tool)}, reference.Keys[:i]...), ".")
			s.diags.Errorf(reference.Place(i), "There is no %q in %s.%s", key, owner, suggest.Hint(key, jsonv.Merge(samples...).Keys()))
			return
		}
		samples = next
	}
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
