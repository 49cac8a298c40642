package protocols_test

import (
	"fmt"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/transcript"
)

func TestEverySettingAndAHistory(t *testing.T) {
	const (
		full      = `{"type":"object","properties":{"n":{"type":"integer","minimum":1}}}`
		openAI    = `{"type":"object","properties":{"n":{"type":["integer","null"],"minimum":1}},"required":["n"],"additionalProperties":false}`
		anthropic = `{"type":"object","properties":{"n":{"type":"integer","description":"{minimum: 1}"}},"additionalProperties":false}`
	)
	for name, want := range map[string]struct{ body, notice string }{
		"openai-chat": {body: `{"model":"m","messages":[{"role":"system","content":"S"},{"role":"user","content":"Go."},
			{"role":"assistant","content":null,"tool_calls":[{"id":"h","type":"function","function":{"name":"f","arguments":"{\"n\":1}"}}]},
			{"role":"tool","tool_call_id":"h","content":"boom"},{"role":"user","content":"Well?"}],
			"tools":[{"type":"function","function":{"name":"f","parameters":` + openAI + `,"strict":true}}],
			"temperature":0.5,"max_tokens":64,"tool_choice":{"type":"function","function":{"name":"f"}},"parallel_tool_calls":false,
			"response_format":{"type":"json_schema","json_schema":{"name":"answer","strict":true,"schema":` + openAI + `}},
			"stream":true,"stream_options":{"include_usage":true}}`},
		"openai-responses": {body: `{"model":"m","instructions":"S","input":[{"role":"user","content":"Go."},
			{"type":"function_call","call_id":"h","name":"f","arguments":"{\"n\":1}"},
			{"type":"function_call_output","call_id":"h","output":"boom"},{"role":"user","content":"Well?"}],
			"tools":[{"type":"function","name":"f","parameters":` + openAI + `,"strict":true}],
			"temperature":0.5,"max_output_tokens":64,"tool_choice":{"type":"function","name":"f"},"parallel_tool_calls":false,
			"text":{"format":{"type":"json_schema","name":"answer","strict":true,"schema":` + openAI + `}},
			"store":false,"include":["reasoning.encrypted_content"],"stream":true}`},
		"anthropic": {notice: "lacks minimum, which tool f states", body: `{"model":"m","system":"S","messages":[{"role":"user","content":"Go."},
			{"role":"assistant","content":[{"type":"tool_use","id":"h","name":"f","input":{"n":1}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"h","content":"boom","is_error":true}]},{"role":"user","content":"Well?"}],
			"tools":[{"name":"f","input_schema":` + anthropic + `,"strict":true}],
			"temperature":0.5,"max_tokens":64,"tool_choice":{"type":"tool","name":"f","disable_parallel_tool_use":true},
			"output_config":{"format":{"type":"json_schema","schema":` + anthropic + `}},"stream":true}`},
		"gemini": {notice: "parallel_calls = false was not sent", body: `{"systemInstruction":{"parts":[{"text":"S"}]},"contents":[{"role":"user","parts":[{"text":"Go."}]},
			{"role":"model","parts":[{"functionCall":{"id":"h","name":"f","args":{"n":1}},"thoughtSignature":"skip_thought_signature_validator"}]},
			{"role":"user","parts":[{"functionResponse":{"id":"h","name":"f","response":{"error":"boom"}}}]},{"role":"user","parts":[{"text":"Well?"}]}],
			"tools":[{"functionDeclarations":[{"name":"f","parametersJsonSchema":` + full + `}]}],
			"toolConfig":{"functionCallingConfig":{"mode":"ANY","allowedFunctionNames":["f"]}},
			"generationConfig":{"temperature":0.5,"maxOutputTokens":64,"responseMimeType":"application/json","responseJsonSchema":` + full + `}}`},
	} {
		t.Run(name, func(t *testing.T) {
			c := converse(t, name, true)
			r := &c.request
			r.System, r.Temperature, r.MaxTokens, r.ParallelCalls, r.AnswerSchema = "S", new(0.5), 64, new(false), parse(t, full)
			r.ToolChoice = provider.ToolChoice{Mode: provider.ChoiceRequired, Name: "f"}
			r.Tools = []provider.Tool{{Name: "f", Schema: parse(t, full), Strict: true}}
			withHistory(c)
			sameJSON(t, c.nextBody().Raw, want.body)
			if want.notice != "" {
				c.noted(want.notice)
			}
		})
	}
}

// withHistory adds a failed call that the model did not make, and a user's message after it.
func withHistory(c *conversation) {
	c.request.Messages = append(c.request.Messages,
		provider.Message{Role: provider.RoleModel, Calls: []provider.Call{{ID: "h", Name: "f", Args: `{"n":1}`}}},
		provider.Message{Role: provider.RoleTool, Results: []provider.Result{{CallID: "h", Name: "f", Text: "boom", IsError: true}}},
		provider.Message{Role: provider.RoleUser, Text: "Well?"})
}

func TestNothingIsSentThatWasNotAskedFor(t *testing.T) {
	for name, want := range map[string]string{
		"openai-chat":      `["model","messages"]`,
		"openai-responses": `["model","input","store","include"]`,
		"anthropic":        `["model","messages","max_tokens"]`,
		"gemini":           `["contents"]`,
	} {
		c := converse(t, name, false)
		c.request.Tools, c.request.ToolChoice.Mode = nil, provider.ChoiceNone
		equal(t, c.nextBody().Get("@keys").Raw, want)
	}
}

