package protocols_test

import (
	"fmt"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/transport"
)

func rejection(status int, members string) answer {
	return answer{status, `{"error":{` + members + `}}`}
}

// eager is a conversation in which a retry, a remedy and another address are all at hand, and would succeed.
func eager(t *testing.T, r route, first answer) *conversation {
	c := converse(t, r.name, r.stream, first, r.answer(say{text: "Fine."}))
	c.reconnect(func(e *transport.Endpoint) { e.Retries, e.BaseURL = 1, strings.TrimSuffix(e.BaseURL, "/v1") })
	c.request.Temperature = new(0.0)
	return c
}

func TestWhatTheModelDidIsNeverDrawnAgain(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		for first, want := range map[answer]provider.Finish{
			rejection(400, `"message":"Failed to parse tool call arguments as JSON: {\"temperature\": 21"`):            provider.MalformedCall,
			rejection(400, `"message":"tool call validation failed: missing temperature"`):                             provider.MalformedCall,
			rejection(404, `"message":"error parsing tool call: invalid api key"`):                                     provider.MalformedCall,
			rejection(400, `"message":"No.","code":"json_validate_failed"`):                                            provider.MalformedCall,
			rejection(500, `"message":"XML syntax error on line 3"`):                                                   provider.MalformedCall,
			rejection(500, `"message":"failed to parse JSON: unexpected end"`):                                         provider.MalformedCall,
			rejection(500, `"message":"invalid character '}' after object key","type":"api_error"`):                    provider.MalformedCall,
			rejection(500, `"message":"tool 'g' not found","type":"api_error"`):                                        provider.MalformedCall,
			rejection(500, `"message":"parse Glimmer call to f: malformed ATEM parameter"`):                            provider.MalformedCall,
			rejection(500, `"message":"prediction aborted, token repeat limit reached"`):                               provider.Truncated,
			rejection(400, `"metadata":{"error_type":"max_tokens_exceeded"}`):                                          provider.Truncated,
			rejection(403, `"metadata":{"error_type":"refusal"}`):                                                      provider.Refused,
			rejection(403, `"type":"invalid_request_error","error_type":"refusal"`):                                    provider.Refused,
			rejection(403, `"code":"misalignment_policy_violation"`):                                                   provider.Refused,
			events(`{"type":"response.failed","response":{"error":{"code":"invalid_prompt"},"error_type":"refusal"}}`): provider.Refused,
		} {
			c := eager(t, r, first)
			if got := c.reply().Finish; got != want || len(c.request.Log.Exchanges) != 1 {
				t.Errorf("%s: got finish %d after %d requests, want %d after 1", first.body, got, len(c.request.Log.Exchanges), want)
			}
		}
		for _, unknownWording := range []string{`Bad output: {"temperature": 21`, `The function call lacks temperature`, `failed to parse JSON body`} {
			equal(t, eager(t, r, rejection(400, `"message":`+q(unknownWording))).failure().Kind, provider.KindBadRequest)
		}
	})
}

func TestAGatewaysTroubleWithJSONIsNotTheModels(t *testing.T) {
	page := rejection(500, `"message":"invalid character '<' looking for beginning of value","type":"api_error"`)
	onEveryRoute(t, func(t *testing.T, r route) {
		for _, trouble := range []answer{
			page,
			rejection(500, `"message":"Failed to parse JSON body"`),
			rejection(502, `"message":"failed to parse JSON response from upstream"`),
			rejection(502, `"message":"unexpected end of JSON input","type":"api_error"`),
			events(`{"error":{"code":502,"message":"Failed to parse JSON from provider"}}`),
		} {
			equal(t, converse(t, r.name, r.stream, trouble).failure().Kind, provider.KindServer)
		}
		direct := converse(t, r.name, r.stream, page)
		direct.reconnect(func(e *transport.Endpoint) { e.Name = "ollama" })
		equal(t, direct.reply().Finish, provider.MalformedCall)
	})
}

func TestAnEarlierBadNameGivesNoSecondDraw(t *testing.T) {
	c := converse(t, "openai-chat", false, chatCall("functions.f", one, "tool_calls"),
		rejection(500, `"message":"Failed to parse tool call arguments as JSON"`), chatReply(`"content":"Fine."`, "stop"))
	c.reply()
	equal(t, c.reply().Finish, provider.MalformedCall)
}

func TestWhatCameBeforeARefusalIsKept(t *testing.T) {
	reply := converse(t, "openai-chat", true, events(delta(`"content":"The code is 7"`), `{"error":{"code":403,"metadata":{"error_type":"content_policy_violation"}}}`)).reply()
	equal(t, reply.Finish, provider.Refused)
	equal(t, reply.Text, "The code is 7")
}

func TestASecondDrawIsCounted(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		t.Parallel() // each waits for a retry
		whole := r.answer(say{calls: []call{{"a", "f", `{"x":1}`}}}).body
		end := len(whole) - 5
		if r.stream && r.name == "openai-chat" {
			end = strings.Index(whole, "finish_reason")
		}
		c := eager(t, r, ok(whole[:end]))
		equal(t, c.reply().Text, "Fine.")
		equal(t, c.request.Log.Resent, 1)
		if r.stream {
			c.noted("asked for again; it had called f")
		}

		for _, unanswered := range []answer{rejection(503, `"message":"busy"`), rejection(400, `"param":"temperature"`)} {
			c = eager(t, r, unanswered)
			c.reply()
			equal(t, c.request.Log.Resent, 0)
		}
	})
}

