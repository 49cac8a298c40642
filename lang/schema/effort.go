package schema

import (
	"errors"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"scn/stdlib/jsonv"
)

const maxReferences = 100_000

var errTooIntricate = errors.New("checking it would follow more than the limit of 100,000 references in the schema")

// effort counts the references that the validator would follow. It tries every
// branch of a union and cannot be stopped, so a recursive one takes it
// exponential time and memory on a deep value.
type effort struct{ references int }

// within reports whether validating value stays below the limit.
func (e *effort) within(s *jsonschema.Schema, value jsonv.Value) bool {
	if s == nil {
		return true
	}
	if s.Ref != nil || s.DynamicRef != nil || s.RecursiveRef != nil {
		e.references++
		if e.references > maxReferences {
			return false
		}
	}
	if !e.all(value, s.Ref, s.DynamicRef, s.RecursiveRef, s.Not, s.If, s.Then, s.Else) ||
		!e.all(value, s.AllOf...) || !e.all(value, s.AnyOf...) || !e.all(value, s.OneOf...) {
		return false
	}
	for key, item := range value.Members() {
		if !e.all(item, propertySchemas(s, key)...) || !e.within(s.PropertyNames, jsonv.String(key)) ||
			!e.all(value, s.DependentSchemas[key], asSchema(s.Dependencies[key])) {
			return false
		}
	}
	if value.Kind() == jsonv.KindArray {
		for i, item := range value.Items() {
			if !e.all(item, itemSchema(s, i), s.Contains, s.UnevaluatedItems) {
				return false
			}
		}
	}
	return true
}

func (e *effort) all(value jsonv.Value, schemas ...*jsonschema.Schema) bool {
	return !slices.ContainsFunc(schemas, func(s *jsonschema.Schema) bool { return !e.within(s, value) })
}

func propertySchemas(s *jsonschema.Schema, key string) []*jsonschema.Schema {
	var schemas []*jsonschema.Schema
	if property := s.Properties[key]; property != nil {
		schemas = append(schemas, property)
	}
	for pattern, property := range s.PatternProperties {
		if pattern.MatchString(key) {
			schemas = append(schemas, property)
		}
	}
	if schemas == nil {
		return []*jsonschema.Schema{asSchema(s.AdditionalProperties), s.UnevaluatedProperties}
	}
	return schemas
}

// itemSchema reads the keywords of both 2020-12 and the drafts before it.
func itemSchema(s *jsonschema.Schema, i int) *jsonschema.Schema {
	first, rest := s.PrefixItems, s.Items2020
	switch items := s.Items.(type) {
	case *jsonschema.Schema:
		rest = items
	case []*jsonschema.Schema:
		first, rest = items, asSchema(s.AdditionalItems)
	}
	if i < len(first) {
		return first[i]
	}
	return rest
}

func asSchema(keyword any) *jsonschema.Schema {
	s, _ := keyword.(*jsonschema.Schema)
	return s
}
