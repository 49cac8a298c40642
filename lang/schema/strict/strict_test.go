package strict_test

import (
	"strings"
	"testing"

	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// form rewrites an object with the one optional property p.
func form(t *testing.T, dialect strict.Dialect, property string) (rewritten, described string, err error) {
	t.Helper()
	schema, err := jsonv.Parse(`{"type":"object","properties":{"p":` + property + `},"$defs":{"s":{"type":"string"}}}`)
	if err != nil {
		t.Fatal(err)
	}
	whole, keywords, err := dialect.Form(schema)
	return whole.Get("properties", "p").String(), strings.Join(keywords, " "), err
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		dialect                   strict.Dialect
		property, want, described string
	}{
		{strict.OpenAI, `{"type":"string","enum":["a"],"minLength":1}`, `{"type":["string","null"],"enum":["a",null],"description":"{minLength: 1}"}`, "minLength"},
		{strict.OpenAI, `{"type":["string","null"],"description":"D","format":"uri","default":"x"}`,
			`{"type":["string","null"],"description":"D\n\n{format: \"uri\", default: \"x\"}"}`, "format default"},
		{strict.OpenAI, `{"$ref":"#/$defs/s","description":"D"}`, `{"anyOf":[{"anyOf":[{"$ref":"#/$defs/s"}],"description":"D"},{"type":"null"}]}`, ""},
		{strict.Anthropic, `{"allOf":[{"$ref":"#/$defs/s"}],"description":"D"}`, `{"$ref":"#/$defs/s","description":"D"}`, ""},
		{strict.Anthropic, `{"allOf":[{"type":"string"},{"const":"a"}]}`, `{"allOf":[{"type":"string"},{"const":"a"}]}`, ""},
		{strict.Anthropic, `{"type":["string","null"],"enum":["a",null]}`, `{"enum":["a",null]}`, ""},
		{strict.OpenAI, `{"$ref":"#"}`, `{"anyOf":[{"$ref":"#"},{"type":"null"}]}`, ""},
		{strict.OpenAI, `{"type":"object","properties":{"not":{"type":"integer"}},"required":["not"]}`,
			`{"type":["object","null"],"properties":{"not":{"type":"integer"}},"required":["not"],"additionalProperties":false}`, ""},
		{strict.Anthropic, `{"type":"array","minItems":2,"items":{"type":"integer","maximum":3}}`,
			`{"type":"array","items":{"type":"integer","description":"{maximum: 3}"},"description":"{minItems: 2}"}`, "maximum minItems"},
		{strict.Anthropic, `{"oneOf":[{"$ref":"#/$defs/s"},{"const":1}]}`, `{"anyOf":[{"$ref":"#/$defs/s"},{"const":1}]}`, ""},
	} {
		if got, described, err := form(t, c.dialect, c.property); got != c.want || described != c.described || err != nil {
			t.Errorf("%s of %s:\ngot  %s describing %q, %v\nwant %s describing %q", c.dialect, c.property, got, described, err, c.want, c.described)
		}
	}
}

func TestWhatCannotBeExpressed(t *testing.T) {
	for property, want := range map[string]string{
		`{}`:                "a value of any type",
		`{"type":"array"}`:  "a list whose items have no type",
		`{"type":"object"}`: "an object whose keys are not all declared",
		`{"$ref":"#"}`:      "a recursive schema",
		`{"type":"object","additionalProperties":{"type":"string"}}`: "an object whose keys are not all declared",
		`{"allOf":[{"$ref":"#/$defs/s"},{"const":"a"}]}`:             "allOf",
		`{"type":"object","properties":{}}`:                          "an object whose keys are not all declared",
	} {
		if _, _, err := form(t, strict.Anthropic, property); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", property, err, want)
		}
	}
}

func TestReferencesLeadToDefinitions(t *testing.T) {
	for source, want := range map[string]string{
		`{"type":"object","properties":{"from":{"type":"string"},"to":{"$ref":"#/properties/from"}},"required":["to"]}`: `{"type":"object",` +
			`"properties":{"from":{"type":["string","null"]},"to":{"$ref":"#/$defs/scn_shared_1"}},"required":["from","to"],"additionalProperties":false,` +
			`"$defs":{"scn_shared_1":{"type":"string"}}}`,
		`{"$ref":"#/$defs/a","$defs":{"a":{"type":"object","properties":{"n":{"const":1}},"required":["n"]}}}`: `{"type":"object",` +
			`"properties":{"n":{"const":1}},"required":["n"],` +
			`"$defs":{"a":{"type":"object","properties":{"n":{"const":1}},"required":["n"],"additionalProperties":false}},"additionalProperties":false}`,
	} {
		schema, _ := jsonv.Parse(source)
		if got, _, err := strict.OpenAI.Form(schema); got.String() != want || err != nil {
			t.Errorf("got  %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestAllOfOnOpenAI(t *testing.T) {
	if got, _, err := form(t, strict.OpenAI, `{"allOf":[{"$ref":"#/$defs/s"}]}`); got != `{"anyOf":[{"$ref":"#/$defs/s"},{"type":"null"}]}` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	for _, property := range []string{`{"allOf":[{"type":"string"},{"const":"a"}]}`, `{"allOf":[{"type":"object","properties":{"a":{"const":1}}}]}`} {
		if got, _, err := form(t, strict.OpenAI, property); err == nil {
			t.Errorf("%s became %s", property, got)
		}
	}
}
