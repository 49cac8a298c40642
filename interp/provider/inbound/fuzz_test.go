package inbound_test

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/interp/provider/protocols"
	"scn/interp/provider/receive"
	"scn/interp/provider/transport"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// route is a protocol, streamed or not.
type route struct {
	wire.Protocol
	stream bool
}

func routeNumbered(n uint8) route { return route{protocols.All()[n%4], n/4%2 == 1} }

func (r route) read(body []byte) (*inbound.Request, error) {
	location := r.Locate("m", r.stream)
	return new(inbound.Reader).Read(&http.Request{URL: &url.URL{Path: "/v1" + location.Path, RawQuery: location.Query}}, body)
}

func (r route) write(t testing.TB, request *provider.Request) []byte {
	request.Log = &provider.Log{}
	body, err := transport.Preview(r.Protocol, transport.Model{ID: "m", Stream: r.stream}, request)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func (r route) decode(body []byte) (*provider.Reply, *receive.Failure) {
	turn := wire.NewTurn(&wire.Draft{Request: *conversation()})
	response := receive.Response{Status: http.StatusOK, Header: http.Header{}, Body: receive.NewBody(bytes.NewReader(body), http.StatusOK, -1)}
	if failure := receive.Read(r.Protocol, turn, response); failure != nil {
		return nil, failure
	}
	return turn.Conclude(), nil
}

func tool(name string) provider.Tool {
	return provider.Tool{Name: name, Description: "Does it.", Schema: wire.Typed("object", jsonv.Pair("properties", wire.One("x", wire.Typed("integer"))))}
}

func conversation() *provider.Request {
	return &provider.Request{System: "Be brief.", Tools: []provider.Tool{tool("f"), tool("g")}, Log: &provider.Log{}, Messages: []provider.Message{
		{Role: provider.RoleUser, Text: "Go."},
		{Role: provider.RoleModel, Text: "Well.", Calls: []provider.Call{{ID: "c1", Name: "f", Args: `{"x":1.0}`}, {ID: "c2", Name: "g", Args: "{}"}}},
		{Role: provider.RoleTool, Results: []provider.Result{{CallID: "c1", Name: "f", Text: "done"}, {CallID: "c2", Name: "g", Text: "no", IsError: true}}},
	}}
}

func toolNames(request *inbound.Request) (names []string) {
	for _, tool := range request.Tools {
		names = append(names, tool.Name)
	}
	return slices.Sorted(slices.Values(names))
}

func messagesOf(request *inbound.Request) string {
	var items []jsonv.Value
	for _, step := range request.Steps {
		items = append(items, step.Items...)
	}
	return jsonv.Array(items...).String()
}

// FuzzRequest checks that a request which is read reaches the model with its own messages, tools and settings, and the decoy.
func FuzzRequest(f *testing.F) {
	for n := range uint8(8) {
		f.Add(n, routeNumbered(n).write(f, conversation()))
	}
	for n, body := range []string{
		`{"messages":[{"role":"developer","content":[{"type":"text","text":"S"}]},{"role":"user","content":[{"type":"image_url"}]}],"n":1,"stream_options":{},"web_search_options":{},"tool_choice":"required","parallel_tool_calls":false}`,
		`{"instructions":"S","input":"Go.","include":["a"],"store":true,"tools":[{"type":"namespace","name":"n","tools":[{"type":"function","name":"f"}]},{"type":"web_search"}]}`,
		`{"system":[{"type":"text","text":"S"}],"messages":[{"role":"user","content":"Go."}],"tools":[{"type":"bash_20250124","name":"bash"}],"mcp_servers":[{"name":"m"}],"tool_choice":{"type":"any"}}`,
		`{"system_instruction":{"parts":{"text":"S"}},"contents":{"parts":{"text":"Go."}},"tools":{"function_declarations":[{"name":"f","parameters":{"type":"OBJECT"}}],"google_search":{}}}`,
		`{"messages":[{"role":"assistant","content":"Hello."}]}`,
		`{"input":[{"type":"reasoning","id":"r"},{"role":"assistant","content":"Hello."}]}`,
		`{"messages":[{"role":"assistant","content":"Hello."}]}`,
		`{"contents":[{"role":"model","parts":[{"text":"Hello."}]}]}`,
	} {
		f.Add(uint8(n), []byte(body))
	}
	f.Fuzz(func(t *testing.T, n uint8, body []byte) {
		r := routeNumbered(n)
		request, err := r.read(body)
		if err != nil || slices.Contains(toolNames(request), "decoy") {
			return
		}
		r.stream = request.Stream
		var messages []provider.Message
		for _, step := range request.Steps {
			messages = append(messages, step.Verbatim())
		}
		forward := request.Forward(messages, []provider.Tool{tool("decoy")}, "")
		inbound.ReverseTools(forward)
		sent := r.write(t, forward)
		arrived, err := r.read(sent)
		if err != nil {
			t.Fatalf("%v in %s", err, sent)
		}
		if messagesOf(arrived) != messagesOf(request) || arrived.System != request.System || arrived.ToolChoice != request.ToolChoice || arrived.Stream != request.Stream {
			t.Errorf("the model reads another conversation in %s", sent)
		}
		if want := slices.Sorted(slices.Values(append(toolNames(request), "decoy"))); !slices.Equal(toolNames(arrived), want) {
			t.Errorf("the model is not offered %q in %s", want, sent)
		}
		before, _ := jsonv.Parse(body)
		after, _ := jsonv.Parse(sent)
		for key, value := range before.Without("model", "tools", r.Fields().Messages, "store", "include", "previous_response_id", "stream_options").Members() {
			if after.Get(key).String() != value.String() {
				t.Errorf("%s is changed in %s", key, sent)
			}
		}
	})
}

// spelt gives calls in a form that no protocol changes. Some can carry only an object for the arguments.
func spelt(calls []provider.Call) (all []string) {
	for _, call := range calls {
		args, _ := jsonv.Parse(wire.ArgsAsObject(call.Args))
		all = append(all, fmt.Sprintf("%q %s", strings.ToValidUTF8(call.Name, ""), args))
	}
	return all
}

// FuzzResponse checks that, whatever the model's server sends, an agent finds the calls that it was handed and no others.
func FuzzResponse(f *testing.F) {
	requests := make([]*inbound.Request, 8)
	for n := range uint8(8) {
		r, turn := routeNumbered(n), conversation().Messages[1]
		requests[n], _ = r.read(r.write(f, conversation()))
		response, err := requests[n].Respond(&provider.Reply{Text: turn.Text, Calls: turn.Calls}, []bool{true, true}, trace.Usage{})
		if err != nil {
			f.Fatal(err)
		}
		f.Add(n, response.Body, uint8(2))
	}
	for n, body := range []string{
		`{"choices":[{"message":{"content":"<think>a</think>b","reasoning_content":"r","tool_calls":[{"function":{"name":"f","arguments":{"x":1}}},{"id":"c1","function":{"name":"g","arguments":"["}}]},"finish_reason":"stop"}]}`,
		`{"status":"completed","output":[{"type":"reasoning","encrypted_content":"e"},{"type":"message","content":[{"type":"refusal","refusal":"No."}]},{"type":"function_call","name":"f","arguments":""}]}`,
		`{"content":[{"type":"thinking","thinking":"a","signature":"s"},{"type":"server_tool_use","id":"s","name":"web_search","input":{"q":1}},{"type":"tool_use","name":"f","input":"1"}],"stop_reason":"tool_use"}`,
		`{"candidates":[{"content":{"parts":[{"text":"a","thought":true},{"function_call":{"name":"g"}},{"text":"b","functionCall":{"name":"f"},"thoughtSignature":"s"}]},"finishReason":"STOP"}]}`,
	} {
		f.Add(uint8(n), []byte(body), uint8(1))
		f.Add(uint8(n+4), []byte(body), uint8(3))
	}
	f.Add(uint8(1), []byte(`{"status":"completed","output":[{"type":"other","role":"user"},{"type":"function_call","name":"f","arguments":"{}"}]}`), uint8(1))
	f.Fuzz(func(t *testing.T, n uint8, body []byte, choice uint8) {
		r := routeNumbered(n)
		reply, failure := r.decode(body)
		if failure != nil || reply.Finish == provider.MalformedCall || len(reply.Calls) > 0 && reply.Finish != provider.Complete {
			return // the trial stops at these
		}
		mask, handed := make([]bool, len(reply.Calls)), []provider.Call(nil)
		for i, call := range reply.Calls {
			if mask[i] = choice>>(i%8)&1 == 1 && wire.IsObject(cmp.Or(call.Args, "{}")) && (call.Name == "f" || call.Name == "g"); mask[i] {
				handed = append(handed, call)
			}
		}
		if len(handed) == 0 && len(reply.Calls) > 0 {
			return // the turn stays hidden
		}
		request, _ := r.read(r.write(t, conversation()))
		response, err := request.Respond(reply, mask, trace.Usage{Input: 10, Output: 2})
		if err != nil {
			return // the trial is an error
		}
		if got, want := spelt(response.Step.Calls), spelt(handed); !slices.Equal(got, want) {
			t.Fatalf("the agent is to send back %s, want %s, in %s", got, want, response.Body)
		}
		read, failure := r.decode(response.Body)
		if failure != nil {
			t.Fatalf("%+v in %s", failure, response.Body)
		}
		if got, want := spelt(read.Calls), spelt(handed); !slices.Equal(got, want) {
			t.Errorf("the agent reads %s, want %s, in %s", got, want, response.Body)
		}
	})
}
