// Package strict holds the rules of the vendors' constrained decoding. Lint asks it
// what no vendor can express, and an adapter has it rewrite a schema for one.
package strict

import (
	"errors"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Dialect is one vendor's subset.
type Dialect int

// The dialects.
const (
	OpenAI    Dialect = iota // every property is required, so optional ones become nullable
	Anthropic                // no bounds and no recursion
)

func (d Dialect) String() string { return [...]string{"OpenAI", "Anthropic"}[d] }

// Form returns schema in the dialect, and the constraints that had to be left
// out. If the form would forbid values that a caller needs, such as the keys
// of a map, the error names what cannot be expressed.
func (d Dialect) Form(schema jsonv.Value) (form jsonv.Value, dropped []string, err error) {
	if obstacles := Obstacles(schema); len(obstacles) > 0 {
		return form, nil, errors.New(obstacles[0].What)
	}
	switch {
	case schema.Get("type").Text() != "object":
		return form, nil, errors.New("a root that is not an object")
	case d == Anthropic && recurs(schema, schema, map[string]bool{}):
		return form, nil, errors.New("a recursive schema")
	}
	if !schema.Has("properties") {
		schema = schema.With("properties", jsonv.Object()) // a tool without parameters
	}
	r := rewriter{dialect: d}
	form = r.schema(schema)
	return form, r.dropped, r.err
}

type rewriter struct {
	dialect Dialect
	dropped []string
	err     error
}

func (r *rewriter) schema(schema jsonv.Value) jsonv.Value {
	if schema.Has("prefixItems") || schema.Get("items").Kind() == jsonv.KindBool {
		r.err = errors.New("a list whose items are not all of one type")
	}
	members := make([]jsonv.Member, 0, schema.Len()+2)
	for key, value := range schema.Members() {
		switch key {
		case "properties", "$defs", "definitions":
			value = r.named(value)
		case "items":
			value = r.schema(value)
		case "anyOf", "oneOf":
			key, value = "anyOf", r.listed(value)
		case "$schema", "$id", "$comment", "examples", "deprecated", "readOnly", "writeOnly":
			continue
		default:
			if !r.dialect.accepts(key, value) || r.dialect == OpenAI && schema.Has("$ref") && key != "$ref" {
				r.drop(key)
				continue
			}
		}
		members = append(members, jsonv.Pair(key, value))
	}
	if hasType(schema, "object") || schema.Has("properties") {
		members = append(members, r.closing(jsonv.Object(members...))...)
	}
	return jsonv.Object(members...)
}

func (r *rewriter) drop(keyword string) {
	if !slices.Contains(r.dropped, keyword) {
		r.dropped = append(r.dropped, keyword)
	}
}

func (r *rewriter) named(schemas jsonv.Value) jsonv.Value {
	members := make([]jsonv.Member, 0, schemas.Len())
	for name, schema := range schemas.Members() {
		members = append(members, jsonv.Pair(name, r.schema(schema)))
	}
	return jsonv.Object(members...)
}

func (r *rewriter) listed(schemas jsonv.Value) jsonv.Value {
	items := make([]jsonv.Value, schemas.Len())
	for i, schema := range schemas.Items() {
		items[i] = r.schema(schema)
	}
	return jsonv.Array(items...)
}

// closing returns the members that close an object to undeclared properties.
func (r *rewriter) closing(object jsonv.Value) []jsonv.Member {
	closed := jsonv.Pair("additionalProperties", jsonv.Bool(false))
	if r.dialect != OpenAI {
		return []jsonv.Member{closed}
	}
	var properties []jsonv.Member
	for name, schema := range object.Get("properties").Members() {
		if !holds(object.Get("required"), jsonv.String(name)) {
			schema = nullable(schema)
		}
		properties = append(properties, jsonv.Pair(name, schema))
	}
	all := jsonv.Object(properties...)
	return []jsonv.Member{jsonv.Pair("properties", all), jsonv.Pair("required", jsonv.Strings(all.Keys()...)), closed}
}

func (d Dialect) accepts(keyword string, value jsonv.Value) bool {
	switch keyword {
	case "type", "title", "description", "enum", "const", "required", "additionalProperties", "$ref":
		return true
	case "pattern": // neither has lookaround
		return !slices.ContainsFunc([]string{"(?=", "(?!", "(?<=", "(?<!"}, func(s string) bool { return strings.Contains(value.Text(), s) })
	case "format":
		shared := []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
		return slices.Contains(shared, value.Text()) || d == Anthropic && value.Text() == "uri"
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems":
		return d == OpenAI
	case "minItems":
		return d == OpenAI || value.Float() <= 1
	case "default":
		return d == Anthropic
	}
	return false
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

// recurs reports whether a reference below value leads back to itself. The
// map holds true for references being followed, and false for those found sound.
func recurs(root, value jsonv.Value, following map[string]bool) bool {
	if ref := value.Get("$ref").Text(); ref != "" {
		open, seen := following[ref]
		if open {
			return true
		}
		if !seen {
			following[ref] = true
			if recurs(root, root.Get(strings.Split(ref, "/")[1:]...), following) {
				return true
			}
			following[ref] = false
		}
	}
	return slices.ContainsFunc(value.Items(), func(item jsonv.Value) bool { return recurs(root, item, following) })
}
