package gemini

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/transcript"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
)

// Receive implements wire.Server.
func (Protocol) Receive(address *url.URL, body jsonv.Value, _ *wire.Memory) (wire.Received, error) {
	method := address.Path[strings.LastIndexByte(address.Path, ':')+1:]
	received := wire.Received{
		Fields: body.Without("model", "contents"), Items: transcript.List(body.Get("contents")), Stream: method == "streamGenerateContent",
		ChoiceFields: []string{"toolConfig", "tool_config"},
	}
	switch {
	case !received.Stream && method != "generateContent":
		return received, fmt.Errorf("it calls the method %s, which is no part of a conversation", jsonv.Abridge(method))
	case received.Stream && address.Query().Get("alt") != "sse":
		return received, errors.New("it asks for a stream without alt=sse")
	}
	for _, entry := range transcript.List(body.Get("tools")) {
		for key, value := range entry.Members() {
			if key == declarationsKey(entry) {
				received.Tools = append(received.Tools, value.Items()...)
			} else if !value.IsNull() {
				received.ProviderTools = append(received.ProviderTools, key)
			}
		}
	}
	generation := generationConfig(body)
	return received, cmp.Or(wire.OneReply(transcript.First(generation, "candidateCount", "candidate_count")),
		wire.Unfollowable(body, "whose content only the provider knows", "cachedContent", "cached_content"))
}

// declarationsKey returns the key under which an entry of a request's tools has its functions, or "".
func declarationsKey(entry jsonv.Value) string {
	for _, key := range []string{"functionDeclarations", "function_declarations"} {
		if entry.Get(key).Kind() == jsonv.KindArray {
			return key
		}
	}
	return ""
}

// ReadItem implements wire.Server.
func (Protocol) ReadItem(content jsonv.Value) wire.Item {
	item := wire.Item{Role: provider.RoleUser, Text: strings.Join(texts(new(transcript.Builder), content), "")}
	if content.Get("role").Text() == "model" {
		item.Role = provider.RoleModel
	}
	for _, part := range transcript.List(content.Get("parts")) {
		call, result := callIn(part), resultIn(part)
		switch {
		case !call.IsNull():
			item.Calls = append(item.Calls, provider.Call{ID: call.Get("id").Text(), Name: call.Get("name").Text(), Args: cmp.Or(call.Get("args"), jsonv.Object()).Plain()})
		case !result.IsNull():
			item.Role, item.Results = provider.RoleTool, append(item.Results, wire.ResultPart{Result: readResult(result), Part: part})
		default:
			item.Rest = append(item.Rest, part)
		}
	}
	return item
}

// readResult takes off the wrapping in which an SDK has put a result, since the protocol takes only objects.
func readResult(result jsonv.Value) provider.Result {
	response := result.Get("response")
	failed := !response.Get("error").IsNull()
	if response.Len() == 1 && slices.ContainsFunc([]string{"output", "error", "result", "return_value"}, response.Has) {
		response = response.Items()[0]
	}
	return provider.Result{CallID: result.Get("id").Text(), Name: result.Get("name").Text(), Text: response.Plain(), IsError: failed}
}

// JoinResults implements wire.Server.
func (Protocol) JoinResults(parts []jsonv.Value) []jsonv.Value {
	return []jsonv.Value{jsonv.Object(wire.Str("role", "user"), jsonv.Pair("parts", jsonv.Array(parts...)))}
}

// AddTools implements wire.Server. Vertex wants all functions in one entry.
func (Protocol) AddTools(offered, added jsonv.Value) jsonv.Value {
	entries, more := slices.Clone(transcript.List(offered)), added.Items()[0]
	for i, entry := range entries {
		if key := declarationsKey(entry); key != "" {
			entries[i] = entry.With(key, jsonv.Array(slices.Concat(entry.Get(key).Items(), more.Get(declarationsKey(more)).Items())...))
			return jsonv.Array(entries...)
		}
	}
	return jsonv.Array(append(entries, more)...)
}

// Respond implements wire.Server.
func (Protocol) Respond(r *wire.Response, _ *wire.Memory) (wire.Responded, error) {
	var parts []jsonv.Value
	for _, part := range r.Items[0].Get("parts").Items() {
		if r.Keeps(part.Has("functionCall"), part.Get("text").Text()) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		parts = append(parts, jsonv.Object(wire.Str("text", "")))
	}
	content, u := r.Items[0].With("parts", jsonv.Array(parts...)), r.Usage
	whole := jsonv.Object(
		jsonv.Pair("candidates", jsonv.Array(jsonv.Object(
			jsonv.Pair("content", content), wire.Str("finishReason", r.Reason("STOP", "STOP", "MAX_TOKENS", "SAFETY")), wire.Num("index", 0)))),
		jsonv.Pair("usageMetadata", jsonv.Object(
			wire.Num("promptTokenCount", u.Input), wire.Num("cachedContentTokenCount", u.Cached), wire.Num("candidatesTokenCount", u.Output-u.Reasoning),
			wire.Num("thoughtsTokenCount", u.Reasoning), wire.Num("totalTokenCount", u.Input+u.Output))),
		wire.Str("modelVersion", r.Model), wire.Str("responseId", r.ID))
	return wire.Responded{Whole: whole, Events: []wire.Event{{Data: whole.String()}}, Items: []jsonv.Value{content}}, nil
}
