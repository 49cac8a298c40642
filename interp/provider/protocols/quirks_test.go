package protocols_test

import (
	"cmp"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/stdlib/trace"
)

func chatReply(message, finish string) answer {
	return ok(`{"choices":[{"message":{` + message + `},"finish_reason":"` + finish + `"}]}`)
}

func chatCall(name, args, finish string) answer {
	return chatReply(`"tool_calls":[{"id":"a","function":{"name":"`+name+`","arguments":`+args+`}}]`, finish)
}

// fragments streams one entry of tool_calls in each chunk.
func fragments(entries ...string) answer {
	var chunks []string
	for _, entry := range entries {
		chunks = append(chunks, delta(`"tool_calls":[`+entry+`]`))
	}
	return events(append(chunks, `{"choices":[{"finish_reason":"tool_calls"}]}`, "[DONE]")...)
}

const (
	hi      = `{"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}`
	one     = `"{\"x\":1}"`
	two     = `"{\"x\":2}"`
	oneCall = `a f {"x":1}`
	both    = `a f {"x":1}; b f {"x":2}`
)

// quirk is an odd response that is still a reply, and what must be read from it.
type quirk struct {
	protocol     string // Chat Completions unless set
	answer       answer
	text, calls  string
	finish       provider.Finish
	usage        trace.Usage // zero for unknown
	note, echoed string
	prepare      func(*provider.Request)
}

func (want quirk) check(t *testing.T) {
	c := converse(t, cmp.Or(want.protocol, "openai-chat"), !strings.HasPrefix(want.answer.body, "{"), want.answer)
	if want.prepare != nil {
		want.prepare(&c.request)
	}
	reply := c.reply()
	equal(t, reply.Text, want.text)
	equal(t, spell(reply.Calls), want.calls)
	equal(t, reply.Finish, want.finish)
	equal(t, *cmp.Or(reply.Usage, &trace.Usage{}), want.usage)
	if want.note != "" {
		c.noted(want.note)
	}
	parse(t, c.nextBody().Raw)
	contains(t, c.nextBody().Raw, want.echoed)
}

func checkQuirks(t *testing.T, quirks map[string]quirk) {
	for name, quirk := range quirks {
		t.Run(name, quirk.check)
	}
}

func TestStreamedCallsAreAssembled(t *testing.T) {
	const opening = `{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x\""}}`
	checkQuirks(t, map[string]quirk{
		"no index": {calls: both, note: "without an index", echoed: `"extra_content":{"sig":"S"}`, answer: fragments(
			`{"id":"a","function":{"name":"f","arguments":`+one+`},"extra_content":{"sig":"S"}}`, `{"id":"b","function":{"name":"f","arguments":`+two+`}}`)},
		"every call has index 0": {calls: both, note: "same index", answer: fragments(
			`{"index":0,"id":"a","function":{"name":"f","arguments":`+one+`}}`, `{"index":0,"id":"b","function":{"name":"f","arguments":`+two+`}}`)},
		"a second call with the same index and no id": {calls: `a f {"x":1}; scn000001 f {"x":2}`, answer: fragments(
			`{"index":0,"id":"a","function":{"name":"f","arguments":`+one+`}}`, `{"index":0,"function":{"name":"f","arguments":`+two+`}}`)},
		"the index drifts": {calls: oneCall, note: "changed the index", answer: fragments(
			`{"index":-1,"id":"a","function":{"name":"f"}}`, `{"index":7,"function":{"arguments":`+one+`}}`)},
		"calls interleave": {calls: both, answer: fragments(
			opening, `{"index":1,"id":"b","function":{"name":"f","arguments":`+two+`}}`, `{"index":0,"function":{"arguments":":1}"}}`)},
		"empty ids and names follow": {calls: oneCall, answer: fragments(
			opening, `{"index":0,"id":"","function":{"name":"","arguments":":1"}}`, `{"index":0,"function":{"name":null,"arguments":"}"}}`, `{"index":1,"id":""}`)},
		"the id changes":       {calls: oneCall, note: "changed the id", answer: fragments(opening, `{"index":0,"id":"q","function":{"arguments":":1}"}}`)},
		"the name is repeated": {calls: oneCall, note: "repeated", answer: fragments(opening, `{"index":0,"function":{"name":"f","arguments":":1}"}}`)},
		"the arguments are sent twice": {calls: oneCall, note: "twice", answer: fragments(
			opening, `{"index":0,"function":{"arguments":":1}"}}`, `{"index":0,"function":{"arguments":`+one+`}}`)},
		"two different objects run together": {calls: oneCall + `{"x":2}`, answer: fragments(
			opening, `{"index":0,"function":{"arguments":":1}"}}`, `{"index":0,"function":{"arguments":`+two+`}}`)},
	})
}

