package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"scn/stdlib/jsonv"
)

// isFlat reports whether a schema says no more than plainlyValid checks. Most
// do, and the validator would spend a twentieth of a trial's CPU on them.
func isFlat(source jsonv.Value) bool {
	only := func(node jsonv.Value, keywords ...string) bool {
		return node.Kind() == jsonv.KindObject && node.Without(append(keywords, "type", "title", "description")...).Len() == 0
	}
	return source.Get("type").Text() == "object" && only(source, "properties", "required", "additionalProperties") &&
		!slices.ContainsFunc(source.Get("properties").Items(), func(property jsonv.Value) bool { return !only(property, "pattern") })
}

// plainlyValid accepts an object of declared scalars under a flat schema. What it does not accept may still be valid.
func plainlyValid(flat *jsonschema.Schema, value jsonv.Value) bool {
	for key, item := range value.Members() {
		property := flat.Properties[key]
		if property == nil || len(property.Types) == 0 || !item.IsScalar() || !hasType(item, property.Types) ||
			property.Pattern != nil && !property.Pattern.MatchString(item.Text()) {
			return false
		}
	}
	return value.Kind() == jsonv.KindObject && !slices.ContainsFunc(flat.Required, func(name string) bool { return !value.Has(name) })
}
