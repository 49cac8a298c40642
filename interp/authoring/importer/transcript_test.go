package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scn/interp/authoring/importer"
	"scn/lang"
	"scn/stdlib/jsonv"
)

// sampleLog reads one conversation, as a protocol logs it.
func sampleLog(t testing.TB, protocol string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", protocol+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func protocols() []string { return []string{"openai-chat", "openai-responses", "anthropic", "gemini"} }

func transcript(t rapid.TB, text string, until int) (*importer.Result, *lang.Plan) {
	t.Helper()
	result, err := importer.Transcript(source(text), importer.Choice{Until: until})
	sound(t, result, err)
	return result, result.Plans[0]
}

func results(t rapid.TB, plan *lang.Plan, steps ...lang.Step) (texts []string) {
	t.Helper()
	trial, _ := play(t, plan, steps...)
	for _, call := range trial.Calls() {
		texts = append(texts, call.Result)
	}
	return texts
}

func TestEveryProtocolGivesTheSameScenario(t *testing.T) {
	want, err := os.ReadFile("testdata/trip.hcl")
	if err != nil {
		t.Fatal(err)
	}
	for _, protocol := range protocols() {
		result, _ := transcript(t, sampleLog(t, protocol), 0)
		got := result.HCL
		if strings.HasPrefix(protocol, "openai") { // which has no error flag
			got = strings.Replace(got, "returns = \"sold out\"", "error = \"sold out\"", 1)
		}
		if got != string(want) {
			t.Errorf("%s gives:\n%s", protocol, got)
		}
	}
}

func TestEachCallGetsItsOwnRecordInAnyOrder(t *testing.T) {
	messages := []string{`{"role":"user","content":"Go."}`}
	for i, id := range []string{`A-17`, `it's\\\"18`, `A-17`} {
		messages = append(messages,
			fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":"%d","function":{"name":"get","arguments":%q}}]}`, i, `{"id":"`+id+`"}`),
			fmt.Sprintf(`{"role":"tool","tool_call_id":"%d","content":"result %[1]d"}`, i))
	}
	_, plan := transcript(t, "["+strings.Join(messages, ",")+"]", 0)
	const first, second = `get {"id":"A-17"}`, `get {"id":"it's\\\"18"}`
	want := []string{"result 1", "result 0", `{"error":"not_found","retryable":false}`, "result 2", "result 2"}
	if got := results(t, plan, calling(second, first, `get {"id":"A-19"}`, first, first)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, failed := play(t, plan, calling(first, second), calling(first), lang.Step{Text: "Done."}); !slices.Equal(failed, []string{"trajectory"}) {
		t.Errorf("calls that the log has in two replies, made in one, fail %v", failed)
	}
}

func TestACallWithMoreArgumentsIsAnotherCall(t *testing.T) {
	logged := []string{`{}`, `{"page":{"a":1}}`, `{"page":{"a":1,"b":2}}`}
	messages := []string{`{"role":"user","content":"Go."}`}
	for i, args := range logged {
		messages = append(messages,
			fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":"%d","function":{"name":"get","arguments":%q}}]}`, i, args),
			fmt.Sprintf(`{"role":"tool","tool_call_id":"%d","content":"result %[1]d"}`, i))
	}
	_, plan := transcript(t, "["+strings.Join(messages, ",")+"]", 0)
	want := []string{"result 2", "result 1", "result 0", `{"error":"not_found","retryable":false}`}
	if got := results(t, plan, calling("get "+logged[2], "get "+logged[1], "get {}", `get {"page":"bogus"}`)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheChecksTellRightFromWrong(t *testing.T) {
	_, plan := transcript(t, sampleLog(t, "anthropic"), 0)
	const oslo, rome = `weather {"city":"Oslo"}`, `weather {"city":"Rome"}`
	book, say := calling(`book {"city":"Rome"}`), lang.Step{Text: "Well?"}
	for name, c := range map[string]struct {
		steps []lang.Step
		fails string
	}{
		"swapped":          {[]lang.Step{calling(rome, oslo), say, book, say}, ""},
		"one at a time":    {[]lang.Step{calling(oslo), calling(rome), say, book, say}, ""},
		"a wrong argument": {[]lang.Step{calling(oslo, rome), say, calling(`book {"city":"Oslo"}`), say}, "trajectory"},
		"booked unasked":   {[]lang.Step{calling(oslo, rome), book, say, say}, "timing"},
		"booked first":     {[]lang.Step{book, calling(oslo), say, calling(rome), say}, "trajectory"},
		"no calls":         {[]lang.Step{say, say}, "timing trajectory"},
	} {
		if _, failed := play(t, plan, c.steps...); strings.Join(failed, " ") != c.fails {
			t.Errorf("%s fails %v, want %q", name, failed, c.fails)
		}
	}
	if got := results(t, plan, calling(rome, oslo)); !slices.Equal(got, []string{`{"sky": "clear"}`, `{"sky":"rain","mm":1.50}`}) {
		t.Errorf("swapped calls get %q", got)
	}
}

func TestUntil(t *testing.T) {
	log := sampleLog(t, "gemini")
	for until, want := range []string{"Oslo or Rome? 1", " 1", "Book it. 0", " 0"} {
		_, plan := transcript(t, log, until)
		if got := fmt.Sprint(plan.User, " ", len(plan.Followups)); got != want || len(plan.History) != until {
			t.Errorf("--until %d: the user and follow-ups are %q, after %d turns", until, got, len(plan.History))
		}
	}
	_, err := importer.Transcript(source(log), importer.Choice{Until: 4})
	contains(t, fmt.Sprint(err), "--until must be from 0 to 3")
}

func chat(messages ...string) string {
	return `{"tools":[{"name":"f","input_schema":{"type":"object","properties":{"n":{"type":"integer"}}}}],"messages":[` + strings.Join(messages, ",") + `]}`
}

func said(role, text string) string {
	return fmt.Sprintf(`{"role":%q,"content":%s}`, role, jsonv.String(text))
}

func called(name, args, result string) string {
	return fmt.Sprintf(`{"role":"assistant","tool_calls":[{"id":"1","function":{"name":%q,"arguments":%s}}]},{"role":"tool","tool_call_id":"1","content":%s}`,
		name, jsonv.String(args), jsonv.String(result))
}

func TestPromptsArgumentsAndResultsSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		system, user := anyText().Draw(t, "system"), "?"+anyText().Draw(t, "user")
		args := jsonv.Object(jsonv.Pair("x", anyValue(2).Draw(t, "args"))).String()
		want := []string{anyValue(3).Draw(t, "value").String(), anyText().Draw(t, "text")}
		_, plan := transcript(t, chat(said("system", system), said("user", user), called("f", args, want[0]), called("f", args, want[1])), 0)
		steps := plan.Script("reference").Steps
		if got := results(t, plan, steps...); plan.System != system || plan.User != user || steps[0].Calls[0].Args != args || !slices.Equal(got, want) {
			t.Fatalf("got %q, %q, %q and %q", plan.System, plan.User, steps[0].Calls[0].Args, got)
		}
	})
}

func TestRejectedCallsUseUpNoCount(t *testing.T) {
	log := chat(said("user", "Go."), called("f", `{"n":"1"}`, "bad"), called("g", `{}`, "unknown"), called("f", `{"n":`, "broken"),
		called("f", `{"n":1}`, "first"), called("f", `{"n":2}`, "second"))
	result, plan := transcript(t, log, 0)
	if got := results(t, plan, plan.Script("as_logged").Steps...); !slices.Equal(got[3:], []string{"first", "second"}) {
		t.Errorf("the results are %q", got)
	}
	contains(t, strings.Join(result.Notes, "\n"), "f in turn 1 is left out", "g in turn 2 is left out", "f in turn 3 is left out")
	for until := range 6 {
		transcript(t, log, until)
	}
}

func TestAToolThatWasOnlyCalledWronglyIsNoDecoy(t *testing.T) {
	_, plan := transcript(t, chat(said("user", "Go."), called("f", `{"n":"1"}`, "bad"), said("assistant", "Sorry.")), 0)
	if plan.Tool("f").Decoy {
		t.Error("f is a decoy")
	}
}

func TestWhatCannotBeShownIsNamed(t *testing.T) {
	hello := said("user", "Hello.")
	for log, note := range map[string]string{
		chat(`{"role":"user","content":[{"type":"image_url"}]}`):            `In messages[0], "image_url" is left out`,
		`{"contents":[{"parts":[{"text":"See."},{"inlineData":{}}]}]}`:      `In contents[0], "inlineData" is left out`,
		`{"input":[` + hello + `,{"type":"web_search_call"}]}`:              `"web_search_call" is left out`,
		`{"input":"Hello.","temperature":"low"}`:                            "The temperature is left out",
		`{"input":"Hello.","top_p":0.5}`:                                    "params in scn.hcl: top_p",
		`{"input":"Hello.","text":{"format":{"schema":{"type":"object"}}}}`: "The schema for the reply is left out",
		`[` + hello + `,` + called("g", "{}", "1") + `]`:                    "The log defines no tools",
		chat(said("assistant", "Welcome."), hello):                          "The reply in messages[0] is left out",
		chat(hello, hello):                                                              "is joined to the user's message",
		chat(hello, said("developer", "Be brief.")):                                     "moved to the system prompt",
		chat(hello, called("f", "{}", "1"), said("user", "Stop.")):                      "--until 1 keeps it",
		chat(hello, `{"role":"assistant","function_call":{"name":"f"}}`):                "no result for f in turn 1",
		`{"tool_choice":"none",` + chat(hello, called("f", "{}", "1"))[1:]:              `The tool_choice "none" is left out`,
		`{"input":"Hello.","tools":[{"type":"mcp"},{"name":"f","defer_loading":true}]}`: "Deferred tools are offered from the start",
	} {
		result, _ := transcript(t, log, 0)
		contains(t, strings.Join(result.Notes, "\n"), note)
	}
}

func TestStructuredOutputBecomesAnAnswer(t *testing.T) {
	_, plan := transcript(t, `{"response_format":{"type":"json_schema","json_schema":{"schema":{"type":"object","properties":{"ok":{"type":"boolean"}},`+
		`"additionalProperties":false}}},`+chat(said("user", "Well?"), said("assistant", `{"ok":true}`))[1:], 0)
	if plan.Answer == nil || !plan.Answer.Native || plan.Answer.Schema.Shape.Field("ok") == nil {
		t.Errorf("the answer is %+v", plan.Answer)
	}
}

func TestKeysStayBehind(t *testing.T) {
	body := chat(said("user", "Mine is sk-SECRET4abcdefghijklmnopqrstuv."), called("f", "{}", "Sent SECRET-one, SECRET-two and SECRET-three."))
	body = `{"api_key":"SECRET-three","metadata":{"a":"SECRET"},"mcp_servers":[{"authorization_token":"SECRET"}],` + body[1:]
	result, _ := transcript(t, `{"url":"/v1?key=SECRET-two","headers":{"Authorization":"Bearer SECRET-one","X-Team":"SECRET"},"body":`+body+`}`, 0)
	if all := result.HCL + strings.Join(result.Notes, ""); strings.Contains(all, "SECRET") {
		t.Errorf("a key got through:\n%s", all)
	}
	contains(t, result.HCL, "Sent [redacted], [redacted] and [redacted].", "A key in messages[0] is replaced")
}

func FuzzTranscript(f *testing.F) {
	for i, protocol := range protocols() {
		log, _ := jsonv.Parse(sampleLog(f, protocol))
		f.Add(log.String(), uint8(i))
	}
	f.Add(chat(said("user", "Go."), called("g", "", ""), said("user", "Again."), called("f", "[", ""), called("f", "", "1")), uint8(1))
	f.Fuzz(importsSoundly)
}

func FuzzTraces(f *testing.F) {
	const (
		ask    = `{"role":"user","parts":[{"type":"text","content":"Free?"}]}`
		call   = `{"role":"assistant","parts":[{"type":"tool_call","id":"c1","name":"room","arguments":{"n":4}}]}`
		result = `{"role":"tool","parts":[{"type":"tool_call_response","id":"c1","response":"vacant"}]}`
		span   = `{"name":"chat","context":{"trace_id":"0xa1","span_id":"0xb%d"},"status":{"status_code":"OK"},"attributes":{%s}}`
		output = `"llm.output_messages.0.message.`
	)
	for _, seed := range []string{
		fmt.Sprintf(span, 1, `"gen_ai.request.temperature":0,"gen_ai.request.max_tokens":9,"gen_ai.tool.definitions":[{"type":"function","name":"room"}],`+
			`"gen_ai.input.messages":[`+ask+","+call+","+result+`],"gen_ai.output.messages":[{"role":"assistant","parts":[{"type":"text","content":"Yes."}]}]`),
		fmt.Sprintf(span, 1, `"gen_ai.input.messages":[`+ask+`],"gen_ai.output.messages":[`+call+"]") +
			fmt.Sprintf(span, 2, `"gen_ai.operation.name":"execute_tool","gen_ai.tool.name":"room","gen_ai.tool.call.id":"c1","gen_ai.tool.call.result":"vacant"`),
		fmt.Sprintf(span, 1, `"llm.input_messages.0.message.role":"user","llm.input_messages.0.message.content":"Hi",`+output+`role":"assistant",`+
			output+`tool_calls.0.tool_call.function.name":"room",`+output+`tool_calls.0.tool_call.function.arguments":"{}"`),
		`{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"a1","spanId":"b1","attributes":[{"key":"gen_ai.prompt.0.role","value":{"stringValue":"user"}},` +
			`{"key":"gen_ai.prompt.0.content","value":{"stringValue":"Hi"}},{"key":"gen_ai.request.max_tokens","value":{"intValue":"9"}}]}]}]}]}`,
		`[{"type":"human","content":"Hi"},{"type":"ai","content":"","tool_calls":[{"id":"c","name":"f","args":{"a":"${b}"}}]},{"type":"tool","tool_call_id":"c","status":"error","content":"No."}]`,
	} {
		if _, err := importer.Transcript(source(seed), importer.Choice{}); err != nil {
			f.Fatal(err)
		}
		f.Add(seed, uint8(0))
	}
	f.Fuzz(importsSoundly)
}

// importsSoundly lets a log be refused, but not for a lint error in what the importer itself wrote.
func importsSoundly(t *testing.T, text string, until uint8) {
	result, err := importer.Transcript(source(text), importer.Choice{Until: int(until % 4)})
	if err == nil || strings.Contains(err.Error(), "valid scenario") && !strings.Contains(err.Error(), "nest") {
		sound(t, result, err)
	}
}
