package responses

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/internal/openaichat"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
)

// Receive implements wire.Server. A conversation stored at the provider would differ from the agent's, since
// scn answers some calls itself. So the provider is asked to store nothing, and memory stands in for its store.
func (Protocol) Receive(_ *url.URL, body jsonv.Value, memory *wire.Memory) (wire.Received, error) {
	received := wire.Received{
		Fields: body.Without("model", "input", "previous_response_id", "store", "include"), Stream: body.Get("stream").IsTrue(),
		Headers: []string{"OpenAI-Beta"}, ChoiceFields: []string{"tool_choice"},
	}
	if include := body.Get("include").Items(); len(include) > 0 {
		if !slices.ContainsFunc(include, jsonv.String(encryptedReasoning).Equal) {
			include = slices.Concat(include, []jsonv.Value{jsonv.String(encryptedReasoning)})
		}
		received.Fields = received.Fields.With("include", jsonv.Array(include...))
	}
	for _, tool := range body.Get("tools").Items() {
		if kind := tool.Get("type").Text(); kind == "function" || kind == "namespace" {
			received.Tools = append(received.Tools, tool)
		} else {
			received.ProviderTools = append(received.ProviderTools, cmp.Or(tool.Get("name").Text(), kind))
		}
	}
	var err error
	received.Items, err = wholeInput(body, memory)
	return received, cmp.Or(err,
		wire.Unfollowable(body, "whose content only the provider knows", "conversation", "prompt"),
		wire.Unfollowable(body, "so the reply would come by another request", "background"))
}

// wholeInput returns a request's items, after those of the previous response, and with each reference looked up.
func wholeInput(body jsonv.Value, memory *wire.Memory) ([]jsonv.Value, error) {
	previous := body.Get("previous_response_id").Text()
	items, known := memory.Conversations[previous]
	if previous != "" && !known {
		return nil, fmt.Errorf("its previous_response_id, %s, is of no response in this trial", jsonv.String(previous).Brief())
	}
	items, input := slices.Clone(items), body.Get("input")
	if input.Kind() == jsonv.KindString {
		input = jsonv.Array(jsonv.Object(wire.Str("role", "user"), jsonv.Pair("content", input)))
	}
	for _, item := range input.Items() {
		kept, known := memory.Items[item.Get("id").Text()]
		switch kind := item.Get("type").Text(); {
		case known && (kind == "item_reference" || kind == "reasoning" && item.Get("encrypted_content").IsNull()):
			item = kept
		case kind == "item_reference":
			return nil, fmt.Errorf("it refers to the item %s, which is of no response in this trial", item.Get("id").Brief())
		case kind != "mcp_list_tools" && item.Has("tools"):
			return nil, fmt.Errorf("it declares tools in an item of the type %s", item.Get("type").Brief())
		}
		items = append(items, item)
	}
	return items, nil
}

// ReadItem implements wire.Server.
func (Protocol) ReadItem(item jsonv.Value) wire.Item {
	switch kind := item.Get("type").Text(); {
	case kind == "function_call":
		call := provider.Call{ID: item.Get("call_id").Text(), Name: item.Get("name").Text(), Args: item.Get("arguments").Plain()}
		return wire.Item{Role: provider.RoleModel, Calls: []provider.Call{call}}
	case kind == "function_call_output":
		result := provider.Result{CallID: item.Get("call_id").Text(), Text: wire.ResultOf(item.Get("output"))}
		return wire.Item{Role: provider.RoleTool, Results: []wire.ResultPart{{Result: result, Part: item}}}
	case item.Has("role"):
		return openaichat.Protocol{}.ReadItem(item)
	case strings.HasSuffix(kind, "_output"):
		return wire.Item{Role: provider.RoleUser}
	}
	return wire.Item{Role: provider.RoleModel} // its reasoning, or the work of a tool that the provider ran
}

// JoinResults implements wire.Server. Each result is an item.
func (Protocol) JoinResults(parts []jsonv.Value) []jsonv.Value { return parts }

// AddTools implements wire.Server.
func (Protocol) AddTools(offered, added jsonv.Value) jsonv.Value {
	return openaichat.Protocol{}.AddTools(offered, added)
}
