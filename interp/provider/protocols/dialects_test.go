package protocols_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"scn/interp/provider/protocols"
	"scn/stdlib/jsonv"
)

// say is a reply, before any protocol has spelt it. It thinks "Hm." under the
// signature SIG, and uses 100 tokens in (40 cached) and 20 out (5 reasoning).
type say struct {
	text  string
	calls []call
	end   ending
}

type call struct{ id, name, args string }

type ending int

const (
	normally ending = iota
	cutOff
	refused
)

// dialect is a protocol as the conformance suite sees it.
type dialect struct {
	write func(s say) (whole string, stream []string)
	// Paths into the request that follows one turn with calls.
	signature, callIDs, resultIDs, args, toolNames string
}

func dialects() map[string]dialect {
	return map[string]dialect{
		"openai-chat": {
			writeChat, "messages.1.signature", "messages.1.tool_calls.#.id", `messages.#(role=="tool")#.tool_call_id`,
			"messages.1.tool_calls.0.function.arguments", "tools.#.function.name",
		},
		"openai-responses": {
			writeResponses, "input.1.encrypted_content", `input.#(type=="function_call")#.call_id`, `input.#(type=="function_call_output")#.call_id`,
			`input.#(type=="function_call").arguments`, "tools.#.name",
		},
		"anthropic": {
			writeAnthropic, "messages.1.content.0.signature", `messages.1.content.#(type=="tool_use")#.id`, "messages.2.content.#.tool_use_id",
			`messages.1.content.#(type=="tool_use").input`, "tools.#.name",
		},
		"gemini": {
			writeGemini, "contents.1.parts.0.thoughtSignature", "contents.1.parts.#.functionCall.id", "contents.2.parts.#.functionResponse.id",
			"contents.1.parts.#.functionCall.args|0", "tools.0.functionDeclarations.#.name",
		},
	}
}

// route is one protocol, streamed or not.
type route struct {
	dialect
	name   string
	stream bool
}

func (r route) answer(s say) answer {
	whole, stream := r.write(s)
	if r.stream {
		return events(stream...)
	}
	return ok(whole)
}

func (r route) converse(t testing.TB, says ...say) *conversation {
	answers := make([]answer, len(says))
	for i, s := range says {
		answers[i] = r.answer(s)
	}
	return converse(t, r.name, r.stream, answers...)
}

func onEveryRoute(t *testing.T, test func(*testing.T, route)) {
	for _, name := range protocols.Names() {
		d, known := dialects()[name]
		if !known {
			t.Fatalf("the conformance suite has no dialect for %s", name)
		}
		for _, stream := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/stream=%t", name, stream), func(t *testing.T) { test(t, route{d, name, stream}) })
		}
	}
}

func q(text string) string { return jsonv.String(text).String() }

// pieces fills format with each few characters of text, as a JSON string.
func pieces(format, text string) (filled []string) {
	for piece := range slices.Chunk([]rune(text), 3) {
		filled = append(filled, fmt.Sprintf(format, q(string(piece))))
	}
	return filled
}

