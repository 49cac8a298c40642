package protocols_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/stdlib/jsonv"
)

// answer is what the server sends to one request.
type answer struct {
	status int
	body   string
}

func ok(body string) answer { return answer{http.StatusOK, body} }

// events frames each text as a server-sent event.
func events(data ...string) answer {
	return ok("data: " + strings.Join(data, "\n\ndata: ") + "\n\n")
}

// conversation plays the loop's part against a server that gives fixed answers, the last of them for ever.
type conversation struct {
	t        testing.TB
	protocol transport.Protocol
	model    transport.Model
	endpoint transport.Endpoint
	client   *transport.Client
	request  provider.Request

	mu      sync.Mutex
	answers []answer
}

func converse(t testing.TB, protocol string, stream bool, answers ...answer) *conversation {
	t.Helper()
	c := &conversation{t: t, model: transport.Model{ID: "m", Stream: stream}, answers: answers}
	c.protocol, _ = protocols.Lookup(protocol)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		c.mu.Lock()
		next := c.answers[0]
		if len(c.answers) > 1 {
			c.answers = c.answers[1:]
		}
		c.mu.Unlock()
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(server.Close)
	c.reconnect(func(e *transport.Endpoint) { e.BaseURL, e.Key = server.URL+"/v1", testKey })
	c.restart()
	return c
}

const testKey = "sk-test-0123456789abcdef"

// reconnect changes the conversation's endpoint.
func (c *conversation) reconnect(change func(*transport.Endpoint)) {
	c.t.Helper()
	change(&c.endpoint)
	var err error
	c.client, err = transport.NewClient(c.endpoint, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(c.client.Close)
}

func (c *conversation) restart() {
	schema := parse(c.t, `{"type":"object","properties":{"x":{"type":"integer"},"place":{"type":"object"}}}`)
	c.request = provider.Request{
		Messages: []provider.Message{{Role: provider.RoleUser, Text: "Go."}},
		Tools:    []provider.Tool{{Name: "f", Description: "Does it.", Schema: schema}},
		Log:      &provider.Log{},
	}
}

// try gets a reply and, as the loop would, adds it and the results of its calls to the conversation.
func (c *conversation) try() (*provider.Reply, error) {
	reply, err := c.client.Provider(c.protocol, c.model).Complete(c.t.Context(), &c.request)
	if err != nil {
		return nil, err
	}
	next := provider.Message{Role: provider.RoleUser, Text: "And?"}
	if len(reply.Calls) > 0 {
		next = provider.Message{Role: provider.RoleTool}
		for _, call := range reply.Calls {
			next.Results = append(next.Results, provider.Result{CallID: call.ID, Name: call.Name, Text: "done"})
		}
	}
	c.request.Messages = append(c.request.Messages, provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo}, next)
	return reply, nil
}

func (c *conversation) reply() *provider.Reply {
	c.t.Helper()
	reply, err := c.try()
	if err != nil {
		c.t.Fatal(err)
	}
	return reply
}

func (c *conversation) failure() *provider.Error {
	c.t.Helper()
	reply, err := c.try()
	failure, ok := errors.AsType[*provider.Error](err)
	if !ok {
		c.t.Fatalf("got %+v, %v; want a provider.Error", reply, err)
	}
	return failure
}

// nextBody returns the request that would be sent now.
func (c *conversation) nextBody() gjson.Result {
	c.t.Helper()
	body, err := transport.Preview(c.protocol, c.model, &c.request)
	if err != nil {
		c.t.Fatal(err)
	}
	return gjson.ParseBytes(body)
}

func (c *conversation) lastSent() string {
	exchanges := c.request.Log.Exchanges
	return string(exchanges[len(exchanges)-1].Request)
}

func (c *conversation) noted(part string) {
	c.t.Helper()
	if !slices.ContainsFunc(c.request.Log.Notes, func(note string) bool { return strings.Contains(note, part) }) {
		c.t.Errorf("no note says %q: %q", part, c.request.Log.Notes)
	}
}

// spell writes calls as `id name args`, joined by "; ".
func spell(calls []provider.Call) string {
	var spelt []string
	for _, call := range calls {
		spelt = append(spelt, call.ID+" "+call.Name+" "+call.Args)
	}
	return strings.Join(spelt, "; ")
}

func parse(t testing.TB, text string) jsonv.Value {
	t.Helper()
	value, err := jsonv.Parse(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func sameJSON(t testing.TB, got, want string) {
	t.Helper()
	if !parse(t, got).Equal(parse(t, want)) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func contains(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s\nlacks %s", text, part)
	}
}
