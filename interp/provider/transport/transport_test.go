package transport_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"scn/interp/provider"
	"scn/interp/provider/internal/anthropic"
	"scn/interp/provider/internal/gemini"
	"scn/interp/provider/internal/openaichat"
	"scn/interp/provider/transport"
)

const (
	key   = "sk-test/0123456789+abc"
	hello = `{"choices":[{"message":{"content":"Hi"},"finish_reason":"stop"}]}`
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answering(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func connect(t *testing.T, e transport.Endpoint, notify func(string)) *transport.Client {
	t.Helper()
	client, err := transport.NewClient(e, notify)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func chat(t *testing.T, e transport.Endpoint) provider.Provider {
	return connect(t, e, nil).Provider(openaichat.Protocol{}, transport.Model{ID: "m"})
}

func request() *provider.Request {
	return &provider.Request{Messages: []provider.Message{{Role: provider.RoleUser, Text: "Go."}}, Temperature: new(0.0), Log: &provider.Log{}}
}

func succeed(t *testing.T, p provider.Provider) *provider.Log {
	t.Helper()
	r := request()
	if _, err := p.Complete(t.Context(), r); err != nil {
		t.Error(err)
	}
	return r.Log
}

func fail(t *testing.T, p provider.Provider, kind provider.ErrorKind, says string) *provider.Log {
	t.Helper()
	r := request()
	_, err := p.Complete(t.Context(), r)
	if failure, ok := errors.AsType[*provider.Error](err); !ok || failure.Kind != kind || !strings.Contains(err.Error(), says) {
		t.Errorf("got %#v, want %s saying %q", err, kind, says)
	}
	return r.Log
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBaseURLsAsPeoplePasteThem(t *testing.T) {
	for _, c := range []struct {
		protocol      transport.Protocol
		pasted, tried string
	}{
		{openaichat.Protocol{}, "", "/v1/chat/completions /chat/completions"},
		{openaichat.Protocol{}, "/v1/ ", "/v1/chat/completions"},
		{openaichat.Protocol{}, "/api/v4", "/api/v4/chat/completions"},
		{openaichat.Protocol{}, "/deployments/d/chat/completions?api-version=7", "/deployments/d/chat/completions?api-version=7"},
		{anthropic.Protocol{}, "/v1/chat/completions", "/v1/messages"},
		{anthropic.Protocol{}, "/v1/account/anthropic", "/v1/account/anthropic/messages /v1/account/anthropic/v1/messages"},
		{gemini.Protocol{}, "/", "/v1beta/models/m:generateContent /models/m:generateContent"},
		{gemini.Protocol{}, "/v1/models/x:streamGenerateContent?alt=sse", "/v1/models/m:generateContent"},
		{gemini.Protocol{}, "/v1/projects/p/publishers/google/models", "/v1/projects/p/publishers/google/models/m:generateContent"},
	} {
		tried := make(chan string, 2)
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			tried <- r.RequestURI
			http.Error(w, "Cannot POST "+r.URL.Path, http.StatusNotFound)
		})
		p := connect(t, transport.Endpoint{BaseURL: url + c.pasted}, nil).Provider(c.protocol, transport.Model{ID: "m"})
		fail(t, p, provider.KindRoute, "base URL")
		got := <-tried
		if len(tried) > 0 {
			got += " " + <-tried
		}
		equal(t, got, c.tried)
	}
}

func TestWhatIsLearntIsSharedAndCostsNoRetry(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); {
		case r.URL.Path != "/chat/completions":
			http.NotFound(w, r)
		case strings.Contains(string(body), "temperature"):
			answering(400, `{"error":{"message":"no","param":"temperature"}}`)(w, r)
		default:
			answering(200, hello)(w, r)
		}
	})
	var notices atomic.Int32
	p := connect(t, transport.Endpoint{BaseURL: url}, func(string) { notices.Add(1) }).Provider(openaichat.Protocol{}, transport.Model{ID: "m"})
	var trials sync.WaitGroup
	for range 20 {
		trials.Go(func() { equal(t, len(succeed(t, p).Notes), 1) })
	}
	trials.Wait()
	later := succeed(t, p)
	equal(t, len(later.Exchanges), 1)
	equal(t, len(later.Notes), 1)
	equal(t, later.Params.String(), "{}")
	equal(t, notices.Load(), 1)
}

