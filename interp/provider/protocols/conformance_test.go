package protocols_test

import (
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

func TestATextReply(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		const text = "東京 <b>\"rain\"</b> 🌧\n"
		c := r.converse(t, say{text: text})
		reply := c.reply()
		equal(t, reply.Text, text)
		equal(t, reply.Reasoning, "Hm.")
		equal(t, reply.Finish, provider.Complete)
		equal(t, reply.ServedModel, "m-1")
		equal(t, *reply.Usage, trace.Usage{Input: 100, Cached: 40, Output: 20, Reasoning: 5})
		equal(t, reply.TTFB <= reply.Latency, true)
		equal(t, strings.Join(c.request.Log.Notes, "; "), "")
		contains(t, c.nextBody().Raw, q(text))
	})
}

func TestATurnGoesBackWholeWithItsResults(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		const args = `{"z": 9007199254740993, "a": 1.0}`
		c := r.converse(t, say{text: "Both.", calls: []call{{"a", "f", args}, {"b", "f", "{}"}}})
		equal(t, spell(c.reply().Calls), "a f "+args+"; b f {}")
		equal(t, strings.Join(c.request.Log.Notes, "; "), "")
		next := c.nextBody()
		parse(t, next.Raw)
		equal(t, next.Get(r.signature).Str, "SIG")
		equal(t, next.Get(r.callIDs).Raw, `["a","b"]`)
		equal(t, next.Get(r.resultIDs).Raw, `["a","b"]`)
		equal(t, next.Get(r.args).String(), args)
		equal(t, strings.Count(next.Raw, `"novel":[1]`), 2)
	})
}

func TestHowAReplyEnds(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{text: "Hal", end: cutOff}, say{end: cutOff}, say{end: refused})
		equal(t, c.reply().Finish, provider.Truncated)
		onlyThought := c.reply()
		equal(t, onlyThought.Finish, provider.Truncated)
		equal(t, onlyThought.Reasoning, "Hm.")
		equal(t, c.reply().Finish, provider.Refused)
	})
}

func TestAnEmptyTurnCanBeFollowedUp(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{})
		equal(t, c.reply().Text, "")
		next := c.nextBody().Raw
		contains(t, next, wire.EmptyTurn)
		equal(t, strings.Contains(next, `"text":""`) || strings.Contains(next, `"type":"reasoning"`), false)
	})
}

func TestFaultyCallIDsAreReplacedInCallAndResult(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{calls: []call{{"a", "f", "{}"}, {"a", "f", "{}"}, {"", "f", "{}"}}})
		calls := c.reply().Calls
		missing, sent := trace.IDMissing, `["a","scn000001","scn000002"]`
		if r.name == "gemini" {
			missing, sent = "", `["a","scn000001"]`
		}
		equal(t, [3]trace.IDFault{calls[0].IDFault, calls[1].IDFault, calls[2].IDFault}, [3]trace.IDFault{"", trace.IDRepeated, missing})
		equal(t, calls[2].ID != "", true)
		equal(t, c.nextBody().Get(r.callIDs).Raw, sent)
		equal(t, c.nextBody().Get(r.resultIDs).Raw, sent)
	})
}

func TestAnIDReusedAcrossTurnsIsNoFault(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{calls: []call{{"f:0", "f", "{}"}}})
		c.reply()
		again := c.reply().Calls[0]
		equal(t, again.IDFault, "")
		equal(t, again.ID == "f:0", r.name == "openai-chat" || r.name == "gemini")
	})
}

func TestBadArgumentsAreScoredAndNeverBreakTheNextRequest(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		asString := strings.HasPrefix(r.name, "openai")
		bad := []string{`[1]`, `"x"`, `{"x":1,"x":2}`}
		if asString || r.name == "anthropic" && r.stream {
			bad = append(bad, `{"x":1}}`, `{"x":`)
		}
		for _, args := range bad {
			answers := []answer{r.answer(say{calls: []call{{"a", "f", args}}})}
			if asString { // sent back as written, until a server chokes on it
				answers = append(answers, answer{500, `{"error":{"code":500,"message":"Failed to parse tool call arguments as JSON"}}`})
			}
			c := converse(t, r.name, r.stream, append(answers, r.answer(say{text: "Sorry."}))...)
			equal(t, c.reply().Calls[0].Args, args)
			if asString {
				equal(t, c.nextBody().Get(r.args).Str, args)
			}
			equal(t, c.reply().Text, "Sorry.")
			parse(t, c.lastSent())
			contains(t, c.lastSent(), "invalid_arguments")
		}
	})
}

