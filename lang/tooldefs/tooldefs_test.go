package tooldefs_test

import (
	"fmt"
	"testing"

	"scn/lang/tooldefs"
)

func TestParse(t *testing.T) {
	const (
		schema = `{"type":"object","properties":{"a":{"type":"string"}}}`
		plain  = `[{f D ` + schema + ` false false}]`
	)
	for text, want := range map[string]string{
		`[{"type":"function","function":{"name":"f","description":"D","parameters":` + schema + `}}]`:                         plain + ` []`,
		`{"tools":[{"type":"web_search"},{"type":"function","name":"f","description":"D","parameters":` + schema + `}]}`:      plain + ` [web_search]`,
		`{"result":{"tools":[{"name":"f","description":"D","inputSchema":` + schema + `},"sk-secret"]}}`:                      plain + ` [a string]`,
		`[{"googleSearch":{},"functionDeclarations":[{"name":"f","description":"D","parametersJsonSchema":` + schema + `}]}]`: plain + ` [googleSearch]`,

		`[{"type":"bash_20250124","name":"bash"},{"name":"f","strict":true,"defer_loading":true,"input_schema":{}}]`: `[{f  {"type":"object"} true true}] [bash]`,
		`{"name":"f","parameters":{"type":"OBJECT","properties":{"type":{"type":"ARRAY","maxItems":"2"}}}}`:          `[{f  {"type":"object","properties":{"type":{"type":"array","maxItems":2}}} false false}] []`,

		`{"name":"f"}`:                   `[{f  {"type":"object","properties":{}} false false}] []`,
		`[{"name":"f"},{"name":"f"}]`:    `it defines "f" twice`,
		`{"name":"f","parameters":"{}"}`: `the parameters of "f" are a string, not a JSON Schema object`,
		`[{"type":"file_search"}]`:       `it defines no functions in the form of OpenAI, Anthropic, Gemini or MCP`,
	} {
		set, err := tooldefs.Parse(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(set.Tools, set.Skipped)
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
