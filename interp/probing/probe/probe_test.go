package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/transport"
	"scn/interp/running/config"
	"scn/stdlib/jsonv"
)

const key = "sk-test-0123456789abcdef"

// TestMain makes sure that a host name reaches neither a proxy nor a resolver.
func TestMain(m *testing.M) {
	os.Setenv("NO_PROXY", "*")
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("there is no resolver")
	}}
	m.Run()
}

func streams(delta, finish string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":%s,\"finish_reason\":%q}]}\n\ndata: [DONE]\n\n", delta, finish)
	}
}

func says(text string) http.HandlerFunc { return streams(fmt.Sprintf(`{"content":%q}`, text), "stop") }

func calls(name, args string) http.HandlerFunc {
	return streams(fmt.Sprintf(`{"tool_calls":[{"index":0,"id":"c1","type":"function","function":{"name":%q,"arguments":%q}}]}`, name, args), "tool_calls")
}

func fails(status int, message, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"error":{"message":%q}}`, message)
	}
}

func hangs(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	fmt.Fprint(w, ": keep-alive\n\n")
	w.(http.Flusher).Flush()
	<-r.Context().Done()
}

// serve answers with each handler in turn, and then with the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(requests.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1", requests
}

func subject(url string, retries int) Subject {
	endpoint := transport.Endpoint{Name: url, BaseURL: url, Key: key, Retries: retries}
	return Subject{Name: "m", Provider: config.Provider{Endpoint: endpoint, Protocol: "openai-chat"}, Model: transport.Model{ID: "m"}}
}

func probers(options Options, subjects ...Subject) []*Prober {
	options.Timeout, options.Degraded = cmp.Or(options.Timeout, time.Minute), cmp.Or(options.Degraded, time.Minute)
	return New(subjects, options)
}

func TestStatuses(t *testing.T) {
	type replies = []http.HandlerFunc
	hello, call, tools := says("Hello"), calls(roundTripTool, "{}"), Options{Tools: true}
	page := func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!DOCTYPE html><html></html>") }
	for name, c := range map[string]struct {
		replies  replies
		options  Options
		want     string // a status and a kind, then a part of the error or the notes
		requests int32
	}{
		"speaks":         {replies{hello}, Options{}, "healthy/:", 1},
		"slow":           {replies{hello}, Options{Degraded: time.Nanosecond}, "degraded/:", 1},
		"cut reasoning":  {replies{streams(`{"reasoning_content":"Hm"}`, "length")}, Options{}, "healthy/:", 1},
		"cut and hidden": {replies{streams(`{}`, "length")}, Options{}, "healthy/:", 1},
		"recovers":       {replies{fails(503, "Overloaded", "0.001"), hello}, Options{}, "healthy/:only after a retry", 2},
		"silent":         {replies{says(" ")}, Options{}, "unavailable/bad_reply:said nothing", 1},
		"filtered":       {replies{streams(`{}`, "content_filter")}, Options{}, "unavailable/bad_reply:content_filter", 1},
		"web page":       {replies{page}, Options{}, "unavailable/route:base URL", 1},
		"error in a 200": {replies{fails(200, "No upstream", "")}, Options{}, "unavailable/bad_reply:No upstream", 1},
		"bad key":        {replies{fails(401, "Wrong: "+key, "")}, Options{}, "unavailable/auth:Wrong: [redacted]", 1},
		"unknown model":  {replies{fails(404, "unknown model", "")}, Options{}, "unavailable/unknown_model:check the model id", 1},
		"no credit":      {replies{fails(402, "Pay", "")}, Options{}, "unavailable/no_credit:add credit", 1},
		"wrong path":     {replies{http.NotFound}, Options{}, "unavailable/route:check the protocol", 1},
		"rate limit":     {replies{fails(429, "Slow down", "0.001")}, Options{}, "unavailable/rate_limit:try again later", 3},
		"long wait":      {replies{fails(429, "Slow down", "100")}, Options{Timeout: 2 * time.Second}, "unavailable/rate_limit:asks for a wait of 1m40s", 1},
		"hangs":          {replies{hangs}, Options{Timeout: 2 * time.Second}, "unavailable/timeout:raise --timeout", 1},
		"round trip":     {replies{hello, call, says("7314")}, tools, "healthy/:", 3},
		"no call":        {replies{hello, says(key)}, tools, `unavailable/tools:no tool call: "[redacted]"`, 2},
		"wrong tool":     {replies{hello, calls("other", "{}")}, tools, "unavailable/tools:other {}", 2},
		"broken call":    {replies{hello, calls(roundTripTool, "{")}, tools, "unavailable/tools:arguments", 2},
		"no answer":      {replies{hello, call}, tools, "unavailable/tools:no answer", 3},
		"result refused": {replies{hello, call, fails(400, "No role tool", "")}, tools, "unavailable/bad_request:round trip failed: HTTP 400: No role tool", 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, requests := serve(t, c.replies...)
			r := probers(c.options, subject(url, 2))[0].Probe(t.Context())
			state, words, _ := strings.Cut(c.want, ":")
			said := *cmp.Or(r.Error, new(strings.Join(r.Notes, "\n")))
			if fmt.Sprint(r.Status, "/", r.ErrorKind) != state || !strings.Contains(said, words) || requests.Load() != c.requests {
				t.Errorf("%s/%s after %d requests: %s", r.Status, r.ErrorKind, requests.Load(), said)
			}
			if spoke := r.Status != Unavailable || c.options.Tools; (r.Latency != nil) != spoke || (r.TTFB != nil) != spoke {
				t.Errorf("the times are %v and %v", r.TTFB, r.Latency)
			}
		})
	}
}

func TestAnAppsAddressIsNotRepaired(t *testing.T) {
	api := http.NewServeMux()
	api.Handle("/team/v1/chat/completions", says("Hello"))
	api.Handle("/bare/chat/completions", says("Hello"))
	server := httptest.NewServer(api)
	defer server.Close()
	for _, c := range []struct{ path, version, advice string }{
		{"/team/v1/", "", ""},
		{"/team", "v1", ""},
		{"/bare", "", ""},
		{"/team", "", "adds /chat/completions to its base URL; set baseURL to URL/team/v1, where"},
		{"/team/v1", "v1", "adds /v1/chat/completions to its base URL; set baseURL to URL/team, where"},
		{"/team/v1/chat/completions", "", "set baseURL to URL/team/v1, where"},
		{"/bare", "v1", "no value of baseURL reaches URL/bare/chat/completions"},
		{"/other", "", "check baseURL, and that the server speaks this protocol"},
	} {
		s := subject(server.URL+c.path, 0)
		s.Addressing = &Addressing{Setting: "baseURL", Version: c.version}
		r := probers(Options{}, s)[0].Probe(t.Context())
		said := strings.ReplaceAll(*cmp.Or(r.Error, new("")), server.URL, "URL")
		if (r.Status == Healthy) != (c.advice == "") || !strings.Contains(said, c.advice) {
			t.Errorf("%s, with the version %q: %s: %s", c.path, c.version, r.Status, said)
		}
	}
}

func TestFailuresBeforeHTTP(t *testing.T) {
	untrusted := httptest.NewUnstartedServer(says("Hello"))
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	closed := httptest.NewServer(nil)
	closed.Close()
	var kinds []provider.ErrorKind
	for _, r := range All(t.Context(), probers(Options{}, subject("http://model.invalid", 0), subject(untrusted.URL, 0), subject(closed.URL, 0), subject("no URL", 0))) {
		kinds = append(kinds, r.ErrorKind)
	}
	if !slices.Equal(kinds, []provider.ErrorKind{provider.KindDNS, provider.KindTLS, provider.KindConnection, provider.KindSetup}) {
		t.Errorf("the causes are %v", kinds)
	}
}

func TestTheGreetingIsTinyWhateverTheParams(t *testing.T) {
	bodies := make(chan []byte, 1)
	url, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
		says("Hello")(w, r)
	})
	s := subject(url, 0)
	s.Model.Params, _ = jsonv.Parse(`{"max_tokens":9000,"thinking":{"type":"enabled","budget_tokens":2000},"seed":1}`)
	probers(Options{}, s)[0].Probe(t.Context())
	if got := gjson.GetBytes(<-bodies, "[messages.0.content,max_tokens,thinking,seed,stream]").Raw; got != `["Hi",32,1,true]` {
		t.Errorf("the request has %s", got)
	}
}

func TestWatchReportsChangesAlone(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	up, down := says("Hello"), fails(503, "Loading", "")
	url, _ := serve(t, up, up, down, down, up, up, func(w http.ResponseWriter, r *http.Request) {
		interrupt()
		hangs(w, r)
	})
	stuck, _ := serve(t, hangs)
	var seen []Status
	err := Watch(ctx, probers(Options{}, subject(stuck, 0), subject(url, 0)), time.Millisecond, func(r Result) error {
		seen = append(seen, r.Status)
		return nil
	})
	if err != nil || !slices.Equal(seen, []Status{Healthy, Unavailable, Healthy}) {
		t.Errorf("saw %v, and the error %v", seen, err)
	}
}
