package protocols_test

import (
	"testing"

	"scn/interp/provider"
)

// junk lists bodies that come with HTTP 200, and hold nothing that a model can be held to.
func junk() map[string][]answer {
	chat := func(message string) answer {
		return ok(`{"choices":[{"message":` + message + `,"finish_reason":"stop"}]}`)
	}
	anthropic := func(content string) answer { return ok(`{"content":` + content + `,"stop_reason":"end_turn"}`) }
	gemini := func(content string) answer {
		return ok(`{"candidates":[{"content":` + content + `,"finishReason":"STOP"}]}`)
	}
	responses := func(output string) answer { return ok(`{"output":` + output + `,"status":"completed"}`) }
	return map[string][]answer{
		"openai-chat": {
			chat(`"x"`), chat(`{"content":42}`), chat(`{"content":{"a":1}}`), chat(`{"content":["x"]}`), chat(`{"content":[{"type":"text","text":4}]}`),
			chat(`{"tool_calls":"x"}`), chat(`{"tool_calls":[null]}`), chat(`{"tool_calls":[{}]}`),
			chat(`{"content":"Hi","tool_calls":{"id":"a","function":{"name":"f"}}}`),
			chat(`{"tool_calls":[{"id":"a","function":"f"}]}`), chat(`{"tool_calls":[{"id":"a","function":{"name":4}}]}`),
			chat(`{"function_call":{"name":"f","arguments":"{}"}}`),
			ok(`{"choices":[{"message":{"content":" "}}]}`), ok(`{"choices":[{"text":"Hi","finish_reason":"length"}]}`),
			events(`{"choices":[{"delta":{"content":4},"finish_reason":"stop"}]}`, "[DONE]"),
		},
		"anthropic": {
			anthropic(`"Hi"`), anthropic(`[1]`), anthropic(`[{}]`), anthropic(`[{"type":"text","text":42}]`), anthropic(`[{"type":"tool_use"}]`),
			ok(`{"stop_reason":"end_turn"}`), ok(`{"content":[{"type":"x"}]}`),
			events(`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
				`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":4}}`,
				`{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`),
		},
		"gemini": {
			gemini(`"x"`), gemini(`{"parts":{"text":"Hi"}}`), gemini(`{"parts":[1]}`), gemini(`{"parts":[{"text":4}]}`),
			gemini(`{"parts":[{"functionCall":"f"}]}`), gemini(`{"parts":[{"functionCall":{}}]}`),
			ok(`{"candidates":[{"content":{"parts":[{"x":1}]}}]}`),
		},
		"openai-responses": {
			responses(`[1]`), responses(`[{}]`), responses(`[{"type":"message","content":42}]`), responses(`[{"type":"function_call"}]`),
			responses(`[{"type":"message","content":[{"type":"output_text","text":4}]}]`),
			ok(`{"output":[]}`), ok(`{"output":[],"status":"ok"}`), ok(`{"status":"incomplete"}`), events(`{"type":"response.completed"}`),
		},
	}
}

func TestJunkIsNeverAModelsReply(t *testing.T) {
	for protocol, answers := range junk() {
		answers = append(answers, ok(`{}`), ok(`[{}]`), events("[DONE]"), events(`{"type":"message_stop"}`),
			ok(`{"choices":[],"content":[],"output":[],"candidates":[]}`), ok(`{"choices":[{}],"content":[{}],"output":[{}],"candidates":[{}]}`))
		c := converse(t, protocol, false, answers...)
		for _, a := range answers {
			if reply, err := c.try(); err == nil {
				t.Errorf("%s read %s as %+v", protocol, a.body, reply)
			}
		}
	}
}

func TestAnEmptyValueOfAnotherTypeIsUnset(t *testing.T) {
	c := converse(t, "openai-chat", false, ok(`{"choices":[{"message":{"content":"Hi","tool_calls":{}},"finish_reason":"stop"}]}`))
	equal(t, c.reply().Text, "Hi")
}

func TestACallWithAnEmptyNameIsTheModels(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		reply := r.converse(t, say{calls: []call{{"a", "", "{}"}}}).reply()
		equal(t, reply.Finish, provider.Complete)
		equal(t, spell(reply.Calls), "a  {}")
	})
}
