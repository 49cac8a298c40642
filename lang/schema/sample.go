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
	shape := &Shape{}
	values = slices.DeleteFunc(slices.Clone(values), jsonv.Value.IsNull)
	if len(values) == 0 || slices.ContainsFunc(values, func(v jsonv.Value) bool { return v.Kind() != values[0].Kind() }) {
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
	if shape.Type == "array" || len(keys) > mostFields {
		shape.Item = ShapeOf(items...)
		return shape
	}
	for _, key := range keys {
		shape.Fields = append(shape.Fields, Field{Name: key, Shape: ShapeOf(byKey[key]...)})
	}
	return shape
}