func TestOddlyShapedCalls(t *testing.T) {
	checkQuirks(t, map[string]quirk{
		"arguments are an object": {answer: chatCall("f", `{"x":1}`, "tool_calls"), calls: oneCall, note: "rather than as a string", echoed: `"arguments":` + one},
		"arguments are empty":     {answer: chatCall("f", `""`, "tool_calls"), calls: "a f ", echoed: `"arguments":"{}"`},
		"no id": {answer: chatReply(`"tool_calls":[{"id":"","function":{"name":"f","arguments":"{}"}}]`, "tool_calls"),
			calls: "scn000001 f {}", echoed: `"tool_call_id":"scn000001"`},
		"duplicate ids": {protocol: "anthropic", calls: "f:3 f {}; scn000001 f {}", echoed: `"tool_use_id":"scn000001"`,
			answer: ok(`{"content":[{"type":"tool_use","id":"f:3","name":"f","input":{}},{"type":"tool_use","id":"f:3","name":"f","input":{}}],"stop_reason":"tool_use"}`)},
		"a nested value is a string": {answer: chatCall("f", q(`{"place":"{}"}`), "tool_calls"), calls: `a f {"place":"{}"}`, note: "parser"},
		"control tokens in the name": {answer: chatCall("f<|end|>", one, "tool_calls"), calls: `a f<|end|> {"x":1}`, note: "parser"},
	})
}

func TestOddFinishReasons(t *testing.T) {
	limit := func(tokens int) func(*provider.Request) { return func(r *provider.Request) { r.MaxTokens = tokens } }
	halfCall := ok(strings.TrimSuffix(chatCall("f", q(`{"x`), "tool_calls").body, "}") + `,"usage":{"prompt_tokens":9,"completion_tokens":50}}`)
	used := trace.Usage{Input: 9, Output: 50}
	checkQuirks(t, map[string]quirk{
		"stop beside calls":           {answer: chatCall("f", one, "stop"), calls: oneCall, note: "stop"},
		"tool_calls beside only text": {answer: chatReply(`"content":"Hi"`, "tool_calls"), text: "Hi", note: "only text"},
		"truncation as tool_calls":    {answer: halfCall, prepare: limit(50), calls: `a f {"x`, usage: used, finish: provider.Truncated},
		"broken JSON below the limit": {answer: halfCall, prepare: limit(51), calls: `a f {"x`, usage: used},
		"an unknown reason":           {answer: chatReply(`"content":"Hi"`, "end_turn"), text: "Hi", note: "outside the protocol"},
		"sensitive":                   {answer: chatReply("", "sensitive"), finish: provider.Refused},
		"a refusal field":             {answer: chatReply(`"refusal":"No."`, "stop"), finish: provider.Refused},
		"a full context window":       {answer: chatReply("", "model_context_window_exceeded"), finish: provider.Truncated},
		"a blocked prompt":            {protocol: "gemini", answer: ok(`{"promptFeedback":{"blockReason":"OTHER"}}`), finish: provider.Refused},
		"the token limit as a 400": {finish: provider.Truncated,
			answer: answer{400, `{"error":{"message":"Could not finish the message because max_tokens or model output limit was reached."}}`}},
		"a bad call as a 400":           {answer: answer{400, `{"error":{"code":"tool_use_failed","message":"no"}}`}, finish: provider.MalformedCall},
		"a bad call as a 500":           {answer: answer{500, `{"error":{"message":"Failed to parse tool call arguments as JSON"}}`}, finish: provider.MalformedCall},
		"a bad call as a finish reason": {protocol: "gemini", answer: ok(`{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`), finish: provider.MalformedCall},
		"a bad call as an upstream's reason": {finish: provider.MalformedCall,
			answer: ok(`{"choices":[{"message":{},"finish_reason":"error","native_finish_reason":"MALFORMED_FUNCTION_CALL"}]}`)},
	})
}

