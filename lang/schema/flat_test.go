package schema

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"scn/stdlib/jsonv"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	m.Run()
}

func TestTheShortCutAgreesWithTheValidator(t *testing.T) {
	pick := func(t *rapid.T, texts ...string) jsonv.Value {
		value, _ := jsonv.Parse(rapid.SampledFrom(texts).Draw(t, "json"))
		return value
	}
	object := func(t *rapid.T, texts ...string) jsonv.Value {
		var members []jsonv.Member
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 0, 2).Draw(t, "keys") {
			members = append(members, jsonv.Pair(key, pick(t, texts...)))
		}
		return jsonv.Object(members...)
	}
	shortCuts := 0
	rapid.Check(t, func(t *rapid.T) {
		properties := object(t, `{"type":"string"}`, `{"type":"string","pattern":"^x"}`, `{"type":"integer"}`, `{"type":["number","null"]}`,
			`{"type":"boolean"}`, `{"type":"integer","minimum":2}`, `{"type":"string","enum":["x"]}`, `{}`, `false`)
		source := jsonv.Merge(pick(t, `{}`, `{"required":["a"]}`, `{"additionalProperties":false}`, `{"minProperties":2}`),
			jsonv.Object(jsonv.Pair("type", jsonv.String("object")), jsonv.Pair("properties", properties)))
		compiled, _ := Compile(source)
		value := object(t, `"x"`, `"y"`, `1`, `1.0`, `1.5`, `true`, `null`, `[]`)
		if compiled.flat && plainlyValid(compiled.validator, value) {
			shortCuts++
		}
		if _, err := compiled.Read(value, false); (err == nil) != (compiled.validator.Validate(plain(value)) == nil) {
			t.Fatalf("%s under %s: %v", value, source, err)
		}
	})
	if shortCuts == 0 {
		t.Error("the short cut was never taken")
	}
}
