package protocols_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/provider"
)

func FuzzChat(f *testing.F) {
	f.Add(true, events(delta(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"a"}]}],"reasoning_details":[{"type":"reasoning.text","text":"b"},1]`), hi).body)
	fuzz(f, "openai-chat")
}
func FuzzResponses(f *testing.F) { fuzz(f, "openai-responses") }
func FuzzAnthropic(f *testing.F) { fuzz(f, "anthropic") }
func FuzzGemini(f *testing.F)    { fuzz(f, "gemini") }

// fuzz checks that any response gives an error or a reply after which the conversation can go on.
// The HTTP round trip makes coverage noisy, so run it with -fuzzminimizetime 1x.
func fuzz(f *testing.F, protocol string) {
	for _, stream := range []bool{false, true} {
		r := route{dialects()[protocol], protocol, stream}
		f.Add(true, r.answer(say{text: "<think>a</think>b", calls: []call{{"a", "f", `{"x":"\ud83c"}`}, {"a", "", `[]`}}}).body)
		f.Add(true, r.answer(say{end: cutOff}).body)
	}
	f.Add(false, `[{"error":{"code":429,"message":"m","details":[{"retryDelay":"1s","violations":[{}]}]}}]`)
	f.Add(true, `{"a":`+strings.Repeat("[", 20_000))
	c := converse(f, protocol, true)
	f.Fuzz(func(t *testing.T, success bool, body string) {
		c.t = t
		c.restart()
		c.mu.Lock()
		if c.answers = []answer{ok(body)}; !success {
			c.answers[0].status = 400
		}
		c.mu.Unlock()
		reply, err := c.try()
		if err != nil {
			if _, ok := errors.AsType[*provider.Error](err); !ok {
				t.Fatalf("got %T, want a provider.Error", err)
			}
			return
		}
		ids := map[string]bool{"": true}
		for _, call := range reply.Calls {
			equal(t, ids[call.ID], false)
			ids[call.ID] = true
		}
		if next := c.nextBody().Raw; !jsontext.Value(next).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Errorf("the next request is not JSON: %s", next)
		}
	})
}

func BenchmarkReply(b *testing.B) {
	short := say{calls: []call{{"a", "f", `{"order_id":"ORD-10086"}`}}}
	long := say{text: strings.Repeat("abc", 100_000)}
	for name, d := range dialects() {
		for label, shape := range map[string]struct {
			say    say
			stream bool
		}{"whole": {short, false}, "streamed": {short, true}, "100000 events": {long, true}} {
			b.Run(name+"/"+label, func(b *testing.B) {
				c := route{d, name, shape.stream}.converse(b, shape.say)
				model := c.client.Provider(c.protocol, c.model)
				b.ReportAllocs()
				for b.Loop() {
					c.request.Log = &provider.Log{}
					if _, err := model.Complete(b.Context(), &c.request); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