func TestOddFramingAndUsage(t *testing.T) {
	counted := func(usage string) answer { return events(hi, `{"choices":[],"usage":`+usage+`}`, "[DONE]") }
	long := strings.Repeat("x", 200_000)
	checkQuirks(t, map[string]quirk{
		"no [DONE]":                 {answer: events(hi), text: "Hi", note: "[DONE]"},
		"no finish reason":          {answer: events(delta(`"content":"Hi"`), "[DONE]"), text: "Hi", note: "no finish reason"},
		"comments and empty events": {answer: ok(": wait\n\n:\n\ndata:\n\ndata: : wait\n\n" + events(hi).body), text: "Hi"},
		"no space after the colon":  {answer: ok("\ufeffevent:chunk\r\ndata:" + hi + "\r\n\r\ndata:[DONE]"), text: "Hi"},
		"a very long line":          {answer: events(delta(`"content":"`+long+`"`), hi), text: long + "Hi"},
		"a character split in two":  {answer: events(delta(`"content":"\ud83c"`), delta(`"content":"\udf27"`), hi), text: "🌧Hi"},
		"chunks without choices or delta": {text: "Hi", finish: provider.Truncated,
			answer: events(`{"model":"","choices":[]}`, strings.Replace(hi, "stop", "length", 1), `{"choices":[{"finish_reason":null}],"error":null}`, "[DONE]")},
		"usage inside the choice": {text: "Hi", usage: trace.Usage{Input: 9, Output: 2},
			answer: events(hi, `{"choices":[{"usage":{"prompt_tokens":9,"completion_tokens":2}}]}`)},
		"usage on every chunk": {text: "Hi", usage: trace.Usage{Input: 9, Output: 2},
			answer: events(`{"usage":{"prompt_tokens":9,"completion_tokens":1}}`, hi, `{"usage":{"prompt_tokens":9,"completion_tokens":2}}`)},
		"usage of nulls": {answer: counted(`{"prompt_tokens":null,"completion_tokens":null}`), text: "Hi"},
		"usage of zeros": {answer: counted(`{"prompt_tokens":0,"completion_tokens":0}`), text: "Hi"},
		"reasoning only in the total": {text: "Hi", usage: trace.Usage{Input: 5, Output: 45, Cached: 3}, note: "added",
			answer: counted(`{"prompt_tokens":5,"completion_tokens":5,"total_tokens":50,"num_cached_tokens":3}`)},
		"reasoning above the output": {text: "Hi", usage: trace.Usage{Input: 5, Output: 45, Reasoning: 40},
			answer: counted(`{"prompt_tokens":5,"completion_tokens":5,"completion_tokens_details":{"reasoning_tokens":40}}`)},
		"a prompt that was silently cut": {text: "Hi", usage: trace.Usage{Input: 200, Output: 1}, note: "cut the prompt",
			answer: counted(`{"prompt_tokens":200,"completion_tokens":1}`), prepare: func(r *provider.Request) { r.System = long }},
	})
}

func TestOddContentAndReasoning(t *testing.T) {
	detail := func(members string) string {
		return delta(`"reasoning_details":[{"type":"reasoning.text","index":0,` + members + `}]`)
	}
	thinking := func(text string) string {
		return `{"type":"thinking","thinking":[{"type":"text","text":"` + text + `"}]}`
	}
	const sealed = `{"type":"reasoning.encrypted","data":"D"}`
	checkQuirks(t, map[string]quirk{
		"a call leaked as text":      {answer: chatReply(`"content":"<tool_call>f"`, "stop"), text: "<tool_call>f", note: "leaked"},
		"a call leaked as reasoning": {answer: chatReply(`"reasoning":"<function=f>"`, "stop"), note: "leaked"},
		"a think block": {text: "Hi", echoed: `"<think>a</think>\nHi"`,
			answer: events(delta(`"content":"<thi"`), delta(`"content":"nk>a</think>\n"`), hi)},
		"an unclosed think block": {answer: chatReply(`"content":"<think>42"`, "stop")},
		"content in parts": {text: "OhHi", echoed: `[` + thinking("ab") + `,{"type":"text","text":"OhHi"}]`, answer: events(
			delta(`"content":[`+thinking("a")+`]`), delta(`"content":[`+thinking("b")+`,{"type":"text","text":"Oh"}]`), hi)},
		"reasoning details in pieces": {text: "Hi", echoed: `[{"type":"reasoning.text","index":0,"text":"ab","signature":"S"},` + sealed + "," + sealed + "]",
			answer: events(detail(`"text":"a"`), detail(`"text":"b"`), detail(`"signature":"S"`), delta(`"reasoning_details":[`+sealed+","+sealed+`]`), hi)},
	})
}

