package importer_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scn/interp/authoring/importer"
	"scn/lang"
	"scn/stdlib/jsonv"
)

// anySchema makes valid schemas, many of which param blocks can state and many of which they nearly can.
func anySchema(t *rapid.T, kind string, depth int) jsonv.Value {
	sometimes := func() bool { return rapid.IntRange(0, 5).Draw(t, "sometimes") == 3 }
	inner := func(t *rapid.T) jsonv.Value {
		kinds := []string{"string", "integer", "boolean", "", "array", "object"}
		return anySchema(t, rapid.SampledFrom(kinds[:min(4+2*depth, 6)]).Draw(t, "kind"), depth-1)
	}
	node := jsonv.Object()
	if kind != "" {
		node = node.With("type", jsonv.String(kind))
	}
	switch {
	case kind == "array" && !sometimes():
		node = node.With("items", inner(t))
	case kind == "object" && sometimes():
		node = node.With("additionalProperties", inner(t))
	case kind == "object":
		properties := anyObject(rapid.Custom(inner)).Draw(t, "properties")
		node = node.With("properties", properties)
		if required := slices.DeleteFunc(slices.Clone(properties.Keys()), func(string) bool { return sometimes() }); len(required) > 0 {
			node = node.With("required", jsonv.Strings(required...))
		}
		if !sometimes() {
			node = node.With("additionalProperties", jsonv.Bool(false))
		}
	case kind == "string" && sometimes():
		node = node.With("enum", jsonv.Array(jsonv.String("a"), rapid.SampledFrom([]jsonv.Value{{}, jsonv.String("b")}).Draw(t, "second")))
	}
	const top = 3
	if depth == top {
		return node
	}
	if kind != "" && sometimes() {
		node = node.With("type", jsonv.Strings(kind, "null"))
	}
	if sometimes() {
		node = node.With("description", jsonv.String(anyText().Draw(t, "description")))
	}
	if sometimes() {
		node = node.With(rapid.SampledFrom([]string{"default", "const", "x-own"}).Draw(t, "keyword"), anyValue(2).Draw(t, "value"))
	}
	if sometimes() {
		node = node.With(rapid.SampledFrom([]string{"minimum", "maxLength", "maxItems", "maxProperties"}).Draw(t, "bound"), jsonv.Int(3))
	}
	return node
}

// sortedKeywords orders a schema's keywords, whose order blocks do not keep. Properties and values stay as they are.
func sortedKeywords(node jsonv.Value) jsonv.Value {
	if node.Kind() != jsonv.KindObject {
		return node
	}
	var members []jsonv.Member
	for _, key := range slices.Sorted(slices.Values(node.Keys())) {
		value := node.Get(key)
		switch key {
		case "properties":
			value = value.Map(func(_ string, item jsonv.Value) jsonv.Value { return sortedKeywords(item) })
		case "items", "additionalProperties":
			value = sortedKeywords(value)
		}
		members = append(members, jsonv.Pair(key, value))
	}
	return jsonv.Object(members...)
}

func TestThePlanOffersWhatWasImported(t *testing.T) {
	withParams := 0
	rapid.Check(t, func(t *rapid.T) {
		schema, description := anySchema(t, "object", 3), anyText().Draw(t, "description")
		definition := jsonv.Object(jsonv.Pair("name", jsonv.String("f")), jsonv.Pair("description", jsonv.String(description)), jsonv.Pair("input_schema", schema))
		result, err := importer.Tools(source(definition.String()))
		sound(t, result, err)
		tool := result.Plans[0].Tools[0]
		if tool.Description != description || sortedKeywords(tool.Schema.JSON).String() != sortedKeywords(schema).String() || len(result.Notes) > 0 {
			t.Fatalf("imported %s\noffered %q %s\n%s", definition, tool.Description, tool.Schema.JSON, result.HCL)
		}
		if strings.Contains(result.HCL, "param ") {
			withParams++
		}
	})
	if withParams == 0 {
		t.Error("no schema became param blocks")
	}
}

