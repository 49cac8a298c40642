package strict

import (
	"errors"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

type rewriter struct {
	dialect   Dialect
	source    jsonv.Value // the whole schema, into which references point
	hoisted   []string    // the references whose targets become definitions
	described []string
	err       error
}

func (r *rewriter) schema(schema jsonv.Value) jsonv.Value {
	if schema.Has("allOf") && !r.expressesAllOf(schema) {
		r.err = errors.New("allOf")
	}
	schema = unwrapped(schema)
	if schema.Has("$ref") && !schema.Has("properties") {
		schema = schema.Without("type") // the target has it, and closing this object would forbid the target's properties
	}
	if schema.Has("prefixItems") || schema.Get("items").Kind() == jsonv.KindBool {
		r.err = errors.New("a list whose items are not all of one type")
	}
	members := make([]jsonv.Member, 0, schema.Len()+2)
	var lacking []jsonv.Member
	for key, value := range schema.Members() {
		switch key {
		case "properties", "$defs", "definitions", "allOf":
			value = r.each(value)
		case "items":
			value = r.schema(value)
		case "anyOf", "oneOf":
			key, value = "anyOf", r.each(value)
		case "$ref":
			key, value = r.reference(value.Text(), schema.Len() > 1)
		case "$schema", "$id", "$comment", "deprecated", "readOnly", "writeOnly":
			continue
		default:
			if !r.dialect.accepts(key, value) {
				lacking = append(lacking, jsonv.Pair(key, value))
				continue
			}
		}
		members = append(members, jsonv.Pair(key, value))
	}
	form := r.describe(jsonv.Object(members...), lacking)
	if r.dialect == Anthropic && form.Has("enum") && form.Get("type").Kind() == jsonv.KindArray {
		form = form.Without("type") // the API rejects a list of types beside an enum, which says as much
	}
	if hasType(schema, "object") || schema.Has("properties") {
		return r.closed(form)
	}
	return form
}

// expressesAllOf reports whether the dialect has a form for a schema's allOf.
// Closing each of several objects to the others' properties would leave no valid
// value. OpenAI's form of even one would invite nulls that are not read as absent.
func (r *rewriter) expressesAllOf(schema jsonv.Value) bool {
	parts, merges := schema.Get("allOf").Items(), !unwrapped(schema).Has("allOf")
	switch {
	case r.dialect == Anthropic:
		return merges || !slices.ContainsFunc(parts, func(part jsonv.Value) bool { return !isScalar(part) })
	case merges && parts[0].Has("$ref"):
		return isScalar(Resolve(r.source, parts[0].Get("$ref").Text()))
	}
	return merges && isScalar(parts[0])
}

func (r *rewriter) each(schemas jsonv.Value) jsonv.Value {
	return schemas.Map(func(_ string, schema jsonv.Value) jsonv.Value { return r.schema(schema) })
}

// describe appends keywords to a schema's description, as in "Seats.\n\n{maximum: 4}".
func (r *rewriter) describe(schema jsonv.Value, keywords []jsonv.Member) jsonv.Value {
	if len(keywords) == 0 {
		return schema
	}
	spelt := make([]string, len(keywords))
	for i, keyword := range keywords {
		spelt[i] = keyword.Key + ": " + keyword.Value.String()
		if !slices.Contains(r.described, keyword.Key) {
			r.described = append(r.described, keyword.Key)
		}
	}
	description := schema.Get("description").Text() + "\n\n{" + strings.Join(spelt, ", ") + "}"
	return schema.With("description", jsonv.String(strings.TrimLeft(description, "\n")))
}

// closed closes an object to undeclared properties.
func (r *rewriter) closed(object jsonv.Value) jsonv.Value {
	closing := jsonv.Pair("additionalProperties", jsonv.Bool(false))
	if r.dialect != OpenAI {
		return jsonv.Merge(object, jsonv.Object(closing))
	}
	var properties []jsonv.Member
	for name, schema := range object.Get("properties").Members() {
		if !holds(object.Get("required"), jsonv.String(name)) {
			schema = nullable(schema)
		}
		properties = append(properties, jsonv.Pair(name, schema))
	}
	all := jsonv.Object(properties...)
	return jsonv.Merge(object, jsonv.Object(jsonv.Pair("properties", all), jsonv.Pair("required", jsonv.Strings(all.Keys()...)), closing))
}

// unwrapped merges an allOf of one part into its schema. That is how older generators put a description beside a reference.
func unwrapped(schema jsonv.Value) jsonv.Value {
	parts := schema.Get("allOf").Items()
	if len(parts) != 1 || slices.ContainsFunc(parts[0].Keys(), schema.Has) {
		return schema
	}
	return jsonv.Merge(parts[0], schema.Without("allOf"))
}

// isScalar reports whether a schema states its values, and none is a list or an object.
func isScalar(schema jsonv.Value) bool {
	return slices.ContainsFunc([]string{"type", "enum", "const"}, schema.Has) && !schema.Has("$ref") && !hasType(schema, "object") && !hasType(schema, "array")
}

func nullable(schema jsonv.Value) jsonv.Value {
	null := jsonv.String("null")
	if !schema.Has("type") || schema.Has("const") || schema.Has("anyOf") {
		return jsonv.Object(jsonv.Pair("anyOf", jsonv.Array(schema, jsonv.Object(jsonv.Pair("type", null)))))
	}
	if schema.Has("enum") {
		schema = schema.With("enum", including(schema.Get("enum"), jsonv.Value{}))
	}
	return schema.With("type", including(types(schema), null))
}

func including(list, item jsonv.Value) jsonv.Value {
	if holds(list, item) {
		return list
	}
	return jsonv.Array(append(slices.Clone(list.Items()), item)...)
}

func holds(list, item jsonv.Value) bool { return slices.ContainsFunc(list.Items(), item.Equal) }

func types(schema jsonv.Value) jsonv.Value {
	named := schema.Get("type")
	if named.Kind() == jsonv.KindString {
		return jsonv.Array(named)
	}
	return named
}

func hasType(schema jsonv.Value, name string) bool {
	named := schema.Get("type")
	return named.Text() == name || holds(named, jsonv.String(name))
}