func TestOddStreamsOfOtherProtocols(t *testing.T) {
	const item = `{"type":"function_call","call_id":"a","name":"f","arguments":` + one + `}`
	const done = `{"type":"response.output_item.done","item":` + item + `}`
	const message = `{"type":"message","content":[{"type":"output_text","text":"Hi"}]}`
	completed := func(output string) string {
		return `{"type":"response.completed","response":{"output":[` + output + `]}}`
	}
	toolUse := func(input string) answer {
		return events(`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"f"`+input+`}}`, `{"type":"message_stop"}`)
	}
	checkQuirks(t, map[string]quirk{
		"the last event has no output": {protocol: "openai-responses", answer: events(done, completed("")), calls: oneCall, note: "lacked"},
		"the last event has only text": {protocol: "openai-responses", answer: events(done, completed(message)), calls: oneCall, text: "Hi"},
		"the last event has more":      {protocol: "openai-responses", answer: events(done, completed(message+","+item)), calls: oneCall, text: "Hi", echoed: message + "," + item},
		"input is whole at the start":  {protocol: "anthropic", answer: toolUse(`,"input":{"x":1}`), calls: oneCall, echoed: `"input":{"x":1}`},
		"input is missing":             {protocol: "anthropic", answer: toolUse(""), calls: "a f ", echoed: `"input":{}`},
		"chunks in an array": {protocol: "gemini", text: "ab",
			answer: ok(`[{"candidates":[{"content":{"parts":[{"text":"a"}]}}]},{"candidates":[{"content":{"parts":[{"text":"b"}]},"finishReason":"STOP"}]}]`)},
	})
}

func TestErrorsInDisguise(t *testing.T) {
	const partial = `{"candidates":[{"content":{"parts":[{"text":"a"}]}}]}`
	for name, want := range map[string]struct {
		protocol string
		answer   answer
		kind     provider.ErrorKind
		says     string
	}{
		"a lost call":               {"anthropic", ok(`{"content":[],"stop_reason":"tool_use"}`), provider.KindBadReply, "sent none"},
		"a lost item":               {"openai-responses", events(`{"type":"response.output_text.delta","delta":"a"}`, `{"type":"response.completed"}`), provider.KindBadReply, "never finished"},
		"an error as finish reason": {"openai-chat", chatReply(`"content":"The"`, "network_error"), provider.KindBadReply, "network_error"},
		"no end marker at all":      {"openai-chat", events(delta(`"content":"Hi"`)), provider.KindBadReply, "ended before"},
		"nothing but [DONE]":        {"openai-chat", events("[DONE]"), provider.KindBadReply, "neither content"},
		"an error in a chunk":       {"openai-chat", events(hi, `{"choices":[],"error":{"code":502,"message":"gone"}}`), provider.KindServer, "gone"},
		"an error in a choice":      {"openai-chat", events(`{"choices":[{"error":{"code":429,"message":"slow"}}]}`), provider.KindRateLimit, "slow"},
		"an error event":            {"anthropic", events(`{"type":"error","error":{"type":"overloaded_error","message":"busy"}}`), provider.KindServer, "busy"},
		"a failed response":         {"openai-responses", events(`{"type":"response.failed","response":{"error":{"code":"server_error","message":"oops"}}}`), provider.KindServer, "oops"},
		"a bare error in a stream":  {"gemini", ok(events(partial).body + "{\n \"error\": {\"code\": 503, \"message\": \"busy\"}\n}\n"), provider.KindServer, "busy"},
		"an error string with 200":  {"openai-chat", ok(`{"error":"Unexpected endpoint or method."}`), provider.KindRoute, "Unexpected endpoint"},
		"base_resp with 200":        {"openai-chat", ok(`{"base_resp":{"status_code":1008,"status_msg":"top up"}}`), provider.KindNoCredit, "top up"},
		"a web page":                {"openai-chat", ok("<!doctype html><p>Welcome"), provider.KindRoute, "/v1/chat/completions answered HTTP 200 with a web page (text/html"},
		"an array envelope":         {"openai-chat", answer{400, `[{"error":{"code":400,"message":"bad"}}]`}, provider.KindBadRequest, "400: bad"},
		"a flat envelope":           {"openai-chat", answer{400, `{"object":"error","message":"bad","code":400}`}, provider.KindBadRequest, "400: bad"},
		"a nested envelope":         {"openai-chat", answer{400, `{"error":{"message":"failed","metadata":{"raw":"the cause"}}}`}, provider.KindBadRequest, "the cause"},
		"a wrapped success":         {"openai-chat", ok(`{"success":true,"data":{"choices":[]}}`), provider.KindBadReply, "no choices"},
		"a cut prompt as a 500":     {"openai-chat", answer{500, `{"error":"no user query found in messages"}`}, provider.KindBadRequest, "context"},
	} {
		t.Run(name, func(t *testing.T) {
			err := converse(t, want.protocol, true, want.answer).failure()
			equal(t, err.Kind, want.kind)
			contains(t, err.Error(), want.says)
		})
	}
}