func TestWhatLintRejectsIsChangedAndNamed(t *testing.T) {
	for _, c := range []struct{ definition, schema, note string }{
		{`"strict":true,"parameters":{"type":"object","properties":{"a":{}}}`, `{"type":"object","properties":{"a":{}}}`,
			"f is not strict here. Strict mode cannot express a value of any type, at f.properties.a."},
		{`"parameters":{"type":"object","properties":{"a":{"type":"int","minimun":1}}}`, `{"type":"object","properties":{"a":{"x-type":"int","x-minimun":1}}}`,
			"In f.properties.a, minimun is now x-minimun"},
		{`"parameters":{"type":"object","anyOf":[{"required":true}]}`, `{"type":"object","anyOf":[{"x-required":true}]}`, "In f.anyOf.0, required is now x-required"},
		{`"parameters":{"type":"object","properties":{"items":{"items":{"type":"integer","enum":["1","2"]}}}}`,
			`{"type":"object","properties":{"items":{"items":{"type":"integer","x-enum":["1","2"]}}}}`, "In f.properties.items.items, enum is now x-enum"},
		{`"parameters":{"type":"dict"}`, `{"type":"object","x-type":"dict"}`, "the arguments must be an object"},
		{`"parameters":{"type":"object","not":{"$ref":"other.json"}}`, `{"type":"object","not":{"x-$ref":"other.json"}}`, "$ref is now x-$ref"},
		{`"parameters":{"type":"object","required":["a"],"properties":{"a":{"$ref":"#/$defs/Gone"}}}`,
			`{"type":"object","required":["a"],"properties":{"a":{"x-$ref":"#/$defs/Gone"}}}`, "In f.properties.a, $ref is now x-$ref"},
		{`"parameters":{"type":"object","$schema":"https://example.com/own"}`, `{"type":"object","x-$schema":"https://example.com/own"}`, "$schema is now x-$schema"},
	} {
		result, err := importer.Tools(source(`{"name":"f",` + c.definition + `}`))
		sound(t, result, err)
		if got := result.Plans[0].Tools[0].Schema.JSON.String(); got != c.schema {
			t.Errorf("%s became %s", c.definition, got)
		}
		contains(t, strings.Join(result.Notes, "\n"), c.note)
		contains(t, result.HCL, "# Changed or left out:\n# - ")
	}
}

func TestALongTextIsWrittenInAFormThatIsQuickToParse(t *testing.T) {
	for _, line := range []string{"It is $5, or 5% of $${x} and \\$.\n", "A line.\n"} {
		description := strings.Repeat(line, 2000)
		result, err := importer.Tools(source(`{"name":"f","description":` + jsonv.String(description).String() + "}"))
		sound(t, result, err)
		if pieces := strings.Count(result.HCL, "$") + strings.Count(result.HCL, "%") + strings.Count(result.HCL, "\n"); pieces > 100 {
			t.Errorf("the parser has %d pieces to join for %q", pieces, line)
		}
		if result.Plans[0].Tools[0].Description != description {
			t.Errorf("the lines %q are changed", line)
		}
	}
}

func TestImpossibleNamesAreChanged(t *testing.T) {
	result, err := importer.Tools(source(`[{"name":"a/b"},{"name":"a_b"},{"name":"x\n}"}]`))
	sound(t, result, err)
	if got := result.Plans[0].ToolNames(); !slices.Equal(got, []string{"a_b_1", "a_b", "x__"}) {
		t.Errorf("the names are %q", got)
	}
}

func TestAModelThatCallsNothingFails(t *testing.T) {
	result, err := importer.Tools(source(`{"name":"f"}`))
	sound(t, result, err)
	if _, failed := play(t, result.Plans[0], lang.Step{Text: "Done."}); !slices.Equal(failed, []string{"calls_a_tool"}) {
		t.Errorf("it fails %v", failed)
	}
}

func FuzzTools(f *testing.F) {
	f.Add(`[{"type":"function","function":{"name":"f","strict":true,"parameters":{"type":"object","properties":{"a":{"type":["array","null"],"items":{"enum":[1]}}},"required":["a"],"additionalProperties":false}}}]`)
	f.Add(`{"tools":[{"name":"g h","description":"${x}\n%{y}","defer_loading":true,"input_schema":{"$defs":{"A":{"type":"int"}},"anyOf":[{"$ref":"#/$defs/A"}]}},{"type":"web_search"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if result, err := importer.Tools(source(text)); err == nil || strings.Contains(err.Error(), "valid scenario") && !strings.Contains(err.Error(), "nest") {
			sound(t, result, err)
		}
	})
}
