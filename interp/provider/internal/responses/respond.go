package responses

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
)

// Respond implements wire.Server.
func (Protocol) Respond(r *wire.Response, memory *wire.Memory) (wire.Responded, error) {
	if memory.Items == nil {
		*memory = wire.Memory{Conversations: map[string][]jsonv.Value{}, Items: map[string]jsonv.Value{}}
	}
	var output []jsonv.Value
	for i, item := range r.Items {
		kind := item.Get("type").Text()
		if kind != "function_call" && item.Has("call_id") || kind == "mcp_approval_request" {
			return wire.Responded{}, fmt.Errorf("it has an item of the type %s, which the agent might act on, and scn follows only function calls", kind)
		}
		if r.Keeps(kind == "function_call", wire.TextOf(item.Get("content"))) {
			item = completed(item, fmt.Sprint(r.ID, i))
			output, memory.Items[item.Get("id").Text()] = append(output, item), item
		}
	}
	id := "resp_" + r.ID
	memory.Conversations[id] = slices.Concat(r.To.Items, output)

	begun := jsonv.Object(
		wire.Str("id", id), wire.Str("object", "response"), wire.Num("created_at", time.Now().Unix()), wire.Str("model", r.Model),
		wire.Str("status", "in_progress"), jsonv.Pair("output", jsonv.Array()), jsonv.Pair("tools", cmp.Or(r.To.Fields.Get("tools"), jsonv.Array())),
		wire.Str("tool_choice", "auto"), jsonv.Pair("parallel_tool_calls", jsonv.Bool(true)))
	status := r.Reason("completed", "completed", "incomplete", "completed")
	whole := jsonv.Merge(begun, jsonv.Object(wire.Str("status", status), jsonv.Pair("output", jsonv.Array(output...)), jsonv.Pair("usage", jsonv.Object(
		wire.Num("input_tokens", r.Usage.Input), wire.Num("output_tokens", r.Usage.Output), wire.Num("total_tokens", r.Usage.Input+r.Usage.Output),
		jsonv.Pair("input_tokens_details", jsonv.Object(wire.Num("cached_tokens", r.Usage.Cached))),
		jsonv.Pair("output_tokens_details", jsonv.Object(wire.Num("reasoning_tokens", r.Usage.Reasoning)))))))
	if status == "incomplete" {
		whole = whole.With("incomplete_details", jsonv.Object(wire.Str("reason", tokenLimit)))
	}

	var s stream
	s.add("created", jsonv.Pair("response", begun))
	for i, item := range output {
		s.item(i, item)
	}
	s.add(status, jsonv.Pair("response", whole))
	return wire.Responded{Whole: whole, Events: s, Items: output}, nil
}

// completed gives an item the members that the SDKs insist on, and that scripts and some servers leave out.
func completed(item jsonv.Value, unique string) jsonv.Value {
	fill := func(object jsonv.Value, key string, value jsonv.Value) jsonv.Value {
		return object.With(key, cmp.Or(object.Get(key), value))
	}
	switch item.Get("type").Text() {
	case "function_call":
		return fill(fill(item, "id", jsonv.String("fc_"+unique)), "status", jsonv.String("completed"))
	case "reasoning":
		return fill(fill(item, "id", jsonv.String("rs_"+unique)), "summary", jsonv.Array())
	case "message":
		content := item.Get("content")
		if content.Kind() == jsonv.KindString {
			content = jsonv.Array(wire.Typed("output_text", jsonv.Pair("text", content)))
		}
		item = item.With("content", content.Map(func(_ string, part jsonv.Value) jsonv.Value {
			if !part.Has("text") {
				return part
			}
			return fill(part, "annotations", jsonv.Array())
		}))
		return fill(fill(fill(item, "id", jsonv.String("msg_"+unique)), "role", jsonv.String("assistant")), "status", jsonv.String("completed"))
	}
	return item
}

type stream []wire.Event

func (s *stream) add(kind string, members ...jsonv.Member) {
	*s = append(*s, wire.NamedEvent("response."+kind, append([]jsonv.Member{wire.Num("sequence_number", len(*s))}, members...)...))
}

// item streams an item, with each of its texts in one piece.
func (s *stream) item(index int, item jsonv.Value) {
	place := wire.Num("output_index", index)
	within := func(kind string, members ...jsonv.Member) {
		s.add(kind, append([]jsonv.Member{jsonv.Pair("item_id", item.Get("id")), place}, members...)...)
	}
	begin := func(emptied string, empty jsonv.Value) {
		s.add("output_item.added", place, jsonv.Pair("item", item.With(emptied, empty)))
	}
	switch item.Get("type").Text() {
	case "function_call":
		begin("arguments", jsonv.String(""))
		within("function_call_arguments.delta", jsonv.Pair("delta", item.Get("arguments")))
		within("function_call_arguments.done", jsonv.Pair("name", item.Get("name")), jsonv.Pair("arguments", item.Get("arguments")))
	case "message":
		begin("content", jsonv.Array())
		for i, part := range item.Get("content").Items() {
			kind, key := "output_text", "text"
			if part.Has("refusal") {
				kind, key = "refusal", "refusal"
			}
			at, noLogprobs := wire.Num("content_index", i), jsonv.Pair("logprobs", jsonv.Array())
			within("content_part.added", at, jsonv.Pair("part", part.With(key, jsonv.String(""))))
			within(kind+".delta", at, jsonv.Pair("delta", part.Get(key)), noLogprobs)
			within(kind+".done", at, jsonv.Pair(key, part.Get(key)), noLogprobs)
			within("content_part.done", at, jsonv.Pair("part", part))
		}
	default:
		s.add("output_item.added", place, jsonv.Pair("item", item))
	}
	s.add("output_item.done", place, jsonv.Pair("item", item))
}