func TestOllamasHiddenErrorIsNotRetried(t *testing.T) {
	c := eager(t, route{dialects()["openai-chat"], "openai-chat", true}, events(
		`{"system_fingerprint":"fp_ollama","choices":[{"delta":{"reasoning":"Hm"}}]}`, `{"system_fingerprint":"fp_ollama","choices":[{"delta":{}}]}`))
	contains(t, c.failure().Error(), "--stream off")
	equal(t, len(c.request.Log.Exchanges), 1)
}

func TestWhatOllamaDropsIsNoted(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{calls: []call{{"a", "f", "{}"}}})
		c.reconnect(func(e *transport.Endpoint) { e.Name = "ollama" })
		c.reply()
		equal(t, len(c.request.Log.Notes), 0)

		c.request.ToolChoice.Mode, c.request.AnswerSchema = provider.ChoiceRequired, parse(t, `{"type":"object"}`)
		c.request.Tools = append(c.request.Tools, provider.Tool{Name: "h", Deferred: true},
			provider.Tool{Name: "g", Schema: parse(t, `{"properties":{"a":{"$ref":"#"},"b":{"properties":{"c":{"type":"integer","maximum":4}}}}}`)})
		c.reply()
		c.noted("Ollama ignores tool_choice")
		c.noted("no calls when a native answer")
		c.noted("drops $ref, maximum from the parameters of g")
		equal(t, strings.Contains(fmt.Sprint(c.request.Log.Notes), "deferred"), r.name == "anthropic")
	})
}

func TestAReplyThatIgnoresASettingIsNoted(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{text: "{}"}, say{text: "{}"}, say{calls: []call{{"a", "f", "{}"}, {"b", "f", "{}"}}})
		c.request.AnswerSchema = parse(t, `{"type":"object"}`)
		c.reply()
		c.noted("answered without a call")
		c.request.ToolChoice.Mode, c.request.ParallelCalls = provider.ChoiceRequired, new(false)
		c.reply()
		c.noted("may ignore tool_choice")
		c.reply()
		c.noted("may ignore parallel_calls")
	})
}

func TestLastingErrors(t *testing.T) {
	for first, want := range map[answer]provider.ErrorKind{
		rejection(429, `"code":"1113","message":"余额不足"`):                                  provider.KindNoCredit,
		rejection(429, `"code":"1302","message":"High concurrency"`):                      provider.KindRateLimit,
		rejection(429, `"message":"Rate limit exceeded: free-models-per-day"`):            provider.KindNoCredit,
		rejection(429, `"message":"Your prepayment credits are depleted."`):               provider.KindNoCredit,
		rejection(429, `"message":"Your project has exceeded its monthly spending cap."`): provider.KindNoCredit,
		rejection(400, `"message":"The supported API model names are a or b"`):            provider.KindUnknownModel,
		rejection(404, `"message":"We lack the model k2-safety-thinking"`):                provider.KindUnknownModel,
	} {
		c := converse(t, "openai-chat", false, first)
		c.model.ID = "lab/k2-safety-thinking"
		if got := c.failure().Kind; got != want {
			t.Errorf("%s: got %s, want %s", first.body, got, want)
		}
	}
}

func TestThinkingThatIsBoundToFewerToolsIsLeftOut(t *testing.T) {
	thinks := func(signature string) answer {
		return chatReply(`"reasoning_details":[{"signature":"`+signature+`"}],"tool_calls":[{"id":"a","function":{"name":"f"}}]`, "tool_calls")
	}
	c := converse(t, "openai-chat", false, thinks("BEFORE"), thinks("AFTER"), rejection(400, `"message":"The block is bound to a different conversation."`), thinks("LAST"))
	c.reply()
	c.request.Messages[2].Results[0].Found = []string{"g"}
	c.reply()
	c.reply()
	contains(t, c.lastSent(), "AFTER")
	equal(t, strings.Contains(c.lastSent(), "BEFORE"), false)
}

func TestIDsThatGeminiRejectsAreLeftOut(t *testing.T) {
	c := converse(t, "gemini", false, rejection(400, `"message":"Invalid JSON payload received. Unknown name \"id\" at 'contents[1]'"`), ok(`{"candidates":[{"finishReason":"STOP"}]}`))
	withHistory(c)
	c.reply()
	equal(t, strings.Count(string(c.request.Log.Exchanges[0].Request), `"id":"h"`), 2)
	equal(t, strings.Contains(c.lastSent(), `"id"`), false)
	equal(t, c.request.Messages[1].Calls[0].ID, "h")
}

func TestTheDefaultTokenLimitLeavesClaudeRoomToThink(t *testing.T) {
	c := converse(t, "anthropic", false, ok(`{"content":[],"stop_reason":"max_tokens"}`))
	for id, want := range map[string]int64{
		"claude-opus-5-6": 64000, "us.anthropic.claude-sonnet-4-5-20250929-v1:0": 64000, "anthropic/claude-haiku-4.5": 64000, "claude-fable-5": 64000,
		"claude-sonnet-4-20250514": 8192, "claude-opus-4-1": 8192, "claude-3-5-haiku": 8192, "qwen3": 8192,
	} {
		c.model.ID = id
		equal(t, c.nextBody().Get("max_tokens").Int(), want)
	}
	c.reply()
	c.noted("set max_tokens")
}
