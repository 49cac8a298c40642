package schema_test

import (
	"testing"

	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

func TestAPatternThatCannotRunRefusesNothing(t *testing.T) {
	for _, text := range []string{
		`{"type": "string", "not": {"pattern": "^(?!x)"}}`,
		`{"type": "string", "if": {"pattern": "^(?!x)"}, "then": false}`,
		`{"oneOf": [{"type": "string", "pattern": "^(?!x)"}, {"const": "x"}]}`,
	} {
		source, _ := jsonv.Parse(text)
		compiled, problems := schema.Compile(source)
		if compiled == nil || len(problems) != 1 {
			t.Fatalf("%s: got %v, want one warning", text, problems)
		}
		if _, err := compiled.Read(jsonv.String("x"), false); err != nil {
			t.Errorf("%s refuses a valid value: %v", text, err)
		}
		if _, err := compiled.Read(jsonv.Int(1), false); err == nil {
			t.Errorf("%s accepts a number", text)
		}
	}
}
