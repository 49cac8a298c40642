package schema

import (
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// mostFields is where an object stops being a record, and is taken for a table whose values are all of a kind.
const mostFields = 200

// ShapeOf returns what some values have in common. Its Type is empty if they are of different types.
func ShapeOf(values ...jsonv.Value) *Shape {
	return common(slices.DeleteFunc(slices.Clone(values), jsonv.Value.IsNull), ShapeOf)
}

// AnyKey stands, in a sample of an object, for a key that only a trial can tell.
const AnyKey = "\x00"

// ShapeOfSamples is ShapeOf for values that are known in part: null stands for anything.
func ShapeOfSamples(samples ...jsonv.Value) *Shape { return common(samples, ShapeOfSamples) }

func common(values []jsonv.Value, inner func(...jsonv.Value) *Shape) *Shape {
	shape := &Shape{}
	if len(values) == 0 || slices.ContainsFunc(values, func(v jsonv.Value) bool { return v.IsNull() || v.Kind() != values[0].Kind() }) {
		return shape
	}
	shape.Type = [...]string{"", "boolean", "integer", "string", "array", "object"}[values[0].Kind()]
	var items []jsonv.Value
	var keys []string
	byKey := map[string][]jsonv.Value{}
	for _, value := range values {
		if shape.Type == "integer" && strings.ContainsAny(value.Text(), ".eE") {
			shape.Type = "number"
		}
		items = append(items, value.Items()...)
		for key, item := range value.Members() {
			if byKey[key] == nil {
				keys = append(keys, key)
			}
			byKey[key] = append(byKey[key], item)
		}
	}
	if shape.Type == "array" || len(keys) > mostFields || byKey[AnyKey] != nil {
		shape.Item = inner(items...)
		return shape
	}
	for _, key := range keys {
		shape.Fields = append(shape.Fields, Field{Name: key, Shape: inner(byKey[key]...)})
	}
	return shape
}

// WithNumbers returns a shape of some values, with "integer" or "number" as the type of all its numbers.
func (s *Shape) WithNumbers(kind string) *Shape {
	if s == nil {
		return nil
	}
	retyped := &Shape{Type: s.Type, Item: s.Item.WithNumbers(kind)}
	if s.Type == "integer" || s.Type == "number" {
		retyped.Type = kind
	}
	for _, field := range s.Fields {
		retyped.Fields = append(retyped.Fields, Field{Name: field.Name, Shape: field.WithNumbers(kind)})
	}
	return retyped
}

// Sample returns a sample, as ShapeOfSamples reads them, of the values that have this shape.
func (s *Shape) Sample() jsonv.Value { return s.sample(map[*Shape]bool{}) }

// sample follows each shape once, since they may be recursive.
func (s *Shape) sample(seen map[*Shape]bool) jsonv.Value {
	if s == nil || seen[s] {
		return jsonv.Value{}
	}
	seen[s] = true
	switch {
	case s.Fields != nil:
		members := make([]jsonv.Member, len(s.Fields))
		for i, field := range s.Fields {
			members[i] = jsonv.Pair(field.Name, field.sample(seen))
		}
		if s.Open {
			members = append(members, jsonv.Pair(AnyKey, jsonv.Value{}))
		}
		return jsonv.Object(members...)
	case s.Type == "object":
		return jsonv.Object(jsonv.Pair(AnyKey, s.Item.sample(seen)))
	case s.Type == "array":
		return jsonv.Array(s.Item.sample(seen))
	}
	return map[string]jsonv.Value{"string": jsonv.String(""), "integer": jsonv.Int(0), "number": jsonv.Float(0.5), "boolean": jsonv.Bool(false)}[s.Type]
}
