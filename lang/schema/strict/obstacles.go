package strict

import (
	"slices"

	"scn/stdlib/jsonv"
)

// Obstacle is a part of a schema that no dialect can express.
type Obstacle struct {
	Path []string // to the schema or keyword
	What string
}

// Obstacles lists what keeps a schema from having a strict form in any dialect.
// Bounds and formats are not among them, since a description can hold those.
func Obstacles(schema jsonv.Value) []Obstacle { return obstaclesAt(schema, nil) }

func obstaclesAt(schema jsonv.Value, path []string) (found []Obstacle) {
	schema, isRoot := unwrapped(schema), len(path) == 0
	below := func(steps ...string) []string { return slices.Concat(path, steps) }
	switch {
	case !slices.ContainsFunc([]string{"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"}, schema.Has):
		found = append(found, Obstacle{path, "a value of any type"})
	case hasType(schema, "object") && isMap(schema, isRoot):
		found = append(found, Obstacle{path, "an object whose keys are not all declared"})
	case hasType(schema, "array") && !schema.Has("items"):
		found = append(found, Obstacle{path, "a list whose items have no type"})
	}
	for keyword, value := range schema.Members() {
		switch {
		case slices.Contains([]string{"not", "if", "dependentRequired", "dependentSchemas", "patternProperties"}, keyword),
			isRoot && (keyword == "anyOf" || keyword == "oneOf"):
			found = append(found, Obstacle{below(keyword), keyword + " here"})
		case keyword == "items" && value.Kind() == jsonv.KindObject:
			found = append(found, obstaclesAt(value, below(keyword))...)
		case slices.Contains([]string{"properties", "$defs", "definitions", "anyOf", "oneOf"}, keyword):
			for i, item := range value.Items() {
				found = append(found, obstaclesAt(item, below(keyword, value.KeyAt(i).Text()))...)
			}
		}
	}
	return found
}

// isMap reports whether an object is meant to hold keys that it does not declare:
// it invites them, or declares none. At the root, declaring none is a tool without parameters.
func isMap(object jsonv.Value, isRoot bool) bool {
	if extra := object.Get("additionalProperties"); !extra.IsNull() {
		return !extra.Equal(jsonv.Bool(false))
	}
	return !isRoot && !object.Has("allOf") && !object.Has("$ref") && object.Get("properties").Len() == 0
}