func list(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func delta(members string) string { return `{"choices":[{"index":0,"delta":{` + members + `}}]}` }

func writeChat(s say) (string, []string) {
	const tail = `"model":"m-1","usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120,` +
		`"prompt_tokens_details":{"cached_tokens":40},"completion_tokens_details":{"reasoning_tokens":5}}}`
	const thought = `"role":"assistant","reasoning_content":"Hm.","signature":"SIG"`
	finish := []string{"stop", "length", "content_filter"}[s.end]
	stream := append([]string{delta(thought)}, pieces(delta(`"content":%s`), s.text)...)
	var calls []string
	for i, c := range s.calls {
		const format = `{"index":%d,"id":%q,"type":"function","novel":[1],"function":{"name":%q,"arguments":%s}}`
		calls = append(calls, fmt.Sprintf(format, i, c.id, c.name, q(c.args)))
		stream = append(stream, delta(`"tool_calls":[`+fmt.Sprintf(format, i, c.id, c.name, `""`)+`]`))
		stream = append(stream, pieces(delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"function":{"arguments":%%s}}]`, i)), c.args)...)
		finish = strings.Replace(finish, "stop", "tool_calls", 1)
	}
	return fmt.Sprintf(`{"choices":[{"message":{%s,"content":%s,"tool_calls":%s},"finish_reason":%q}],`, thought, q(s.text), list(calls), finish) + tail,
		append(stream, `{"choices":[{"delta":{},"finish_reason":"`+finish+`"}]}`, `{"choices":[],`+tail, "[DONE]")
}

func writeResponses(s say) (string, []string) {
	items := []string{`{"type":"reasoning","id":"rs","summary":[{"type":"summary_text","text":"Hm."}],"encrypted_content":"SIG"}`}
	stream := append([]string{`{"type":"response.created","response":{"error":null}}`}, pieces(`{"type":"response.output_text.delta","delta":%s}`, s.text)...)
	if s.text != "" {
		items = append(items, `{"type":"message","role":"assistant","content":[{"type":"output_text","text":`+q(s.text)+`}]}`)
	}
	for _, c := range s.calls {
		items = append(items, fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":%q,"arguments":%s,"novel":[1]}`, c.id, c.name, q(c.args)))
	}
	for i, item := range items {
		stream = append(stream, fmt.Sprintf(`{"type":"response.output_item.done","output_index":%d,"item":%s}`, i, item))
	}
	status := []string{"completed", "incomplete", "incomplete"}[s.end]
	whole := fmt.Sprintf(`{"model":"m-1","status":%q,"error":null,"incomplete_details":{"reason":%q},"output":%s,"usage":{"input_tokens":100,"output_tokens":20,`+
		`"input_tokens_details":{"cached_tokens":40},"output_tokens_details":{"reasoning_tokens":5}}}`,
		status, []string{"", "max_output_tokens", "content_filter"}[s.end], list(items))
	return whole, append(stream, `{"type":"response.`+status+`","response":`+whole+`}`)
}

func writeAnthropic(s say) (string, []string) {
	const usageIn, usageOut = `"input_tokens":60,"cache_read_input_tokens":40`, `"output_tokens":20,"output_tokens_details":{"thinking_tokens":5}`
	var blocks []string
	stream := []string{`{"type":"message_start","message":{"model":"m-1","content":[],"usage":{` + usageIn + `,"output_tokens":1}}}`, `{"type":"ping"}`}
	add := func(format, whole, blank, deltaFormat, text string) {
		stream = append(stream, fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":`+format+`}`, len(blocks), blank))
		stream = append(stream, pieces(fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":%s}`, len(blocks), deltaFormat), text)...)
		blocks = append(blocks, fmt.Sprintf(format, whole))
	}
	add(`{"type":"thinking","thinking":"Hm.","signature":%s}`, `"SIG"`, `""`, `{"type":"signature_delta","signature":%s}`, "SIG")
	add(`{"type":"text","text":%s}`, q(s.text), `""`, `{"type":"text_delta","text":%s}`, s.text)
	stop := []string{"end_turn", "max_tokens", "refusal"}[s.end]
	for _, c := range s.calls {
		add(fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"novel":[1],"input":%%s}`, c.id, c.name), c.args, "{}", `{"type":"input_json_delta","partial_json":%s}`, c.args)
		stop = strings.Replace(stop, "end_turn", "tool_use", 1)
	}
	return fmt.Sprintf(`{"model":"m-1","content":%s,"stop_reason":%q,"usage":{%s,%s}}`, list(blocks), stop, usageIn, usageOut),
		append(stream, fmt.Sprintf(`{"type":"message_delta","delta":{"stop_reason":%q},"usage":{%s}}`, stop, usageOut), `{"type":"message_stop"}`)
}

func writeGemini(s say) (string, []string) {
	parts := append([]string{`{"text":"Hm.","thought":true,"thoughtSignature":"SIG"}`}, pieces(`{"text":%s}`, s.text)...)
	for _, c := range s.calls {
		parts = append(parts, fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q,"args":%s},"novel":[1]}`, c.id, c.name, c.args))
	}
	var stream []string
	for _, part := range parts {
		stream = append(stream, `{"candidates":[{"content":{"parts":[`+part+`]}}],"usageMetadata":{"promptTokenCount":100}}`)
	}
	last := `{"candidates":[{"content":{"parts":%s},"finishReason":"` + []string{"STOP", "MAX_TOKENS", "SAFETY"}[s.end] + `"}],"modelVersion":"m-1",` +
		`"usageMetadata":{"promptTokenCount":100,"cachedContentTokenCount":40,"candidatesTokenCount":15,"thoughtsTokenCount":5}}`
	return fmt.Sprintf(last, list(parts)), append(stream, fmt.Sprintf(last, `[{"text":""}]`))
}