func TestARemedyThatDoesNotHelpIsNotKept(t *testing.T) {
	url := serve(t, answering(400, `{"detail":"bad input for temperature"}`))
	p := connect(t, transport.Endpoint{BaseURL: url}, func(notice string) { t.Error(notice) }).Provider(openaichat.Protocol{}, transport.Model{ID: "m"})
	for range 2 {
		equal(t, len(fail(t, p, provider.KindBadRequest, "bad input").Exchanges), 2)
	}
}

func TestErrorsAreDiagnosed(t *testing.T) {
	said := func(message string) string { return fmt.Sprintf(`{"error":{"message":%q}}`, message) }
	for _, c := range []struct {
		status   int
		body     string
		kind     provider.ErrorKind
		says     string
		attempts int
	}{
		{401, said("who?"), provider.KindAuth, "the key in MY_KEY", 1},
		{400, `{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}`, provider.KindAuth, "MY_KEY", 1},
		{403, said("denied"), provider.KindAuth, "MY_KEY", 1},
		{403, said("your input was flagged by moderation"), provider.KindBadRequest, "filter", 1},
		{403, "<html><title>Blocked</title>", provider.KindBadRequest, "403: Blocked; a firewall", 1},
		{404, said("model: m"), provider.KindUnknownModel, `"m"`, 1},
		{400, said("Model Not Exist"), provider.KindUnknownModel, `"m"`, 1},
		{404, said("Item with id 'rs_1' not found"), provider.KindBadRequest, "store = true", 1},
		{404, said("This model is only supported in v1/responses"), provider.KindRoute, "protocol", 1},
		{402, "", provider.KindNoCredit, "Payment Required", 1},
		{400, said("Your credit balance is too low"), provider.KindNoCredit, "add credit", 1},
		{429, `{"error":{"type":"insufficient_quota"}}`, provider.KindNoCredit, "add credit", 1},
		{429, `{"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}`, provider.KindNoCredit, "spending limit", 1},
		{429, `{"error":{"details":[{"violations":[{"quotaId":"RequestsPerDay"}]}]}}`, provider.KindNoCredit, "daily", 1},
		{429, said("You exceeded your current quota"), provider.KindRateLimit, "(3 attempts)", 3},
		{402, `{"error":{"code":"in_flight_budget_exhausted"}}`, provider.KindRateLimit, "--jobs", 3},
		{529, said("Overloaded"), provider.KindServer, "Overloaded", 3},
		{500, said("error while thinking about max_tokens"), provider.KindServer, "thinking", 3},
		{500, said("tools param requires --jinja flag"), provider.KindBadRequest, "start llama-server", 1},
		{502, "<html>", provider.KindServer, "502", 3},
		{500, said("Context size has been exceeded."), provider.KindBadRequest, "context window", 1},
		{400, said("Function tools with reasoning_effort are not supported for m"), provider.KindBadRequest, "openai-responses", 1},
		{200, "OK", provider.KindRoute, "neither JSON nor events", 1},
		{200, "", provider.KindBadReply, "empty", 3},
	} {
		t.Run(fmt.Sprint(c.status, c.body), func(t *testing.T) {
			url := serve(t, answering(c.status, c.body, "Retry-After-Ms", "1"))
			log := fail(t, chat(t, transport.Endpoint{BaseURL: url + "/v1", Key: key, KeySource: "MY_KEY", Retries: 2}), c.kind, c.says)
			equal(t, len(log.Exchanges), c.attempts)
			equal(t, log.Exchanges[0].Status, c.status)
			equal(t, string(log.Exchanges[0].Response), c.body)
		})
	}
}

func TestAServersWordsAreMadeSafeToPrint(t *testing.T) {
	url := serve(t, answering(400, "red\x1b[31m\r\nalert"+strings.Repeat("!", 5000)))
	message := fail(t, chat(t, transport.Endpoint{BaseURL: url}), provider.KindBadRequest, "red [31m alert").Exchanges[0].Error
	equal(t, len(message) < 700, true)
}