func TestToolUseCanBeSwitchedOff(t *testing.T) {
	for name, want := range map[string]string{
		"openai-chat":      `"tool_choice":"none"`,
		"openai-responses": `"tool_choice":"none"`,
		"anthropic":        `"tool_choice":{"type":"none"}`,
		"gemini":           `{"mode":"NONE"}`,
	} {
		c := converse(t, name, false)
		c.request.ToolChoice.Mode, c.request.ParallelCalls = provider.ChoiceNone, new(false)
		contains(t, c.nextBody().Raw, want)
	}
}

func TestStrictThatCannotBeExpressedIsReported(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t)
		const schema = `{"type":"object","additionalProperties":{"type":"string"}}`
		c.request.Tools = append(c.request.Tools, provider.Tool{Name: "g", Strict: true, Schema: parse(t, schema)})
		contains(t, c.nextBody().Raw, schema)
		c.noted("strict")
	})
}

func TestParamsAreMergedDeeply(t *testing.T) {
	c := converse(t, "gemini", false)
	c.request.System, c.request.Temperature, c.request.MaxTokens = "S", new(0.0), 9
	c.model.Params = parse(t, `{"generationConfig":{"temperature":null,"topK":3},"systemInstruction":null,"tools":[{"googleSearch":{}}]}`)
	sameJSON(t, c.nextBody().Raw,
		`{"contents":[{"role":"user","parts":[{"text":"Go."}]}],"generationConfig":{"maxOutputTokens":9,"topK":3},"tools":[{"googleSearch":{}}]}`)
}

func TestChatAdaptsToWhatAServerDemands(t *testing.T) {
	for complaint, want := range map[string]string{
		"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.": `"max_completion_tokens":64`,
		"Function call is missing a thought_signature":                              `"tool_calls":[{"extra_content":{"google":{"thought_signature":"skip_`,
		"The `reasoning_content` in the thinking mode must be passed back":          `{"reasoning_content":"","role":"assistant"`,
		"Unexpected role 'user' after role 'tool'":                                  `"content":"(empty reply)"},{"role":"user"`,
		"stream_options: extra inputs are not permitted":                            `"stream":true}`,
	} {
		c := converse(t, "openai-chat", true, answer{400, `{"error":{"message":` + q(complaint) + `}}`}, chatReply(`"content":"Hi"`, "stop"))
		c.request.MaxTokens = 64
		withHistory(c)
		c.reply()
		parse(t, c.lastSent())
		contains(t, c.lastSent(), want)
		equal(t, c.request.Messages[1].Echo == nil, true)
	}
}

func TestAPausedTurnIsResumed(t *testing.T) {
	const claude = `{"content":[{"type":"text","text":%q}],"stop_reason":%q,"usage":{"input_tokens":10,"output_tokens":2}}`
	const gemini = `{"candidates":[{"content":{"parts":[{"text":%q}]},"finishReason":%q,"continuationToken":"T"}],` +
		`"usageMetadata":{"promptTokenCount":10,"candidatesTokenCount":2}}`
	for name, p := range map[string]struct{ format, pause, stop, resumes string }{
		"anthropic": {claude, "pause_turn", "end_turn", `{"role":"assistant","content":[{"type":"text","text":"Hel"}]}]`},
		"gemini":    {gemini, "CONTINUATION", "STOP", `"continuationToken":"T"`},
	} {
		paused := ok(fmt.Sprintf(p.format, "Hel", p.pause))
		c := converse(t, name, false, paused, ok(fmt.Sprintf(p.format, "lo", p.stop)), paused)
		reply := c.reply()
		equal(t, reply.Text, "Hello")
		equal(t, reply.Usage.Input, 20)
		equal(t, parse(t, "["+string(reply.Echo)+"]").Len(), 2)
		contains(t, c.lastSent(), p.resumes)

		equal(t, c.reply().Finish, provider.Truncated)
		equal(t, len(c.request.Log.Exchanges), 2+9)
	}
}

func TestCommentaryIsNoFinalAnswer(t *testing.T) {
	const commentary = `{"type":"message","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]}`
	c := converse(t, "openai-responses", false, ok(`{"status":"completed","output":[`+commentary+
		`,{"type":"message","phase":"final_answer","content":[{"type":"output_text","text":"42"}]}]}`))
	equal(t, c.reply().Text, "42")
	contains(t, c.nextBody().Raw, commentary)
}

func TestARequestIsReadAsItWasWritten(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{text: "Both.", calls: []call{{"a", "f", `{"x":1}`}, {"b", "f", `{"x":2}`}}})
		c.request.System, c.request.Temperature, c.request.MaxTokens = "S", new(0.5), 64
		c.request.ToolChoice = provider.ToolChoice{Mode: provider.ChoiceRequired, Name: "f"}
		c.reply()
		read, err := transcript.Read(parse(t, c.nextBody().Raw), c.protocol)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, fmt.Sprintln(read.System, read.Temperature, read.MaxTokens, read.ToolChoice), "S 0.5 64 f\n")
		equal(t, fmt.Sprint(read.Tools.Tools), fmt.Sprintf("[{f Does it. %s false false}]", c.request.Tools[0].Schema))
		var said []string
		for _, turn := range read.Turns {
			said = append(said, turn.User, turn.Text)
			for _, call := range turn.Calls {
				said = append(said, call.ID, call.Name, call.RawArgs, call.Result)
			}
		}
		equal(t, strings.Join(said, " "), `Go. Both. a f {"x":1} done b f {"x":2} done`)
	})
}
