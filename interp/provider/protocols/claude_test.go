package protocols_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/interp/running/config"
)

const claudeSaysHi = `{"type":"message","role":"assistant","content":[{"type":"text","text":"Hi"}],"stop_reason":"end_turn"}`

// askTwice sends two requests to a model of an scn.hcl, in which URL stands for the server, as ANTHROPIC_BASE_URL does.
func askTwice(t *testing.T, file, model string, stream bool, server http.HandlerFunc) (log *provider.Log, err error) {
	t.Helper()
	listening := httptest.NewServer(server)
	defer listening.Close()
	env := map[string]string{"ANTHROPIC_BASE_URL": listening.URL, "ANTHROPIC_API_KEY": testKey}
	loaded := config.Parse("scn.hcl", strings.ReplaceAll(file, "URL", listening.URL), func(name string) string { return env[name] })
	targets, err := loaded.Resolve(config.Selection{Models: []string{model}, Streams: []bool{stream}})
	if err != nil || len(loaded.Diagnostics) > 0 {
		t.Fatal(err, loaded.Diagnostics)
	}
	client, err := transport.NewClient(targets[0].Providers[0].Endpoint, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	protocol, _ := protocols.Lookup(targets[0].Providers[0].Protocol)
	claude := client.Provider(protocol, targets[0].Model)
	request := &provider.Request{Messages: []provider.Message{{Role: provider.RoleUser, Text: "Go."}}, Log: &provider.Log{}}
	if _, err := claude.Complete(t.Context(), request); err != nil {
		return request.Log, err
	}
	_, err = claude.Complete(t.Context(), request)
	return request.Log, err
}

func TestClaudeOnVertex(t *testing.T) {
	const root = "/v1/projects/p/locations/global/publishers/anthropic"
	for _, c := range []struct {
		pasted       string
		stream       bool
		method, more string
	}{
		{"", false, "rawPredict", ""},
		{"/models/", true, "streamRawPredict", `,"stream":true`},
		{"/models/other:streamRawPredict", false, "rawPredict", ""},
	} {
		file := "provider \"v\" {\nprotocol = \"anthropic\"\napi_key_env = \"ANTHROPIC_API_KEY\"\nbase_url = \"URL" + root + c.pasted + "\"\n}"
		log, err := askTwice(t, file, "v/claude@20250929", c.stream, func(w http.ResponseWriter, r *http.Request) {
			equal(t, r.RequestURI, root+"/models/claude@20250929:"+c.method)
			equal(t, r.Header.Get("Authorization")+r.Header.Get("X-Api-Key"), "Bearer "+testKey)
			_, _ = io.WriteString(w, claudeSaysHi)
		})
		equal(t, err, nil)
		sameJSON(t, string(log.Exchanges[0].Request), `{"anthropic_version":"vertex-2023-10-16","messages":[{"role":"user","content":"Go."}],"max_tokens":8192`+c.more+"}")
	}
}

func TestPromptCaching(t *testing.T) {
	const on = `{"type":"ephemeral"}`
	withParams := func(params string) string {
		return "model \"anthropic/m\" {\nprovider = \"anthropic\"\nid = \"m\"\nparams = " + params + "\n}"
	}
	for name, c := range map[string]struct {
		file, rejection string
		sent            string // the field in each request
		fails           bool
	}{
		"by default":        {sent: on + ";" + on},
		"removed":           {file: withParams("{ cache_control = null }"), sent: ";"},
		"for longer":        {file: withParams(`{ cache_control = { ttl = "1h" } }`), sent: `{"type":"ephemeral","ttl":"1h"};{"type":"ephemeral","ttl":"1h"}`},
		"at another host":   {file: "provider \"anthropic\" {\nprotocol = \"anthropic\"\nbase_url = \"URL\"\n}", sent: ";"},
		"rejected by name":  {rejection: "cache_control: Extra inputs are not permitted", sent: on + ";;"},
		"rejected vaguely":  {rejection: "Improperly formed request.", sent: on + ";;"},
		"another rejection": {rejection: "Output blocked by content filtering policy", sent: on, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			log, err := askTwice(t, c.file, "anthropic/m", false, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if c.rejection != "" && gjson.GetBytes(body, "cache_control").Exists() {
					http.Error(w, `{"error":{"message":"`+c.rejection+`"}}`, http.StatusBadRequest)
					return
				}
				_, _ = io.WriteString(w, claudeSaysHi)
			})
			var sent []string
			for _, exchange := range log.Exchanges {
				sent = append(sent, gjson.GetBytes(exchange.Request, "cache_control").Raw)
			}
			equal(t, strings.Join(sent, ";"), c.sent)
			equal(t, err != nil, c.fails)
		})
	}
}

func TestCachingIsGivenUpHoweverItIsRejected(t *testing.T) {
	for _, refusal := range []answer{
		rejection(500, `"message":"create() got an unexpected keyword argument 'cache_control'"`),
		rejection(400, `"message":"Request validation failed"`),
		events(`{"type":"error","error":{"type":"invalid_request_error","message":"cache_control: Extra inputs are not permitted"}}`),
	} {
		c := converse(t, "anthropic", true, refusal, ok(claudeSaysHi))
		c.reconnect(func(e *transport.Endpoint) { e.CachePrompts = true })
		equal(t, c.reply().Text, "Hi")
		equal(t, gjson.Get(c.lastSent(), "cache_control").Exists(), false)
	}
}

func TestAMalformedCallCostsNeitherCachingNorTheHighLimit(t *testing.T) {
	c := converse(t, "anthropic", false, ok(`{"content":[{"type":"tool_use","id":"a","name":"tools.f","input":{}}],"stop_reason":"tool_use"}`),
		rejection(400, `"message":"Bad request"`), ok(claudeSaysHi))
	c.reconnect(func(e *transport.Endpoint) { e.CachePrompts = true })
	c.model.ID = "claude-opus-5"
	c.reply()
	c.reply()
	equal(t, gjson.Get(c.lastSent(), "[messages.1.content.0.name,cache_control.type,max_tokens]").Raw, `["tools_f","ephemeral",64000]`)
}

func TestTheDefaultTokenLimitYieldsToTheServer(t *testing.T) {
	for _, refusal := range []answer{
		rejection(400, `"message":"max_tokens: 64000 > 32000, which is the maximum allowed"`),
		rejection(400, `"message":"The maximum context length is 32768 tokens, but you requested 64000 for the completion"`),
		rejection(402, `"message":"This request requires more credits, or fewer max_tokens."`),
		rejection(400, `"message":"Invalid parameter"`),
	} {
		c := converse(t, "anthropic", false, refusal, ok(claudeSaysHi))
		c.model.ID = "claude-opus-5"
		c.reply()
		equal(t, gjson.Get(c.lastSent(), "max_tokens").Int(), 8192)
		c.noted("rejected a max_tokens of 64000")

		chosen := converse(t, "anthropic", false, refusal, ok(claudeSaysHi))
		chosen.model.ID, chosen.request.MaxTokens = "claude-opus-5", 64000
		_ = chosen.failure()
		equal(t, len(chosen.request.Log.Exchanges), 1)
	}
}
