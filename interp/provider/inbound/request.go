// Package inbound reads the requests that an agent sends to its model, and writes
// the responses, on any protocol. It translates nothing: what the agent wrote is kept as it was.
package inbound

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transcript"
	"scn/interp/provider/wire"
	"scn/lang/tooldefs"
	"scn/stdlib/jsonv"
)

// ErrNoProtocol means that a request's path is that of no protocol.
var ErrNoProtocol = errors.New("it is no request for a model's reply")

// Reader reads the requests of one trial. The zero Reader is ready, and is not for concurrent use.
type Reader struct{ memory wire.Memory }

// Request is an agent's request for a reply.
type Request struct {
	Protocol      string
	Stream        bool
	System        string
	Steps         []Step
	Tools         []tooldefs.Definition // those whose calls come back to the agent
	ProviderTools []string              // those that the provider runs
	ToolChoice    string                // auto, none, required, a tool's name, or empty

	protocol wire.Protocol
	received wire.Received
	settings transcript.Settings
	header   map[string]string
	memory   *wire.Memory
}

// Step is one message of the user or the system, one turn of the model, or the results that follow a turn.
type Step struct {
	wire.Item
	Items []jsonv.Value // as the agent wrote them
}

// Read reads a request. An error says what scn cannot follow in it.
func (reader *Reader) Read(sent *http.Request, data []byte) (*Request, error) {
	all := protocols.All()
	which := slices.IndexFunc(all, func(p wire.Protocol) bool {
		_, found := p.CutPath(sent.URL.Path)
		return found
	})
	if which < 0 {
		return nil, ErrNoProtocol
	}
	r := &Request{Protocol: protocols.Names()[which], protocol: all[which], header: map[string]string{}, memory: &reader.memory}
	body, err := jsonv.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("its body is not JSON: %w", err)
	}
	if r.received, err = r.protocol.Receive(sent.URL, body, r.memory); err != nil {
		return nil, err
	}
	if len(r.received.Items) == 0 {
		return nil, fmt.Errorf("it has no %s", r.protocol.Fields().Messages)
	}
	tools, err := tooldefs.Read(jsonv.Array(r.received.Tools...))
	if err != nil {
		return nil, fmt.Errorf("in its tools, %w", err)
	}
	rest, _ := transcript.Read(r.received.Fields.Without(r.protocol.Fields().Tools...), r.protocol) // only tools can be unreadable
	r.Stream, r.System, r.Steps, r.settings, r.ToolChoice = r.received.Stream, rest.System, r.steps(r.received.Items), rest.Settings, rest.ToolChoice
	r.Tools, r.ProviderTools = tools.Tools, slices.Concat(r.received.ProviderTools, tools.Skipped)
	for _, step := range r.Steps {
		if step.Role == wire.RoleSystem {
			r.System = transcript.Join(r.System, step.Text)
		}
	}
	for _, name := range r.received.Headers {
		if value := sent.Header.Get(name); value != "" {
			r.header[name] = value
		}
	}
	return r, nil
}

// Digest is the same for two requests that differ at most in the model that they name, which scn replaces.
func (r *Request) Digest() [sha256.Size]byte {
	return sha256.Sum256(slices.Concat(fmt.Append(nil, r.Protocol, r.Stream), r.received.Fields.AppendJSON(nil), spell(r.received.Items)))
}

// steps joins the items that make up one turn, or its results.
func (r *Request) steps(items []jsonv.Value) (steps []Step) {
	for _, raw := range items {
		item, n := r.protocol.ReadItem(raw), len(steps)
		if n == 0 || steps[n-1].Role != item.Role || item.Role != provider.RoleModel && item.Role != provider.RoleTool {
			steps = append(steps, Step{item, []jsonv.Value{raw}})
			continue
		}
		last := &steps[n-1]
		last.Text, last.Items = last.Text+item.Text, append(last.Items, raw)
		last.Calls, last.Results, last.Rest = append(last.Calls, item.Calls...), append(last.Results, item.Results...), append(last.Rest, item.Rest...)
	}
	return steps
}

