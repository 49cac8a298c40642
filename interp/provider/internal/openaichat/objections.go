package openaichat

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/provider/wire"
	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// Objections implements wire.Protocol. They hold for both of OpenAI's protocols.
func (Protocol) Objections(d *wire.Draft) (objections []string) {
	for _, tool := range d.Tools {
		schema, _ := d.ToolSchema(tool, strict.OpenAI)
		if keyword := wire.RootCombinator(schema); keyword != "" {
			objections = append(objections, fmt.Sprintf("OpenAI has rejected %s at the root of a tool's schema, as in %s; move it into a parameter", keyword, tool.Name))
		}
		if path := listWithoutItems(schema, []string{tool.Name}); path != nil {
			objections = append(objections, fmt.Sprintf("OpenAI and Azure reject a list without items, as at %s; give its items a type", strings.Join(path, ".")))
		}
		if tool.Name == "tool_search" {
			objections = append(objections, "xAI and OpenAI's Codex backend keep the name tool_search for themselves; rename the tool")
		}
	}
	return objections
}

// listWithoutItems returns the path to the first such list in a schema, or nil.
func listWithoutItems(schema jsonv.Value, path []string) []string {
	for name := range schema.Get("type").Scalars() {
		if name.Text() == "array" && !schema.Has("items") {
			return path
		}
	}
	for keyword, value := range schema.Members() {
		switch keyword {
		case "items", "additionalProperties":
			if found := listWithoutItems(value, slices.Concat(path, []string{keyword})); found != nil {
				return found
			}
		case "properties", "$defs", "definitions", "anyOf", "oneOf", "allOf":
			for i, inner := range value.Items() {
				if found := listWithoutItems(inner, slices.Concat(path, []string{keyword, value.KeyAt(i).Text()})); found != nil {
					return found
				}
			}
		}
	}
	return nil
}
