package bfcl

import (
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"scn/stdlib/jsonv"
)

// parameter is the rules for one argument. Types have BFCL's names.
type parameter struct {
	kind, itemKind string
	alternatives   []jsonv.Value
}

func (e *Expected) parameter(name string) parameter {
	kind, itemKind, _ := strings.Cut(strings.TrimSuffix(e.Types.Get(name).Text(), ")"), "(")
	return parameter{checkedAs(kind), checkedAs(itemKind), e.Accepts.Get(name).Items()}
}

func checkedAs(kind string) string {
	switch kind {
	case "tuple":
		return "array"
	case "any":
		return "string"
	}
	return kind
}

// kindOf is the type that Python gives a value, in which 5.0 is no integer.
func kindOf(v jsonv.Value) string {
	if v.Kind() == jsonv.KindNumber && strings.ContainsAny(v.Text(), ".eE") {
		return "float"
	}
	return [...]string{"null", "boolean", "integer", "string", "array", "dict"}[v.Kind()]
}

func isOmission(v jsonv.Value) bool { return v.Kind() == jsonv.KindString && v.Text() == "" }

// answerKind is the type of the first real alternative. A value may have it in place of the declared one.
func answerKind(alternatives []jsonv.Value, declared string) string {
	for _, alternative := range alternatives {
		if !isOmission(alternative) {
			return kindOf(alternative)
		}
	}
	return declared
}

func (p parameter) problem(value jsonv.Value) string {
	if p.kind == "float" && kindOf(value) == "integer" {
		value, _ = jsonv.Number(value.Text() + ".0") // one that is too long for it becomes null, and fails
	}
	kind, answer := kindOf(value), answerKind(p.alternatives, p.kind)
	matches := func(alternative jsonv.Value) bool { return p.matches(value, alternative) }
	if answer != p.kind {
		matches = func(alternative jsonv.Value) bool { return equal(value, alternative) }
	}
	switch {
	case kind != p.kind && kind != answer:
		return "not of the type " + p.kind
	case kind == p.kind && p.itemKind != "" && !slices.ContainsFunc(p.alternatives, func(a jsonv.Value) bool { return p.itemsFit(value, a) }):
		return "whose items are not of the type " + p.itemKind
	case !slices.ContainsFunc(p.alternatives, matches):
		return "not one of " + jsonv.Array(p.alternatives...).Brief()
	}
	return ""
}

// itemsFit checks the types of a list's items. An alternative that is no list waives that.
func (p parameter) itemsFit(list, alternative jsonv.Value) bool {
	answer := answerKind(alternative.Items(), p.itemKind)
	return alternative.Kind() != jsonv.KindArray || !slices.ContainsFunc(list.Items(), func(item jsonv.Value) bool {
		return kindOf(item) != p.itemKind && kindOf(item) != answer
	})
}

func (p parameter) matches(value, alternative jsonv.Value) bool {
	switch {
	case p.kind == "dict":
		return objectMatches(value, alternative)
	case p.kind != "array":
		return alike(value, alternative)
	case alternative.Kind() != jsonv.KindArray:
		return isOmission(alternative) && value.Len() == 0
	case p.itemKind == "dict":
		return slices.EqualFunc(value.Items(), alternative.Items(), objectMatches)
	}
	return slices.EqualFunc(value.Items(), alternative.Items(), alike)
}

// objectMatches compares with an alternative whose every key has alternatives of its own.
func objectMatches(object, alternative jsonv.Value) bool {
	if object.Kind() != jsonv.KindObject || alternative.Kind() != jsonv.KindObject {
		return false
	}
	for key, value := range object.Members() {
		if !slices.ContainsFunc(alternative.Get(key).Items(), func(a jsonv.Value) bool { return alike(value, a) }) {
			return false
		}
	}
	for key, alternatives := range alternative.Members() {
		if !object.Has(key) && !slices.ContainsFunc(alternatives.Items(), isOmission) {
			return false
		}
	}
	return true
}

// alike is equal, but lenient with two strings.
func alike(a, b jsonv.Value) bool {
	if a.Kind() == jsonv.KindString && b.Kind() == jsonv.KindString {
		return normalise(a.Text()) == normalise(b.Text())
	}
	return equal(a, b)
}

func normalise(text string) string {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ,./-_*^", r) {
			return -1
		}
		return r
	}, text)
	return strings.ReplaceAll(cases.Lower(language.Und).String(text), "'", `"`) // Unicode's full mapping, as in Python
}

// equal is Python's ==, for which 1, 1.0 and true are the same.
func equal(a, b jsonv.Value) bool {
	if x, y := number(a), number(b); x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	if a.Kind() == jsonv.KindObject {
		return !slices.ContainsFunc(a.Keys(), func(key string) bool { return !b.Has(key) || !equal(a.Get(key), b.Get(key)) })
	}
	return a.Text() == b.Text() && slices.EqualFunc(a.Items(), b.Items(), equal)
}

// number is the value that Python compares, or nil.
func number(v jsonv.Value) *big.Rat {
	switch kind := kindOf(v); {
	case kind == "float":
		return new(big.Rat).SetFloat64(v.Float())
	case v.IsTrue():
		return big.NewRat(1, 1)
	case kind == "integer" || kind == "boolean":
		return v.Rat()
	}
	return nil
}

// example returns the first real alternative that the rules accept.
func (p parameter) example() (jsonv.Value, bool) {
	for _, alternative := range p.alternatives {
		candidates := []jsonv.Value{choose(alternative), alternative.Map(func(_ string, item jsonv.Value) jsonv.Value { return choose(item) }), alternative}
		for _, value := range candidates {
			if !isOmission(value) && p.problem(value) == "" {
				return value, true
			}
		}
	}
	return jsonv.Value{}, false
}

// empty is what "" stands for where the parameter may not be left out.
func (p parameter) empty() jsonv.Value {
	if p.kind == "array" {
		return jsonv.Array()
	}
	return jsonv.String("")
}

// choose gives each key of an object its first real alternative.
func choose(alternative jsonv.Value) jsonv.Value {
	if alternative.Kind() != jsonv.KindObject {
		return alternative
	}
	var members []jsonv.Member
	for key, values := range alternative.Members() {
		if i := slices.IndexFunc(values.Items(), func(v jsonv.Value) bool { return !isOmission(v) }); i >= 0 {
			members = append(members, jsonv.Pair(key, values.Items()[i]))
		}
	}
	return jsonv.Object(members...)
}