func TestANameThatTheServerWillNotTakeBackIsTidied(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := converse(t, r.name, r.stream, r.answer(say{calls: []call{{"a", "functions.f", "{}"}}}),
			answer{400, `{"error":{"message":"name does not match pattern"}}`}, r.answer(say{text: "Sorry."}))
		equal(t, c.reply().Calls[0].Name, "functions.f")
		equal(t, c.reply().Text, "Sorry.")
		equal(t, strings.Contains(c.lastSent(), "functions.f"), false)
		contains(t, string(c.request.Messages[1].Echo), "functions.f")
	})
}

func TestAStreamCutAnywhereIsAnError(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		body := r.answer(say{text: "Hi", calls: []call{{"a", "f", `{"x":1}`}}}).body
		end := len(strings.TrimSpace(body))
		if r.name == "openai-chat" && r.stream { // which is complete at its finish reason
			end = strings.Index(body, "finish_reason")
		}
		var cuts []answer
		for at := 0; at < end; at += 7 {
			cuts = append(cuts, ok(body[:at]))
		}
		c := converse(t, r.name, r.stream, cuts...)
		for range cuts {
			equal(t, c.failure().Kind.Fatal(), false)
		}
	})
}

func TestAnotherProtocolsReplyIsAnError(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		for name, other := range dialects() {
			if name != r.name {
				c := converse(t, r.name, r.stream, route{other, name, r.stream}.answer(say{text: "Hi"}))
				equal(t, c.failure().Kind, provider.KindBadReply)
			}
		}
	})
}

func TestEitherFramingIsReadWhicheverWasAskedFor(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := converse(t, r.name, !r.stream, r.answer(say{text: "Hi"}))
		equal(t, c.reply().Text, "Hi")
		c.noted("whether to stream")
	})
}

func TestARejectedTemperatureIsDropped(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := converse(t, r.name, r.stream, answer{400, "{\"error\":{\"message\":\"`temperature` is deprecated\"}}"}, r.answer(say{text: "Hi"}))
		c.request.Temperature = new(0.0)
		c.reply()
		contains(t, string(c.request.Log.Exchanges[0].Request), `"temperature":0`)
		equal(t, strings.Contains(c.lastSent()+c.request.Log.Params.String(), "temperature"), false)
		c.noted("rejected temperature")
	})
}

func TestDeferredTools(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{calls: []call{{"a", "f", "{}"}}})
		c.request.Tools = append(c.request.Tools, provider.Tool{Name: "g", Schema: c.request.Tools[0].Schema, Deferred: true})
		before := c.nextBody()
		c.reply()
		c.request.Messages[2].Results[0].Found = []string{"g"}
		after := c.nextBody()
		equal(t, after.Get(r.toolNames).Raw, `["f","g"]`)
		if r.name != "anthropic" {
			equal(t, before.Get(r.toolNames).Raw, `["f"]`)
			return
		}
		equal(t, before.Get("tools").Raw, after.Get("tools").Raw)
		equal(t, after.Get("tools.1.defer_loading").Bool(), true)
		equal(t, after.Get("messages.2.content.0.content").Raw, `[{"type":"tool_reference","tool_name":"g"}]`)
	})
}

func TestAKeyThatTheModelSpellsOutIsScoredButNotLogged(t *testing.T) {
	onEveryRoute(t, func(t *testing.T, r route) {
		c := r.converse(t, say{text: "It is " + testKey}, say{text: "Yes."})
		equal(t, c.reply().Text, "It is "+testKey)
		c.reply()
		contains(t, string(c.request.Log.Exchanges[0].Response), "It is [redacted]")
		equal(t, strings.Contains(string(c.request.Log.Exchanges[0].Response), `"cde`), false)
		contains(t, c.lastSent(), "It is [redacted]")
	})
}
