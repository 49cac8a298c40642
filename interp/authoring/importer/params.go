package importer

import (
	"slices"
	"strings"

	"scn/interp/authoring/internal/hclout"
	"scn/lang/spec"
	"scn/stdlib/jsonv"
)

// param is a property as a param or field block would declare it.
type param struct {
	name, kind         string
	description        string
	optional, nullable bool
	constraints        []jsonv.Member
	nested             []param
}

// writeSchema writes blocks of a kind where they compile back to the same schema, and else the schema itself.
func writeSchema(b *hclout.Block, kind string, schema jsonv.Value) {
	params, ok := paramsOf(schema)
	if ok && withoutProperties(schema).Len() == 1 && (len(params) > 0 || kind == "param") {
		writeParams(b, kind, params)
	} else {
		b.Set("schema", schema)
	}
}

func writeParams(b *hclout.Block, kind string, params []param) {
	for _, p := range params {
		block := b.Block(kind, p.name).Expr("type", p.kind)
		block.Text("description", p.description).Flag("optional", p.optional).Flag("nullable", p.nullable)
		for _, constraint := range p.constraints {
			block.Set(constraint.Key, constraint.Value)
		}
		writeParams(block, kind, p.nested)
	}
}

func withoutProperties(object jsonv.Value) jsonv.Value {
	return object.Without("properties", "required", "additionalProperties")
}

// paramsOf reads the properties of an object that allows no others, as blocks imply.
func paramsOf(object jsonv.Value) (params []param, ok bool) {
	if object.Get("type").Text() != "object" || !object.Get("additionalProperties").Equal(jsonv.Bool(false)) || !object.Has("properties") {
		return nil, false
	}
	required := object.Get("required").Items()
	if object.Has("required") && len(required) == 0 {
		return nil, false
	}
	for name, node := range object.Get("properties").Members() {
		p := param{name: name, optional: len(required) == 0 || required[0].Text() != name}
		if !p.optional {
			required = required[1:]
		}
		if name == "" || !p.read(node) {
			return nil, false
		}
		params = append(params, p)
	}
	return params, len(required) == 0
}

// read takes a property apart from the outside in, and reports whether nothing is left over.
func (p *param) read(node jsonv.Value) bool {
	if node.Kind() != jsonv.KindObject {
		return false
	}
	if types := node.Get("type").Items(); len(types) == 2 && types[1].Text() == "null" {
		if node.Has("enum") && !slices.ContainsFunc(node.Get("enum").Items(), jsonv.Value.IsNull) {
			return false // nullable would add null to it
		}
		p.nullable, node = true, node.With("type", types[0])
	}
	p.description = node.Get("description").Text()
	if p.description != "" {
		node = node.Without("description")
	}
	node = p.takeConstraints(node, "whole", "array", "object")
	var wrappers []string
	for {
		wrapper, inner := unwrap(node)
		if wrapper == "" {
			break
		}
		wrappers, node = append(wrappers, wrapper+"("), inner
	}
	node = p.takeConstraints(node, "", "string", "number")
	base := strings.Replace(node.Get("type").Text(), "boolean", "bool", 1)
	if !node.Has("type") {
		base = "any"
	}
	if nested, ok := paramsOf(node); ok && len(nested) > 0 {
		p.nested, node = nested, withoutProperties(node)
	}
	p.kind = strings.Join(wrappers, "") + base + strings.Repeat(")", len(wrappers))
	return node.Without("type").Len() == 0 && slices.Contains(spec.BaseTypes(), base)
}

// unwrap reads a list or a map that says nothing but what its items are.
func unwrap(node jsonv.Value) (wrapper string, inner jsonv.Value) {
	switch kind := node.Get("type").Text(); {
	case node.Len() != 2:
	case kind == "array" && node.Get("items").Kind() == jsonv.KindObject:
		return "list", node.Get("items")
	case kind == "object" && node.Get("additionalProperties").Kind() == jsonv.KindObject:
		return "map", node.Get("additionalProperties")
	}
	return "", node
}

// takeConstraints moves out of a node the constraints on some types that a block can state.
func (p *param) takeConstraints(node jsonv.Value, types ...string) jsonv.Value {
	own := strings.Replace(node.Get("type").Text(), "integer", "number", 1)
	var taken []string
	for keyword, value := range node.Members() {
		appliesTo, isConstraint := spec.ConstrainedType(keyword)
		fits := own == "" || slices.Contains([]string{own, "", "whole"}, appliesTo)
		if isConstraint && fits && slices.Contains(types, appliesTo) && (!value.IsNull() || keyword == "default") {
			p.constraints, taken = append(p.constraints, jsonv.Pair(keyword, value)), append(taken, keyword)
		}
	}
	return node.Without(taken...)
}
