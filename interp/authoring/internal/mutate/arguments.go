package mutate

import (
	"fmt"
	"slices"

	"scn/lang"
	"scn/stdlib/jsonv"
)

// distinctSites returns the valid calls, without those that repeat an earlier one.
func (d *deriver) distinctSites() []site {
	seen := map[lang.ScriptCall]bool{}
	return slices.DeleteFunc(d.sites(), func(s site) bool {
		repeated := seen[s.scripted()]
		seen[s.scripted()] = true
		return repeated || !s.Valid()
	})
}

// withArguments changes a call together with its retries, as a model that has a value wrong would.
func (d *deriver) withArguments(s site, args string) []lang.Step {
	steps := slices.Clone(d.steps)
	for i := range steps {
		steps[i].Calls = slices.Clone(steps[i].Calls)
		for j, call := range steps[i].Calls {
			if call == s.scripted() {
				steps[i].Calls[j].Args = args
			}
		}
	}
	return steps
}

func (d *deriver) argumentsOf(s site) document {
	tool := d.plan.Tool(s.Name)
	return document{s.Args, tool.Schema, tool.Strict}
}

func (d *deriver) changeArguments() {
	for _, s := range d.distinctSites() {
		args := d.argumentsOf(s)
		for p := range places(s.Args) {
			if d.full(ChangeArgument) {
				return
			}
			if value, ok := args.nearMiss(p); ok {
				d.changeArgument(s, p, value)
			}
		}
	}
}

func (d *deriver) changeArgument(s site, p place, value jsonv.Value) {
	d.add(Mutant{Kind: ChangeArgument, Change: fmt.Sprintf("change %s of %s", p.path, s), Value: value.Brief(), Steps: d.withArguments(s, p.with(value).String())})
}

// breakArguments spoils each tool's first call in each of three ways.
func (d *deriver) breakArguments() {
	done := map[string]bool{}
	for _, s := range d.distinctSites() {
		if done[s.Name] {
			continue
		}
		done[s.Name] = true
		args, whole := d.argumentsOf(s), s.Args.String()
		d.add(Mutant{Kind: BreakArgument, Change: "cut short the JSON of " + s.String(), Steps: d.withArguments(s, whole[:len(whole)-1])})
		breakFirst := func(change string, spoil func(key string) jsonv.Value) {
			for _, key := range s.Args.Keys() {
				if broken := spoil(key); !args.accepts(broken) {
					d.add(Mutant{Kind: BreakArgument, Change: fmt.Sprintf(change, key, s), Steps: d.withArguments(s, broken.String())})
					return
				}
			}
		}
		breakFirst("leave %s out of %s", func(key string) jsonv.Value { return s.Args.Without(key) })
		breakFirst("give %s of %s the wrong type", func(key string) jsonv.Value { return s.Args.With(key, jsonv.Array(s.Args.Get(key))) })
	}
}

// arguments makes up a call to a tool. It takes the values that the original
// used or saw under the same names, which suit a pattern better than any guess.
func (d *deriver) arguments(tool *lang.Tool) jsonv.Value {
	args := example(tool.Schema.JSON, tool.Schema.JSON, 0)
	if args.Kind() != jsonv.KindObject {
		return jsonv.Object()
	}
	familiar := args
	for _, s := range d.sites() {
		for p := range places(jsonv.Array(s.Args, s.ResultValue())) {
			if old, wanted := args.Lookup(p.key); wanted && old.Kind() == p.value.Kind() {
				familiar = familiar.With(p.key, p.value)
			}
		}
	}
	if (document{schema: tool.Schema}).accepts(familiar) {
		return familiar
	}
	return args
}
