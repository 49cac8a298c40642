package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/eval"
	"scn/lang/predicate"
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

// checkReadings reports the accesses that can work in no case, such as state.refundabel or
// tools.get_order[0].result.items[0].stauts. One that works in only some cases may be meant.
func (s *scenario) checkReadings(known *knowledge) {
	type written struct {
		at   hcl.Range
		tool string // several tools may share the CEL that a local of the file holds
	}
	checked := map[written]bool{} // a case with other types compiles the same expression again
	for _, r := range s.readings {
		if key := (written{r.at, r.tool.Place}); !checked[key] {
			checked[key] = true
			check := accessCheck{known, r, map[*predicate.Access]sampled{}}
			for _, access := range r.accesses {
				if access.Kind == predicate.Start {
					check.start(access)
				} else if of, isKnown := check.values[access.Of]; isKnown {
					check.step(access, of)
				}
			}
		}
	}
}

func rootName(variable, tool string) string { return cmp.Or(variable, "the results of "+tool) }

// accessCheck follows the accesses of one expression through samples of the data.
type accessCheck struct {
	known *knowledge
	reading
	values map[*predicate.Access]sampled // what each access can give; one that may give anything is absent
}

// sampled is what an access can give.
type sampled struct {
	name    string // for messages
	samples []jsonv.Value
	// inRecord is set inside a record of a table, or a result that a mock computes. Such values need not all
	// have the same keys, so a key that no sample has may still be right for another scenario's data.
	inRecord bool
	// written has what the mocks write out of a result, with null for each part that they compute.
	written []jsonv.Value
	isKey   bool // it is the variable of a loop over an object
}

func (v sampled) canBe(kind jsonv.Kind) bool {
	return slices.ContainsFunc(v.samples, func(sample jsonv.Value) bool { return sample.Kind() == kind })
}

func (v sampled) only(kind jsonv.Kind) []jsonv.Value {
	return slices.DeleteFunc(slices.Clone(v.samples), func(sample jsonv.Value) bool { return sample.Kind() != kind })
}

// isErrorOfScn finds the error object that is among the samples of every tool's results.
func isErrorOfScn(sample jsonv.Value) bool { return sample.Has("retryable") }

// note keeps what an access gives, unless that is unknown. The steps that follow an unknown value are not checked.
func (c accessCheck) note(access *predicate.Access, value sampled) {
	const mostSamples = 2000 // of different shapes, past which each step would be slow
	if n := len(value.samples); n > 0 && n <= mostSamples && !slices.ContainsFunc(value.samples, jsonv.Value.IsNull) {
		c.values[access] = value
	}
}

func (c accessCheck) errorf(access *predicate.Access, format string, args ...any) {
	c.known.diags.Errorf(access.Place(), format, args...)
}

func (c accessCheck) start(access *predicate.Access) {
	value := sampled{name: rootName(access.Variable, access.Tool)}
	if access.Variable == "args" {
		value.samples = []jsonv.Value{c.tool.Schema.Shape.Sample()}
	} else {
		value.samples = c.known.start(access.Variable, access.Tool, c.site)
	}
	if tool := c.known.plans[0].Tool(access.Tool); tool != nil {
		for _, mock := range tool.Mocks {
			value.written = append(value.written, mock.Result.fixedPart)
		}
		value.inRecord = slices.ContainsFunc(value.written, jsonv.Value.IsNull)
	}
	if !slices.ContainsFunc(value.samples, jsonv.Value.IsNull) { // there may be one for every case, so note's limit does not apply
		c.values[access] = value
	}
}

