// Package tooldefs reads tool definitions as OpenAI, Anthropic, Gemini and
// MCP write them: one, a list, or either inside a request or response.
//
// These forms are a file format of the language, which must read them with no
// adapter at hand. So they live here alone, and the adapters read a request's tools through this package.
package tooldefs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Definition is one function.
type Definition struct {
	Name        string
	Description string
	Schema      jsonv.Value // JSON Schema with the type object
	Strict      bool
	Deferred    bool
}

// Set is the functions of a document, in order.
type Set struct {
	Tools   []Definition
	Skipped []string // names the entries that are not functions, such as a vendor's built-in tools
}

// Parse reads a JSON text that must define at least one function.
func Parse(text string) (*Set, error) {
	document, err := jsonv.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("it is not JSON: %w", err)
	}
	set, err := Read(document)
	if err == nil && len(set.Tools) == 0 {
		err = errors.New("it defines no functions in the form of OpenAI, Anthropic, Gemini or MCP")
	}
	return set, err
}

// Read collects the functions in a document.
func Read(document jsonv.Value) (*Set, error) {
	set := &Set{}
	if err := set.collect(document); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, tool := range set.Tools {
		if seen[tool.Name] {
			return nil, fmt.Errorf("it defines %q twice", tool.Name)
		}
		seen[tool.Name] = true
	}
	return set, nil
}

func (s *Set) collect(node jsonv.Value) error {
	if node.Kind() == jsonv.KindArray {
		for _, item := range node.Items() {
			if err := s.collect(item); err != nil {
				return err
			}
		}
		return nil
	}
	for _, envelope := range []string{"functionDeclarations", "function_declarations"} {
		if inner := node.Get(envelope); inner.Depth() > 0 {
			for key, value := range node.Without(envelope).Members() { // Gemini's built-in tools may stand beside its functions
				if value.Kind() == jsonv.KindObject {
					s.Skipped = append(s.Skipped, key)
				}
			}
			return s.collect(inner)
		}
	}
	name, kind := node.Get("name").Text(), node.Get("type").Text()
	schema := schemaOf(node)
	for _, envelope := range []string{"result", "tools", "functions", "function"} {
		if inner := node.Get(envelope); inner.Depth() > 0 && schema.IsNull() {
			return s.collect(inner)
		}
	}
	switch {
	case name == "" || kind != "" && kind != "function" && schema.IsNull():
		// Never a value, which might be a key.
		s.Skipped = append(s.Skipped, cmp.Or(name, kind, strings.Join(node.Keys(), ", "), node.Kind().String()))
		return nil
	case schema.IsNull():
		schema = jsonv.Object(jsonv.Pair("properties", jsonv.Object()))
	case schema.Kind() != jsonv.KindObject:
		return fmt.Errorf("the parameters of %q are %s, not a JSON Schema object", name, schema.Kind())
	}
	if !schema.Has("type") {
		schema = jsonv.Merge(jsonv.Object(jsonv.Pair("type", jsonv.String("object"))), schema)
	}
	s.Tools = append(s.Tools, Definition{name, node.Get("description").Text(), fromOpenAPI(schema), node.Get("strict").IsTrue(), node.Get("defer_loading").IsTrue()})
	return nil
}

func schemaOf(function jsonv.Value) jsonv.Value {
	for _, key := range []string{"input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema", "parameters"} {
		if schema := function.Get(key); !schema.IsNull() {
			return schema
		}
	}
	return jsonv.Value{}
}

// fromOpenAPI rewrites what Gemini's own dialect spells differently: types in capitals, and counts as strings.
func fromOpenAPI(schema jsonv.Value) jsonv.Value {
	if schema.Kind() != jsonv.KindObject {
		return schema
	}
	each := func(_ string, item jsonv.Value) jsonv.Value { return fromOpenAPI(item) }
	return schema.Map(func(keyword string, value jsonv.Value) jsonv.Value {
		switch {
		case keyword == "type" && value.Kind() == jsonv.KindString:
			return jsonv.String(strings.ToLower(value.Text()))
		case keyword == "properties" || keyword == "anyOf" || keyword == "$defs":
			return value.Map(each)
		case keyword == "items":
			return fromOpenAPI(value)
		case slices.Contains([]string{"minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"}, keyword):
			if count, err := jsonv.Number(value.Text()); err == nil {
				return count
			}
		}
		return value
	})
}
