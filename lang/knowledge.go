package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/predicate"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
)

// site is where an expression stands, which decides what its names mean.
type site struct {
	tool      *Tool // an empty one outside any tool
	iterators decode.Iterators
}

// local returns the tool's own local that a path starts at, or nil.
func (at site) local(path predicate.Reference) *Local {
	if path.Variable != "local" || len(path.Keys) == 0 {
		return nil
	}
	return at.tool.local(path.Keys[0])
}

// knowledge gives samples of what a scenario's expressions can read, over all its cases. Null stands for anything.
type knowledge struct {
	*scenario
	plans    []*Plan
	data     map[string][]jsonv.Value // by the variable
	results  map[string][]jsonv.Value // by the tool
	iterated map[*hclsyntax.Block][]jsonv.Value
	samplers map[*Tool]*sampler
}

func (s *scenario) know(plans []*Plan) *knowledge {
	return &knowledge{s, plans, map[string][]jsonv.Value{}, map[string][]jsonv.Value{}, map[*hclsyntax.Block][]jsonv.Value{}, map[*Tool]*sampler{}}
}

// start returns the values that a variable may have at a site, or with no variable the results of a tool.
func (k *knowledge) start(variable, tool string, at site) (samples []jsonv.Value) {
	if variable == "" {
		samples = k.result(tool)
	} else {
		samples = k.variable(at.iterators, variable)
	}
	if variable == "local" {
		var own []jsonv.Value
		for i := range at.tool.Locals {
			own = append(own, keyed(at.tool.Locals[i].Name, k.local(at.tool, &at.tool.Locals[i]))...)
		}
		samples = append(own, samples...)
	}
	if len(samples) == 0 {
		return []jsonv.Value{jsonv.Object()}
	}
	return slices.Clip(samples)
}

func (k *knowledge) variable(iterators decode.Iterators, name string) []jsonv.Value {
	if loop := iterators.Loop(name); loop != nil {
		if k.iterated[loop.Block] == nil {
			k.iterated[loop.Block] = k.expander.Iterated(loop.Block)
		}
		return k.iterated[loop.Block]
	}
	if k.data[name] == nil {
		k.data[name] = distinctSamples(k.gather(name))
	}
	return k.data[name]
}

func (k *knowledge) gather(name string) (samples []jsonv.Value) {
	switch name {
	case "call":
		return sampleOf(jsonv.KindNumber)
	case "state", "new_state":
		return k.states()
	}
	for i, p := range k.plans {
		if value, ok := p.Scope.Lookup(name); ok && (i == 0 || name == "each") {
			samples = append(samples, value)
		}
	}
	return samples
}

// states returns the initial states, what the mocks write, and what is read back.
func (k *knowledge) states() (samples []jsonv.Value) {
	seen, readBack := map[*Tool]bool{}, map[string]bool{}
	for i, p := range k.plans {
		if i == 0 || p.State != k.plans[0].State {
			samples = append(samples, p.State)
		}
		for _, call := range p.ReadBacks {
			if !readBack[call.Name] {
				samples, readBack[call.Name] = append(samples, jsonv.Object(jsonv.Pair(call.Name, jsonv.Value{}))), true
			}
		}
		if i > 0 && !k.toolsVary {
			continue
		}
		for _, tool := range p.Tools {
			if !seen[tool] {
				samples, seen[tool] = append(samples, k.writes(tool)...), true
			}
		}
	}
	return samples
}

func (k *knowledge) writes(tool *Tool) (samples []jsonv.Value) {
	blind := newSampler(tool, k.index, func(f *Formula, name string) []jsonv.Value {
		if name == "state" || name == "new_state" { // the samples of the state are what is being worked out here
			return anything()
		}
		return k.variable(f.iterators, name)
	})
	for _, mock := range tool.Mocks {
		if mock.Set != nil {
			samples = append(samples, mock.Set.fixedPart)
		} else if mock.Update != nil {
			samples = append(samples, blind.formula(mock.Update)...)
		}
	}
	return samples
}

func (k *knowledge) local(tool *Tool, local *Local) []jsonv.Value {
	return k.sampler(tool).local(local)
}

func (k *knowledge) sampler(tool *Tool) *sampler {
	if k.samplers[tool] == nil {
		k.samplers[tool] = newSampler(tool, k.index, func(f *Formula, name string) []jsonv.Value { return k.variable(f.iterators, name) })
	}
	return k.samplers[tool]
}

func (k *knowledge) result(name string) []jsonv.Value {
	if k.results[name] == nil {
		seen := map[*Tool]bool{nil: true}
		for _, p := range k.plans {
			if tool := p.Tool(name); !seen[tool] {
				k.results[name], seen[tool] = append(k.results[name], k.resultsOf(tool)...), true
			}
		}
	}
	return k.results[name]
}

func (k *knowledge) resultsOf(tool *Tool) (samples []jsonv.Value) {
	if tool.Searches || tool.Real {
		return anything()
	}
	for _, mock := range tool.Mocks {
		samples = append(samples, k.answers(tool, mock.Result)...)
	}
	sound := sampled{samples: samples}
	for _, inject := range tool.Injects {
		if inject.Kind.Damage == nil || inject.Kind.Silent {
			continue
		}
		for _, empty := range []jsonv.Value{jsonv.String(""), jsonv.Object(), jsonv.Array()} { // damage to an empty result shows what the fault adds
			if empty.Kind() == jsonv.KindString || sound.canBe(empty.Kind()) {
				seen, _ := inject.Kind.Damage(empty, faults.Options{})
				samples = append(samples, jsonv.String(seen).Decoded())
			}
		}
	}
	return append(samples, faults.NotFound().With("message", jsonv.String(""))) // any tool can give one of scn's own errors
}

// answers gives samples of what a check reads of a mock's result, where a list or an object in a string is read as JSON.
func (k *knowledge) answers(tool *Tool, result *Formula) []jsonv.Value {
	samples := []jsonv.Value{result.fixedPart}
	if !k.toolsVary { // if every case has its own tool, sampling them all would take quadratic time
		samples = slices.Clone(k.sampler(tool).formula(result))
	}
	for i, sample := range samples {
		if sample.Kind() == jsonv.KindString && result.expr != nil {
			return anything()
		}
		samples[i] = sample.Decoded()
	}
	return samples
}
