package protocols_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/stdlib/trace"
)

func offering(t *testing.T, name, schema string) func(*provider.Request) {
	return func(r *provider.Request) {
		r.Tools = append(r.Tools, provider.Tool{Name: name, Schema: parse(t, schema)})
	}
}

// streamedArgs spells a call to f whose arguments come in these pieces, on each protocol that streams them.
func streamedArgs(args ...string) map[string]answer {
	const item = `"output_index":0,"item":{"type":"function_call","id":"fc","call_id":"a","name":"f","arguments":""}}`
	chat := []string{`{"index":0,"id":"a","function":{"name":"f"}}`}
	claude := []string{`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"f","input":{}}}`}
	responses := []string{`{"type":"response.output_item.added",` + item}
	for _, piece := range args {
		chat = append(chat, `{"index":0,"function":{"arguments":`+q(piece)+`}}`)
		claude = append(claude, `{"type":"content_block_delta","index":0,"delta":{"partial_json":`+q(piece)+`}}`)
		responses = append(responses, `{"type":"response.function_call_arguments.delta","item_id":"fc","delta":`+q(piece)+`}`)
	}
	return map[string]answer{
		"openai-chat":      fragments(chat...),
		"anthropic":        events(append(claude, `{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`, `{"type":"message_stop"}`)...),
		"openai-responses": events(append(responses, `{"type":"response.output_item.done",`+item, `{"type":"response.completed","response":{"output":[]}}`)...),
	}
}

func TestArgumentsAreAssembledAlikeOnEveryProtocol(t *testing.T) {
	for name, c := range map[string]struct {
		pieces []string
		want   string
	}{
		"a placeholder first":     {[]string{`{}`, `{"x":`, `1}`}, `{"x":1}`},
		"all so far in each":      {[]string{`{"x`, `{"x":`, `{"x":1}`}, `{"x":1}`},
		"the whole again":         {[]string{`{"x":`, `1}`, `{"x":1}`}, `{"x":1}`},
		"nesting that repeats":    {[]string{`{"x":`, `{"x":1}`, `}`}, `{"x":{"x":1}}`},
		"two objects":             {[]string{`{"x":1}`, `{"x":2}`}, `{"x":1}{"x":2}`},
		"a brace too many":        {[]string{`{}`, `}`}, `{}}`},
		"a doubled opening brace": {[]string{`{`, `{"x"`, `:1}`}, `{{"x":1}`},
	} {
		for protocol, reply := range streamedArgs(c.pieces...) {
			t.Run(name+"/"+protocol, quirk{protocol: protocol, answer: reply, calls: "a f " + c.want}.check)
		}
	}
}

func TestCallsInUnexpectedPlaces(t *testing.T) {
	const blank = `{"type":"function_call","call_id":"a","name":"f","arguments":""}`
	choice := func(message string) string { return `{"finish_reason":"tool_calls","message":{` + message + `}}` }
	twoChoices := ok(`{"choices":[` + choice(`"content":"Hi"`) + "," + choice(`"content":"Hi","tool_calls":[{"id":"a","function":{"name":"f","arguments":`+one+`}}]`) + `]}`)
	parts := func(parts string) answer {
		return ok(`{"candidates":[{"content":{"parts":[` + parts + `]},"finishReason":"STOP"}]}`)
	}
	checkQuirks(t, map[string]quirk{
		"a name in pieces": {calls: `a get_it {"x":1}`, note: "name in pieces", prepare: offering(t, "get_it", `{}`), answer: fragments(
			`{"index":0,"id":"a","function":{"name":"ge"}}`, `{"index":0,"function":{"name":"t_"}}`, `{"index":0,"function":{"name":"it","arguments":`+one+`}}`)},
		"names that join to no tool": {calls: `a ge ; scn000001 t {"x":1}`, answer: fragments(
			`{"index":0,"id":"a","function":{"name":"ge"}}`, `{"index":0,"function":{"name":"t","arguments":`+one+`}}`)},
		"a placeholder, and the name again": {calls: oneCall, answer: fragments(
			`{"index":0,"id":"a","function":{"name":"f","arguments":"{}"}}`, `{"index":0,"function":{"name":"f","arguments":`+one+`}}`)},
		"a second choice":          {answer: twoChoices, text: "Hi", calls: oneCall, note: "second choice"},
		"null for no parameters":   {answer: chatCall("now", `"null"`, "tool_calls"), prepare: offering(t, "now", `{"type":"object"}`), calls: "a now ", echoed: `"arguments":"{}"`},
		"null for some parameters": {answer: chatCall("f", `"null"`, "tool_calls"), calls: "a f null"},
		"arguments only in the last event": {protocol: "openai-responses", calls: oneCall, echoed: `"arguments":` + one, answer: events(
			`{"type":"response.output_item.done","item":`+blank+`}`, `{"type":"response.completed","response":{"output":[`+strings.Replace(blank, `""`, one, 1)+`]}}`)},
		"arguments in a nameless part": {protocol: "gemini", calls: oneCall, echoed: `[{"functionCall":{"id":"a","name":"f","args":{"x":1}},"thoughtSignature":"S"}]`,
			answer: parts(`{"functionCall":{"id":"a","name":"f","args":{}}},{"functionCall":{"args":{"x":1}},"thoughtSignature":"S"}`)},
		"a number that a double may have rounded": {protocol: "gemini", calls: `a f {"x":[9007199254740992]}`, note: "rounded",
			answer: parts(`{"functionCall":{"id":"a","name":"f","args":{"x":[9007199254740992]}}}`)},
	})
}

