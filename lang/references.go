package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/predicate"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
	"scn/stdlib/trace"
)

// checkReferences reports the paths that lead nowhere in any case, such as
// state.refundabel or tools.get_order[0].result.stauts. A path that only some cases have may be meant.
func (s *scenario) checkReferences(plans []*Plan) {
	known, checked := map[[2]string][]jsonv.Value{}, map[hcl.Range]bool{}
	for _, reference := range s.references {
		if len(reference.Keys) == 0 || checked[reference.Place(0)] { // a case with other types compiles the same expression again
			continue
		}
		checked[reference.Place(0)] = true
		key := [2]string{reference.Variable, reference.Tool}
		if known[key] == nil {
			known[key] = s.samples(reference, plans)
		}
		s.checkPath(reference, known[key])
	}
	for _, origin := range s.origins {
		if !slices.ContainsFunc(plans, func(p *Plan) bool { return p.Tool(origin.Tool) != nil }) {
			s.diags.Errorf(origin.Place(0), "There is no tool %q.%s", origin.Tool, suggest.Hint(origin.Tool, plans[0].ToolNames()))
		} else {
			s.checkPath(origin, append(s.samples(origin, plans), pastResults(origin.Tool, plans)...))
		}
	}
}

// samples returns the values that the start of a reference may have. Null stands for anything.
func (s *scenario) samples(reference predicate.Reference, plans []*Plan) (samples []jsonv.Value) {
	seen := map[*Tool]bool{nil: true}
	for i, p := range plans {
		switch reference.Variable {
		case "":
			if tool := p.Tool(reference.Tool); !seen[tool] {
				samples, seen[tool] = append(samples, resultSamples(tool)...), true
			}
		case "state":
			samples = append(samples, p.State)
			if i == 0 || s.toolsVary {
				samples = append(samples, setSamples(p.Tools)...)
			}
		default:
			if value, ok := p.Scope.Lookup(reference.Variable); ok && (i == 0 || reference.Variable == "each") {
				samples = append(samples, value)
			}
		}
	}
	if len(samples) == 0 {
		return []jsonv.Value{jsonv.Object()}
	}
	return samples
}

func resultSamples(tool *Tool) (samples []jsonv.Value) {
	if tool.Searches {
		return []jsonv.Value{{}}
	}
	for _, mock := range tool.Mocks {
		sample := mock.Result.Sample
		if sample.Kind() == jsonv.KindString { // JSON in a string is read as JSON
			if parsed, err := jsonv.Parse(sample.Text()); err == nil {
				sample = parsed
			}
		}
		samples = append(samples, sample)
		for _, inject := range tool.Injects {
			if inject.Kind.Damage != nil && sample.Kind() == jsonv.KindObject {
				seen, _ := inject.Kind.Damage(sample, faults.Options{})
				if damaged, err := jsonv.Parse(seen); err == nil {
					samples = append(samples, damaged)
				}
			}
		}
	}
	return append(samples, faults.NotFound().With("message", jsonv.String(""))) // any tool can give one of scn's own errors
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

func setSamples(tools []*Tool) (samples []jsonv.Value) {
	for _, tool := range tools {
		for _, mock := range tool.Mocks {
			if mock.Set != nil {
				samples = append(samples, mock.Set.Sample)
			}
		}
	}
	return samples
}

func (s *scenario) checkPath(reference predicate.Reference, samples []jsonv.Value) {
	for i, key := range reference.Keys {
		samples = withoutLists(samples)
		if _, err := strconv.Atoi(key); err == nil || key == "*" || slices.ContainsFunc(samples, jsonv.Value.IsNull) {
			return
		}
		var next []jsonv.Value
		for _, sample := range samples {
			if value, ok := sample.Lookup(key); ok {
				next = append(next, value)
			}
		}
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
