// Package strict holds the rules of the vendors' constrained decoding. Lint asks it
// what no vendor can express, and an adapter has it rewrite a schema for one.
package strict

import (
	"errors"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Dialect is one vendor's subset of JSON Schema.
type Dialect int

// The dialects.
const (
	OpenAI    Dialect = iota // every property is required, so optional ones become nullable
	Anthropic                // no bounds and no recursion
)

func (d Dialect) String() string { return [...]string{"OpenAI", "Anthropic"}[d] }

// Form returns schema in the dialect, and the keywords that the dialect lacks.
// Those are moved into the descriptions, since the model is still held to them.
// If the form would forbid values that a caller needs, such as the keys of a
// map, the error names what cannot be expressed.
func (d Dialect) Form(schema jsonv.Value) (form jsonv.Value, described []string, err error) {
	if obstacles := Obstacles(schema); len(obstacles) > 0 {
		return form, nil, errors.New(obstacles[0].What)
	}
	root := schema
	if root.Has("$ref") { // a root must be an object itself
		root = jsonv.Merge(Resolve(schema, root.Get("$ref").Text()), root.Without("$ref"))
	}
	switch {
	case root.Get("type").Text() != "object":
		return form, nil, errors.New("a root that is not an object")
	case d == Anthropic && recurs(schema, schema, map[string]bool{}):
		return form, nil, errors.New("a recursive schema")
	}
	if !root.Has("properties") {
		root = root.With("properties", jsonv.Object()) // a tool without parameters
	}
	r := rewriter{dialect: d, source: schema}
	form = r.withHoisted(r.schema(root))
	return form, r.described, r.err
}

func (d Dialect) accepts(keyword string, value jsonv.Value) bool {
	switch keyword {
	case "type", "title", "description", "enum", "const", "required", "additionalProperties":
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