func TestASecondChoiceIsAnotherReplyOnlyIfOneWasAskedFor(t *testing.T) {
	for params, want := range map[string]string{`{"n":1}`: oneCall, `{"n":2}`: ""} {
		c := converse(t, "openai-chat", false, ok(`{"choices":[{"finish_reason":"stop","message":{"content":"Hi"}},`+
			`{"message":{"tool_calls":[{"id":"a","function":{"name":"f","arguments":`+one+`}}]}}]}`))
		c.model.Params = parse(t, params)
		equal(t, spell(c.reply().Calls), want)
	}
}

func TestReasoningLeftInTheText(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		for said, want := range map[string]string{
			"<thought>41?</thought>\n42":                      "42",
			"<thought>40?</thought> <thought>41?</thought>42": "42",
			"<thought>41?":            "",
			"</think>\n42":            "42",
			"It is <think>41</think>": "It is <think>41</think>",
			"41?</think>42":           "41?</think>42", // the server has given the reasoning apart
		} {
			equal(t, r.converse(t, say{text: said}).reply().Text, want)
		}
	})
	says := func(text string) answer { return chatReply(`"content":`+q(text), "stop") }
	checkQuirks(t, map[string]quirk{
		"a lone closing tag": {answer: says("41?\n</think>\n\n42"), text: "42", note: "reasoning", echoed: `41?\n</think>`},
		"in code":            {answer: says("Write `</think>`."), text: "Write `</think>`."},
		"in JSON":            {answer: says(`{"tag":"</think>"}`), text: `{"tag":"</think>"}`},
		"from the prompt":    {answer: says("No </think> here"), text: "No </think> here", prepare: func(r *provider.Request) { r.System = "Mind </think>." }},
	})
}

func TestAnAnswerMayMentionTheClosingTag(t *testing.T) {
	read := func(text string) string {
		return converse(t, "openai-chat", false, chatReply(`"content":`+q(text), "stop")).reply().Text
	}
	for _, answer := range []string{
		"It is 42. Qwen writes </think> before it answers.", "It is 42, and the tag is </think>", `The tag is "</think>" here.`, "Use **</think>** here.",
		"It is 42 (</think> is a tag).", "It is 42. </think>, you say?", "Like so:\n```xml\n</think>\n```", "答案是42，用</think>结束。",
	} {
		equal(t, read(answer), answer)
	}
	for _, thought := range []string{
		"Or 41?", "Or 41. ", "or 41", `Not "41"`, "Not `41`", "Or:\n```\n41\n```", "No ```json here.\n", "也许是41。",
	} {
		equal(t, read(thought+"</think>```\n42\n```"), "```\n42\n```")
	}
}

func TestAStumpIsNeverScored(t *testing.T) {
	halfCall := delta(`"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x"}}]`)
	for name, c := range map[string]struct {
		protocol string
		answer   answer
		says     string
	}{
		"closed within a call":        {answer: events(halfCall, "[DONE]"), says: "ended before"},
		"closed within reasoning":     {answer: events(delta(`"reasoning":"Hm"`), "[DONE]"), says: "ended before"},
		"closed within a think tag":   {answer: events(delta(`"content":"<think>Hm"`), "[DONE]"), says: "ended before"},
		"stopped within a call":       {"anthropic", ok(strings.Replace(streamedArgs(`{"x`)["anthropic"].body, `"tool_use"}}`, `null}}`, 1)), "ended before"},
		"an error field":              {answer: ok(events(hi).body + "error: {\"code\":500,\"message\":\"no slot\"}\n\ndata: [DONE]\n\n"), says: "no slot"},
		"an error field after data":   {answer: ok("data: " + hi + "\nerror: no slot\n\n"), says: "no slot"},
		"an error event with no data": {answer: ok(events(hi).body + "event: error\n\n"), says: "error inside"},
		"Groq's early stop":           {answer: events(delta(`"content":"Hi"`), `{"x_groq":{"error":"over_capacity"}}`, "[DONE]"), says: "over_capacity"},
	} {
		t.Run(name, func(t *testing.T) {
			contains(t, converse(t, cmp.Or(c.protocol, "openai-chat"), true, c.answer).failure().Error(), c.says)
		})
	}
}