func TestTheServersAdviceOnRetryingIsTaken(t *testing.T) {
	for _, handler := range []http.HandlerFunc{
		answering(429, "", "X-Should-Retry", "false"),
		answering(429, "", "Retry-After", "3600"),
		answering(429, "", "Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)),
		answering(429, `{"error":{"details":[{"retryDelay":"3600s"}]}}`),
	} {
		log := fail(t, chat(t, transport.Endpoint{BaseURL: serve(t, handler), Retries: 2}), provider.KindRateLimit, "429")
		equal(t, len(log.Exchanges), 1)
	}
	url := serve(t, answering(429, "", "Retry-After", "0.05"))
	tries := fail(t, chat(t, transport.Endpoint{BaseURL: url, Retries: 1}), provider.KindRateLimit, "429").Exchanges
	equal(t, tries[1].At.Sub(tries[0].At) >= 50*time.Millisecond, true)
}

func TestNetworkTrouble(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	fail(t, chat(t, transport.Endpoint{BaseURL: closed.URL}), provider.KindConnection, "server is running")

	selfSigned := httptest.NewUnstartedServer(nil)
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	fail(t, chat(t, transport.Endpoint{BaseURL: selfSigned.URL}), provider.KindTLS, "certificate")

	plain := strings.Replace(serve(t, answering(200, hello)), "http", "https", 1)
	fail(t, chat(t, transport.Endpoint{BaseURL: plain}), provider.KindTLS, "http://")

	short := serve(t, answering(200, hello[:20], "Content-Length", "100"))
	fail(t, chat(t, transport.Endpoint{BaseURL: short}), provider.KindConnection, "broke")
}

// dripping sends first, then piece after piece until the client hangs up.
func dripping(first, piece string, pause time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for _, err := io.WriteString(w, first); err == nil; _, err = io.WriteString(w, piece) {
			w.(http.Flusher).Flush()
			time.Sleep(pause)
		}
	}
}

func TestKeepAlivesDoNotExtendTheDeadline(t *testing.T) {
	url := serve(t, dripping("", ": wait\n\n", time.Millisecond))
	fail(t, chat(t, transport.Endpoint{BaseURL: url, Timeout: 50 * time.Millisecond}), provider.KindTimeout, "within 50ms")
}

func TestAFinishedStreamNeedNotBeClosed(t *testing.T) {
	succeed(t, chat(t, transport.Endpoint{BaseURL: serve(t, dripping("data: "+hello+"\n\ndata: [DONE]\n\n", ":\n\n", time.Millisecond))}))
}

func TestResponsesAreCapped(t *testing.T) {
	for _, opening := range []string{`{"a":"`, "data: "} {
		url := serve(t, dripping(opening, strings.Repeat("x", 1<<20), 0))
		log := fail(t, chat(t, transport.Endpoint{BaseURL: url, Retries: 2}), provider.KindBadReply, "larger than 64 MiB")
		equal(t, len(log.Exchanges), 1)
		equal(t, len(log.Exchanges[0].Response), 64<<10)
	}
}

func TestOnlyATokenIsTheFirstToken(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `data: {"choices":[{"delta":{"role":"assistant","content":""}}]}`+"\n\n")
		w.(http.Flusher).Flush()
		time.Sleep(30 * time.Millisecond)
		_, _ = io.WriteString(w, "data: "+hello+"\n\n")
	})
	reply, err := chat(t, transport.Endpoint{BaseURL: url}).Complete(t.Context(), request())
	equal(t, err == nil && reply.TTFB >= 30*time.Millisecond, true)
}

func TestCancellingGivesTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		answering(503, "", "Retry-After", "100")(w, r)
	})
	_, err := chat(t, transport.Endpoint{BaseURL: url, Retries: 2}).Complete(ctx, request())
	equal(t, err, context.Canceled)
}

func TestLimitsHoldAndConnectionsAreReused(t *testing.T) {
	var inFlight, connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		equal(t, inFlight.Add(1) <= 2, true)
		time.Sleep(5 * time.Millisecond)
		inFlight.Add(-1)
		_, _ = io.WriteString(w, "data: "+hello+"\n\ndata: [DONE]\n\n")
		w.(http.Flusher).Flush()
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	run := func(p provider.Provider, requests int) {
		var trials sync.WaitGroup
		for range requests {
			trials.Go(func() { succeed(t, p) })
		}
		trials.Wait()
	}
	run(chat(t, transport.Endpoint{BaseURL: server.URL, Jobs: 2}), 30)
	equal(t, connections.Load() < 15, true)

	start := time.Now()
	run(chat(t, transport.Endpoint{BaseURL: server.URL, Jobs: 2, RequestsPerMinute: 1200}), 3)
	equal(t, time.Since(start) >= 99*time.Millisecond, true)
}