// Verbatim returns the message that sends the step on as it came.
func (s *Step) Verbatim() provider.Message {
	return provider.Message{Role: s.Role, Text: s.Text, Calls: s.Calls, Verbatim: spell(s.Items)}
}

func spell(items []jsonv.Value) []byte {
	var w wire.Writer
	for _, item := range items {
		w.Next().Value(item)
	}
	return w.Bytes
}

// Forward returns the request for the model, with these messages and with more tools than the agent's.
// choice, unless it is empty, takes the place of the agent's.
func (r *Request) Forward(messages []provider.Message, added []provider.Tool, choice provider.ChoiceMode) *provider.Request {
	request := &provider.Request{Messages: messages, Forwarded: &provider.Forwarded{Fields: r.received.Fields, Header: r.header}}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, provider.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	request.Tools = append(request.Tools, added...)
	if len(added) > 0 {
		field := r.protocol.Fields().Tools[0]
		tools := r.protocol.AddTools(r.received.Fields.Get(field), r.written(provider.Request{Tools: added}).Get(field))
		request.Forwarded.Fields = request.Forwarded.Fields.With(field, tools)
	}
	if choice != "" {
		request.ToolChoice.Mode, request.Forwarded.Fields = choice, request.Forwarded.Fields.Without(r.received.ChoiceFields...)
		if parallel := r.settings.ParallelCalls; !parallel.IsNull() { // Anthropic keeps it in tool_choice, which was just removed
			request.ParallelCalls = new(parallel.IsTrue())
		}
	}
	return request
}

// ReverseTools turns round the list of tools in a request that Forward gave.
func ReverseTools(request *provider.Request) {
	var reversed func(key string, v jsonv.Value) jsonv.Value
	reversed = func(key string, v jsonv.Value) jsonv.Value {
		if v.Kind() != jsonv.KindArray || !slices.Contains([]string{"tools", "functionDeclarations", "function_declarations"}, key) {
			return v
		}
		var entries []jsonv.Value
		for _, entry := range slices.Backward(v.Items()) {
			entries = append(entries, entry.Map(reversed)) // on Gemini, one entry holds many
		}
		return jsonv.Array(entries...)
	}
	slices.Reverse(request.Tools)
	request.Forwarded.Fields = request.Forwarded.Fields.Map(reversed)
}

// written returns the body in which the protocol's adapter would send a request.
func (r *Request) written(request provider.Request) jsonv.Value {
	request.Forwarded = &provider.Forwarded{}
	body, _ := jsonv.Parse(wire.Encode(nil, r.protocol, &wire.Draft{Request: request}, jsonv.Value{})) // null for an Echo that nests too deep
	return body
}

func (r *Request) items(message provider.Message) []jsonv.Value {
	return r.written(provider.Request{Messages: []provider.Message{message}}).Get(r.protocol.Fields().Messages).Items()
}

// Result is a result on its way to the model.
type Result struct {
	provider.Result
	// Original is the result as the agent wrote it, which may hold more than text. It is nil if scn made or changed the result.
	Original *wire.ResultPart
}

// Results makes the message that holds the results of a turn's calls, and then whatever else the agent's step held.
func (r *Request) Results(results []Result, step *Step) provider.Message {
	parts := make([]jsonv.Value, len(results))
	for i, result := range results {
		own := r.protocol.ReadItem(r.items(provider.Message{Role: provider.RoleTool, Results: []provider.Result{result.Result}})[0]).Results[0]
		if parts[i] = own.Part; result.Original != nil && result.Original.CallID == own.CallID { // some agents make up an id where the model gave none
			parts[i] = result.Original.Part
		}
	}
	return provider.Message{Role: provider.RoleTool, Verbatim: spell(r.protocol.JoinResults(append(parts, step.Rest...)))}
}