func (c accessCheck) step(access *predicate.Access, of sampled) {
	index, lists, objects := c.known.index, of.only(jsonv.KindArray), of.only(jsonv.KindObject)
	record := func(samples []jsonv.Value) sampled {
		return sampled{name: of.name + "[]", samples: samples, inRecord: true}
	}
	switch access.Kind {
	case predicate.ByKey:
		member := sampled{name: of.name + "." + access.Key, samples: index.member(objects, access.Key), written: index.member(of.written, access.Key)}
		member.inRecord = of.inRecord || slices.ContainsFunc(member.written, jsonv.Value.IsNull)
		if c.note(access, member); len(member.samples) == 0 {
			c.reportKey(access, of)
		}
	case predicate.ByIndex:
		if c.note(access, record(index.members(lists))); len(lists) == 0 {
			c.errorf(access, "Only a list has numbered items, and there is %s in %s.", of.samples[0].Kind(), of.name)
		}
	case predicate.FromEnd:
		if len(lists) > 0 && len(objects) == 0 {
			c.errorf(access, "%s is a list.%s", of.name, eval.ListHint("-"))
		}
	case predicate.AnyMember:
		if own := slices.DeleteFunc(slices.Clone(of.samples), isErrorOfScn); len(index.members(own)) > 0 { // the members of an empty value may be anything
			c.note(access, record(index.members(of.samples)))
		}
	case predicate.Iteration:
		item := record(index.members(lists))
		if item.isKey = len(lists) == 0 && len(objects) > 0; item.isKey {
			item.name = "the keys of " + of.name
		}
		if onlyEmptyLists := len(lists) > 0 && len(item.samples) == 0; len(objects) > 0 && !onlyEmptyLists {
			item.samples = append(slices.Clip(item.samples), sampleOf(jsonv.KindString)...)
		}
		c.note(access, item)
	case predicate.Collection:
		c.note(access, sampled{name: strings.TrimSuffix(of.name, "[]"), samples: []jsonv.Value{jsonv.Array(slices.Clone(of.samples)...)}})
	case predicate.Search:
		isOtherUse := func(object jsonv.Value) bool { return !isErrorOfScn(object) || object.Has(access.Key) }
		if of.canBe(jsonv.KindString) && len(lists) == 0 && !slices.ContainsFunc(objects, isOtherUse) {
			c.errorf(access, "in searches a list or an object's keys, but there is a string in %s.%s", of.name, predicate.SearchHint)
		}
	case predicate.AsText:
		if !of.canBe(jsonv.KindString) {
			c.errorf(access, "%s reads a string, but there is %s in %s. To search a list or an object's keys, write ITEM in VALUE.", access.Key, of.samples[0].Kind(), of.name)
		}
	case predicate.Comparison:
		c.compare(access, of)
	case predicate.Start:
	}
}

// reportKey reports a key that no sample has. That is only a warning where the expression may well
// be right for other data: if it tests for the key, or if it is a tool's and the key resembles no other.
func (c accessCheck) reportKey(access *predicate.Access, of sampled) {
	keys := jsonv.Merge(of.only(jsonv.KindObject)...).Keys()
	var hint string
	switch isList := of.canBe(jsonv.KindArray); {
	case of.isKey:
		hint = " A loop over an object gives its keys. Write OBJECT.all(key, OBJECT[key]." + access.Key + " ...), or OBJECT.all(key, value, value." + access.Key + " ...)."
	case isList && c.inHCL:
		hint = " It is a list." + eval.ListHint(access.Key)
	case isList:
		hint = " It is a list." + predicate.KeyHint(true, access.Key)
	case len(keys) == 0 && !c.inHCL:
		hint = predicate.KeyHint(false, access.Key)
	default:
		hint = suggest.Hint(access.Key, keys)
	}
	message := fmt.Sprintf("There is no %q in %s.%s", access.Key, of.name, hint)
	isUnlikeAny := c.tool.Name != "" && !of.canBe(jsonv.KindArray) && of.canBe(jsonv.KindObject) && suggest.Nearest(access.Key, keys) == ""
	if of.inRecord && !of.isKey && (access.Tested || isUnlikeAny) {
		c.known.diags.Warnf(access.Place(), "%s", message)
	} else {
		c.errorf(access, "%s", message)
	}
}

// compare refuses a comparison whose sides are never of one type. With != or a negation, it would pass any model.
func (c accessCheck) compare(access *predicate.Access, of sampled) {
	other, isKnown := c.values[access.Other]
	if access.Other == nil {
		other, isKnown = sampled{samples: sampleOf(access.OtherKind)}, true
	}
	if isKnown && !slices.ContainsFunc([]jsonv.Kind{jsonv.KindString, jsonv.KindNumber, jsonv.KindBool, jsonv.KindArray, jsonv.KindObject},
		func(kind jsonv.Kind) bool { return of.canBe(kind) && other.canBe(kind) }) {
		c.errorf(access, "This compares %s in %s with %s, and values of different types are never equal. Write both in one type, or convert one with string(...), int(...) or double(...).",
			of.samples[0].Kind(), of.name, other.samples[0].Kind())
	}
}
