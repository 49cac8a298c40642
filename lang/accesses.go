package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// reading is what one expression does with data, and where it is written.
type reading struct {
	accesses []*predicate.Access
	at       hcl.Range
	inHCL    bool
	site
}

// traversalAccesses spells out a path in HCL, such as state.orders[0].id.
func traversalAccesses(traversal hcl.Traversal) []*predicate.Access {
	accesses := []*predicate.Access{{Kind: predicate.Start, Variable: traversal.RootName()}}
	for i, step := range traversal[1:] {
		access := &predicate.Access{Kind: predicate.ByKey, Of: accesses[i], Key: eval.Key(step), Place: step.SourceRange}
		if _, err := strconv.Atoi(access.Key); err == nil { // an index, or an object's key
			access.Kind = predicate.AnyMember
		}
		accesses = append(accesses, access)
	}
	return accesses
}

// checkReadings reports the accesses that can work in no case, such as state.refundabel or
// tools.get_order[0].result.items[0].stauts. One that works in only some cases may be meant.
func (s *scenario) checkReadings(known *knowledge) {
	type written struct {
		at   hcl.Range
		tool string // CEL in a local of the file may serve several
	}
	checked := map[written]bool{} // a case with other types compiles the same expression again
	for _, r := range s.readings {
		if key := (written{r.at, r.tool.Place}); !checked[key] {
			checked[key] = true
			check := accessCheck{s, r.inHCL, map[*predicate.Access]sampled{}}
			for _, access := range r.accesses {
				if access.Kind == predicate.Start {
					check.note(access, rootName(access.Variable, access.Tool), known.start(access.Variable, access.Tool, r.site))
				} else if of, isKnown := check.values[access.Of]; isKnown {
					check.follow(access, of)
				}
			}
		}
	}
}

func rootName(variable, tool string) string { return cmp.Or(variable, "the results of "+tool) }

// accessCheck follows the accesses of one expression through samples of the data.
type accessCheck struct {
	*scenario
	inHCL  bool
	values map[*predicate.Access]sampled // without those that may give anything
}

// sampled is what an access can give.
type sampled struct {
	name    string // for messages
	samples []jsonv.Value
}

func (v sampled) canBe(kind jsonv.Kind) bool {
	return slices.ContainsFunc(v.samples, func(sample jsonv.Value) bool { return sample.Kind() == kind })
}

func (v sampled) only(kind jsonv.Kind) []jsonv.Value {
	return slices.DeleteFunc(slices.Clone(v.samples), func(sample jsonv.Value) bool { return sample.Kind() != kind })
}

// iterated gives what the one variable of a loop in CEL can be: an item of a list, or a key of an object.
func (v sampled) iterated() []jsonv.Value {
	items := member(v.only(jsonv.KindArray), schema.AnyKey)
	onlyEmptyLists := v.canBe(jsonv.KindArray) && len(items) == 0 // then nothing is known of what a loop is meant for
	if v.canBe(jsonv.KindObject) && !onlyEmptyLists {
		return append(items, sampleOf(jsonv.KindString)...)
	}
	return items
}

func (c accessCheck) note(access *predicate.Access, name string, samples []jsonv.Value) {
	if len(samples) > 0 && !slices.ContainsFunc(samples, jsonv.Value.IsNull) {
		c.values[access] = sampled{name, samples}
	}
}

func (c accessCheck) follow(access *predicate.Access, of sampled) {
	switch access.Kind {
	case predicate.ByKey:
		found := member(of.only(jsonv.KindObject), access.Key)
		if c.note(access, of.name+"."+access.Key, found); len(found) == 0 {
			c.diags.Errorf(access.Place(), "There is no %q in %s.%s", access.Key, of.name, c.keyHint(access.Key, of))
		}
	case predicate.ByIndex:
		if c.note(access, of.name+"[]", member(of.only(jsonv.KindArray), schema.AnyKey)); !of.canBe(jsonv.KindArray) {
			c.diags.Errorf(access.Place(), "Only a list has numbered items, and there is %s in %s.", of.samples[0].Kind(), of.name)
		}
	case predicate.AnyMember:
		c.note(access, of.name+"[]", member(of.samples, schema.AnyKey))
	case predicate.Iteration:
		c.note(access, of.name+"[]", of.iterated())
	case predicate.Collection:
		c.note(access, strings.TrimSuffix(of.name, "[]"), []jsonv.Value{jsonv.Array(slices.Clone(of.samples)...)})
	case predicate.Search:
		if of.canBe(jsonv.KindString) && !of.canBe(jsonv.KindArray) && len(member(of.only(jsonv.KindObject), cmp.Or(access.Key, schema.AnyKey))) == 0 {
			c.diags.Errorf(access.Place(), "in searches a list or an object's keys, but there is a string in %s.%s", of.name, predicate.SearchHint)
		}
	case predicate.Comparison:
		c.compare(access, of)
	case predicate.Start:
	}
}

func (c accessCheck) keyHint(key string, of sampled) string {
	switch isList := of.canBe(jsonv.KindArray); {
	case isList && c.inHCL:
		return " It is a list." + eval.ListHint(key)
	case isList:
		return " It is a list." + predicate.KeyHint(true, key)
	case !of.canBe(jsonv.KindObject) && !c.inHCL:
		return predicate.KeyHint(false, key)
	}
	return suggest.Hint(key, jsonv.Merge(of.only(jsonv.KindObject)...).Keys())
}

// compare refuses a comparison whose sides are never of one type. With != or a negation, it would pass any model.
func (c accessCheck) compare(access *predicate.Access, of sampled) {
	other, isKnown := c.values[access.Other]
	if access.Other == nil {
		other, isKnown = sampled{samples: sampleOf(access.OtherKind)}, true
	}
	if isKnown && !slices.ContainsFunc([]jsonv.Kind{jsonv.KindString, jsonv.KindNumber, jsonv.KindBool, jsonv.KindArray, jsonv.KindObject},
		func(kind jsonv.Kind) bool { return of.canBe(kind) && other.canBe(kind) }) {
		c.diags.Errorf(access.Place(), "This compares %s in %s with %s, and values of different types are never equal. Write both in one type, or convert one with string(...), int(...) or double(...).",
			of.samples[0].Kind(), of.name, other.samples[0].Kind())
	}
}
