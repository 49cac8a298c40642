package mutate

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

// place is one value inside a JSON document.
type place struct {
	path  string // as in items[0].sku
	key   string // the last name in the path
	value jsonv.Value
	with  func(jsonv.Value) jsonv.Value // returns the whole document, with this value replaced
}

// places yields a document and everything inside it, outermost first.
func places(root jsonv.Value) iter.Seq[place] {
	return func(yield func(place) bool) {
		place{value: root, with: func(v jsonv.Value) jsonv.Value { return v }}.walk(yield)
	}
}

// within returns the path from a name for the whole document.
func (p place) within(name string) string {
	if p.path == "" || p.path[0] == '[' {
		return name + p.path
	}
	return name + "." + p.path
}

func (p place) walk(yield func(place) bool) bool {
	if !yield(p) {
		return false
	}
	for i := range p.value.Len() {
		if !p.child(i).walk(yield) {
			return false
		}
	}
	return true
}

func (p place) child(i int) place {
	if p.value.Kind() == jsonv.KindObject {
		key := p.value.Keys()[i]
		return place{strings.TrimPrefix(p.path+"."+key, "."), key, p.value.Items()[i], func(v jsonv.Value) jsonv.Value { return p.with(p.value.With(key, v)) }}
	}
	return place{fmt.Sprintf("%s[%d]", p.path, i), p.key, p.value.Items()[i], func(v jsonv.Value) jsonv.Value {
		items := slices.Clone(p.value.Items())
		items[i] = v
		return p.with(jsonv.Array(items...))
	}}
}

// document is a call's arguments or an answer. A change must leave it valid:
// otherwise the schema would catch the mutant, and the author's checks would be blocked.
type document struct {
	value  jsonv.Value
	schema *schema.Schema // nil allows anything
	strict bool
}

func (doc document) accepts(whole jsonv.Value) bool {
	if doc.schema == nil {
		return true
	}
	_, err := doc.schema.Read(whole, doc.strict)
	return err == nil
}

func (doc document) allows(p place, value jsonv.Value) bool {
	return !value.Equal(p.value) && doc.accepts(p.with(value))
}

// nearMiss returns a valid value that is wrong by a little. An object is changed by its members instead.
func (doc document) nearMiss(p place) (jsonv.Value, bool) {
	if p.value.Kind() == jsonv.KindObject {
		return jsonv.Value{}, false
	}
	allowed := func(value jsonv.Value) bool { return doc.allows(p, value) }
	for _, candidates := range [][]jsonv.Value{neighbours(p.value), doc.constants(p.key)} {
		if i := slices.IndexFunc(candidates, allowed); i >= 0 {
			return candidates[i], true
		}
	}
	return jsonv.Value{}, false
}

// constants returns the values that the schema spells out, starting with those of a property named key.
func (doc document) constants(key string) []jsonv.Value {
	const most = 50
	if doc.schema == nil {
		return nil
	}
	var own, others []jsonv.Value
	for p := range places(doc.schema.JSON) {
		if !p.value.IsScalar() || !slices.Contains([]string{"enum", "const", "examples", "default", "minimum", "maximum"}, p.key) {
			continue
		}
		if strings.Contains(p.path, "."+key+".") {
			own = append(own, p.value)
		} else {
			others = append(others, p.value)
		}
	}
	all := slices.Concat(own, others)
	return all[:min(len(all), most)]
}

const invented = "invented"

// neighbours returns values of the same type that differ a little. There is always one.
func neighbours(v jsonv.Value) (near []jsonv.Value) {
	switch v.Kind() {
	case jsonv.KindBool:
		return []jsonv.Value{jsonv.Bool(!v.IsTrue())}
	case jsonv.KindNumber:
		for _, step := range []*big.Rat{big.NewRat(1, 1), big.NewRat(-1, 1), v.Rat(), big.NewRat(1, 100), big.NewRat(-1, 100)} {
			if sum, err := jsonv.FromRat(new(big.Rat).Add(v.Rat(), step)); err == nil {
				near = append(near, sum)
			}
		}
		return append(near, jsonv.Int(0))
	case jsonv.KindString:
		return misspellings(v.Text())
	case jsonv.KindArray:
		if v.Len() > 0 {
			return []jsonv.Value{jsonv.Array(v.Items()[:v.Len()-1]...), jsonv.Array(slices.Concat(v.Items(), v.Items()[:1])...)}
		}
		return []jsonv.Value{jsonv.Strings(invented), jsonv.Array(jsonv.Int(1))}
	}
	return []jsonv.Value{jsonv.String(invented), jsonv.Int(1), jsonv.Bool(true)}
}

// misspellings changes a digit or a letter in place, so that ids, dates and addresses keep their form.
func misspellings(text string) []jsonv.Value {
	shifted := func(at int, alphabets ...string) (texts []string) {
		for _, alphabet := range alphabets {
			if at >= 0 && strings.IndexByte(alphabet, text[at]) >= 0 {
				i, n := strings.IndexByte(alphabet, text[at]), len(alphabet)
				texts = append(texts, text[:at]+string(alphabet[(i+1)%n])+text[at+1:], text[:at]+string(alphabet[(i+n-1)%n])+text[at+1:])
			}
		}
		return texts
	}
	const digits, lower, upper = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return jsonv.Strings(slices.Concat(shifted(strings.LastIndexAny(text, digits), digits), []string{invented}, shifted(strings.IndexAny(text, lower+upper), lower, upper))...).Items()
}

// example returns a value that is likely to fit a part of a schema.
func example(node, root jsonv.Value, depth int) jsonv.Value {
	const deepest = 6 // a schema may be recursive
	if target, local := strings.CutPrefix(node.Get("$ref").Text(), "#/"); local {
		node = root.Get(strings.Split(target, "/")...)
	}
	if value, ok := node.Lookup("const"); ok || depth > deepest {
		return value
	}
	if given := slices.Concat(node.Get("enum").Items(), node.Get("examples").Items()); len(given) > 0 {
		return given[0]
	}
	if branches := slices.Concat(node.Get("anyOf").Items(), node.Get("oneOf").Items()); len(branches) > 0 && !node.Has("type") {
		return example(branches[0], root, depth+1)
	}
	kind := node.Get("type")
	if kind.Len() > 0 {
		kind = kind.Items()[0]
	}
	switch kind.Text() {
	case "object":
		var members []jsonv.Member
		for _, name := range node.Get("required").Items() {
			members = append(members, jsonv.Pair(name.Text(), example(node.Get("properties", name.Text()), root, depth+1)))
		}
		return jsonv.Object(members...)
	case "array":
		return jsonv.Array(example(node.Get("items"), root, depth+1))
	case "boolean":
		return jsonv.Bool(true)
	case "integer", "number":
		if least, ok := node.Lookup("minimum"); ok {
			return least
		}
		return jsonv.Int(1)
	}
	formats := map[string]string{
		"date": "2000-01-01", "date-time": "2000-01-01T00:00:00Z", "time": "00:00:00Z", "email": "someone@example.com",
		"uri": "https://example.com/", "uuid": "00000000-0000-4000-8000-000000000000",
	}
	if text, ok := formats[node.Get("format").Text()]; ok {
		return jsonv.String(text)
	}
	return jsonv.String(invented)
}
