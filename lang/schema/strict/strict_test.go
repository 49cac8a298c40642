package strict_test

import (
	"strings"
	"testing"

	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// form rewrites an object with the one optional property p.
func form(t *testing.T, dialect strict.Dialect, property string) (rewritten, dropped string, err error) {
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
		dialect                 strict.Dialect
		property, want, dropped string
	}{
		{strict.OpenAI, `{"type":"string","enum":["a"],"minLength":1}`, `{"type":["string","null"],"enum":["a",null]}`, "minLength"},
		{strict.OpenAI, `{"type":["string","null"],"format":"uri"}`, `{"type":["string","null"]}`, "format"},
		{strict.OpenAI, `{"$ref":"#/$defs/s","title":"T"}`, `{"anyOf":[{"$ref":"#/$defs/s"},{"type":"null"}]}`, "title"},
		{strict.OpenAI, `{"$ref":"#"}`, `{"anyOf":[{"$ref":"#"},{"type":"null"}]}`, ""},
		{strict.OpenAI, `{"type":"object","properties":{"not":{"type":"integer"}},"required":["not"]}`,
			`{"type":["object","null"],"properties":{"not":{"type":"integer"}},"required":["not"],"additionalProperties":false}`, ""},
		{strict.Anthropic, `{"type":"array","minItems":2,"items":{"type":"integer","maximum":3}}`, `{"type":"array","items":{"type":"integer"}}`, "minItems maximum"},
		{strict.Anthropic, `{"oneOf":[{"$ref":"#/$defs/s"},{"const":1}]}`, `{"anyOf":[{"$ref":"#/$defs/s"},{"const":1}]}`, ""},
	} {
		if got, dropped, err := form(t, c.dialect, c.property); got != c.want || dropped != c.dropped || err != nil {
			t.Errorf("%s of %s:\ngot  %s without %q, %v\nwant %s without %q", c.dialect, c.property, got, dropped, err, c.want, c.dropped)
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
		`{"allOf":[{"type":"string"},{"const":"a"}]}`:                "allOf here",
		`{"type":"object","properties":{}}`:                          "an object whose keys are not all declared",
	} {
		if _, _, err := form(t, strict.Anthropic, property); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", property, err, want)
		}
	}
}
