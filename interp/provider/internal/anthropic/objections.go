package anthropic

import (
	"fmt"
	"slices"

	"scn/interp/provider/wire"
	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

var parameterName = lazy.Regexp(`^[A-Za-z0-9_.-]{1,64}$`)

// Objections implements wire.Protocol.
func (Protocol) Objections(d *wire.Draft) (objections []string) {
	var size strictSize
	for _, tool := range d.Tools {
		schema, isStrict := d.ToolSchema(tool, strict.Anthropic)
		if keyword := wire.RootCombinator(schema); keyword != "" {
			objections = append(objections, fmt.Sprintf("Anthropic rejects %s at the root of a tool's schema, as in %s; move it into a parameter", keyword, tool.Name))
		}
		for _, name := range schema.Get("properties").Keys() {
			if !parameterName().MatchString(name) {
				objections = append(objections, fmt.Sprintf("Anthropic rejects the parameter %q of %s; use up to 64 ASCII letters, digits, _, . and -", name, tool.Name))
			}
		}
		if isStrict {
			size.tools++
			size.add(schema)
		}
	}
	if !d.AnswerSchema.IsNull() {
		if schema, isStrict := d.AnswerForm(strict.Anthropic); isStrict {
			size.add(schema)
		}
	}
	return append(objections, size.objections()...)
}

// strictSize is what Anthropic limits, over all the strict schemas of a request.
type strictSize struct{ tools, optional, unions int }

// add counts the parameters that are reached without following a reference, as the API does.
func (s *strictSize) add(schema jsonv.Value) {
	for name, property := range schema.Get("properties").Members() {
		if !slices.ContainsFunc(schema.Get("required").Items(), jsonv.String(name).Equal) {
			s.optional++
		}
		if property.Has("anyOf") || property.Get("type").Kind() == jsonv.KindArray {
			s.unions++
		}
		s.add(property)
	}
	for _, alternative := range schema.Get("anyOf").Items() {
		s.add(alternative)
	}
	if schema.Has("items") {
		s.add(schema.Get("items"))
	}
}

func (s *strictSize) objections() (objections []string) {
	limit := func(count, most int, what string) {
		if count > most {
			objections = append(objections, fmt.Sprintf("most Claude models take at most %d %s in a request, and it has %d; make fewer tools strict", most, what, count))
		}
	}
	limit(s.tools, 20, "strict tools")
	limit(s.optional, 24, "optional parameters of strict schemas")
	limit(s.unions, 16, "parameters of several types in strict schemas")
	return objections
}