func TestAnUpstreamsFinishReasonOnAnyProtocol(t *testing.T) {
	for protocol, format := range map[string]string{
		"openai-chat":      `{"choices":[{"message":{"content":"Hi"},"finish_reason":%q}]}`,
		"anthropic":        `{"content":[{"type":"text","text":"Hi"}],"stop_reason":%q}`,
		"gemini":           `{"candidates":[{"content":{"parts":[{"text":"Hi"}]},"finishReason":%q}]}`,
		"openai-responses": `{"output":[],"status":"incomplete","incomplete_details":{"reason":%q}}`,
	} {
		for reason, want := range map[string]string{
			"repetition":                fmt.Sprint(provider.Truncated, "the model kept repeating itself"),
			"schema_enforcement_failed": fmt.Sprint(provider.MalformedCall, "the output broke the schema of a strict tool or of the answer"),
			"length":                    fmt.Sprint(provider.Truncated),
			"SAFETY":                    fmt.Sprint(provider.Refused),
		} {
			reply := converse(t, protocol, false, ok(fmt.Sprintf(format, reason))).reply()
			equal(t, fmt.Sprint(reply.Finish, reply.Detail), want)
		}
	}
	late := converse(t, "openai-responses", false, ok(`{"output":[],"status":"incomplete","incomplete_details":{"reason":"reasoning_deadline_exceeded"}}`)).reply()
	equal(t, late.Finish, provider.Truncated)
	contains(t, late.Detail, "reasoning_deadline_exceeded")
}

func TestTokensAreCountedOnce(t *testing.T) {
	checkQuirks(t, map[string]quirk{
		"reasoning that the total shows to be included": {text: "Hi", usage: trace.Usage{Input: 5, Output: 20, Reasoning: 20}, answer: events(hi,
			`{"usage":{"prompt_tokens":5,"completion_tokens":20,"total_tokens":25,"completion_tokens_details":{"reasoning_tokens":22}}}`)},
		"reasoning that Vercel leaves out of the total": {text: "Hi", usage: trace.Usage{Input: 5, Output: 42, Reasoning: 22}, answer: events(hi,
			`{"usage":{"prompt_tokens":5,"completion_tokens":20,"total_tokens":25,"completion_tokens_details":{"reasoning_tokens":22},"market_cost":1}}`)},
		"thoughts among the candidates": {protocol: "gemini", usage: trace.Usage{Input: 5, Output: 20, Reasoning: 8}, answer: ok(
			`{"candidates":[{"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":5,"candidatesTokenCount":20,"thoughtsTokenCount":8,"totalTokenCount":25}}`)},
		"a compaction": {protocol: "anthropic", usage: trace.Usage{Input: 730, Output: 41, Cached: 100}, answer: ok(
			`{"content":[],"stop_reason":"end_turn","usage":{"input_tokens":30,"output_tokens":1,"iterations":[` +
				`{"type":"compaction","input_tokens":600,"cache_read_input_tokens":100,"output_tokens":40},{"type":"message","input_tokens":30,"output_tokens":1}]}}`)},
	})
}

func TestAGatewaysHostAndCharge(t *testing.T) {
	for protocol, reply := range map[string]string{
		"openai-chat":      `"choices":[{"message":{},"finish_reason":"stop"}]`,
		"anthropic":        `"content":[],"stop_reason":"end_turn"`,
		"openai-responses": `"output":[],"status":"completed"`,
	} {
		for usage, want := range map[string]float64{
			`"cost":0.25`: 0.25,
			`"cost":0`:    0,
			`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":5}`: 5.25,
			`"cost":0.25,"is_byok":true`: -1,
			`"cost":"free"`:              -1,
		} {
			got := converse(t, protocol, false, ok(`{`+reply+`,"model":"m-1","provider":"North","usage":{`+usage+`}}`)).reply()
			equal(t, got.ServedModel, "m-1 via North")
			equal(t, *cmp.Or(got.Cost, new(-1.0)), want)
		}
	}
}
