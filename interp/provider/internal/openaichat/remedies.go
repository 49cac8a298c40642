package openaichat

import (
	"slices"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/internal/gemini"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
)

// Remedies implements wire.Protocol.
func (Protocol) Remedies() []wire.Remedy {
	return []wire.Remedy{
		wire.Drop("temperature"),
		wire.Drop("stream_options"),
		rename(olderTokenLimit, newerTokenLimit),
		rename(newerTokenLimit, olderTokenLimit),
		{
			Notice:  "the server wants a thought signature on each turn with calls, so the scenario's history has a placeholder",
			Answers: func(r wire.Rejection) bool { return r.Mentions("thought_signature") },
			Apply:   func(d *wire.Draft) bool { return d.Rewrite(addSignature) },
		},
		{
			Notice:  "the server wants reasoning_content on each turn, so turns without any have an empty one",
			Answers: func(r wire.Rejection) bool { return r.Mentions("reasoning_content") },
			Apply:   func(d *wire.Draft) bool { return d.Rewrite(addReasoning) },
		},
		{
			Notice:  "the server takes no user's message straight after tool results, so an empty reply stands between them",
			Answers: func(r wire.Rejection) bool { return r.Mentions("after role 'tool'") || r.Mentions("must alternate") },
			Apply:   separateRoles,
		},
		wire.DropBoundThinking(func(message jsonv.Value) jsonv.Value { return message.Without("reasoning_details", "thinking_blocks") }),
		wire.TidyCalls(tidyMessage),
	}
}

func rename(from, to string) wire.Remedy {
	return wire.Remedy{
		Notice:  "the server rejected " + from + ", so the limit is sent as " + to,
		Answers: func(r wire.Rejection) bool { return r.Disowns(from) },
		Apply: func(d *wire.Draft) bool {
			limit, sent := d.Settings.Lookup(from)
			if sent {
				d.Settings = d.Settings.Without(from).With(to, limit)
			}
			return sent
		},
	}
}

// editTurn edits a model's turn, whether the model wrote it or the scenario did, and reports whether it changed.
func editTurn(m *provider.Message, edit func(message jsonv.Value) jsonv.Value) bool {
	var w wire.Writer
	writeMessage(&w, m)
	m.Echo = w.Bytes
	return wire.EditEcho(m, edit)
}

// addSignature is for Gemini's compatible endpoint, which wants one on a turn's first call.
func addSignature(m *provider.Message) bool {
	if m.Echo != nil || len(m.Calls) == 0 {
		return false
	}
	signature := wire.One("extra_content", wire.One("google", wire.One("thought_signature", jsonv.String(gemini.PlaceholderSignature))))
	return editTurn(m, func(message jsonv.Value) jsonv.Value {
		calls := slices.Clone(message.Get("tool_calls").Items())
		calls[0] = jsonv.Merge(signature, calls[0])
		return message.With("tool_calls", jsonv.Array(calls...))
	})
}

// addReasoning is for DeepSeek and Kimi.
func addReasoning(m *provider.Message) bool {
	if m.Role != provider.RoleModel || gjson.GetBytes(m.Echo, "reasoning_content").Exists() {
		return false
	}
	return editTurn(m, func(message jsonv.Value) jsonv.Value {
		return jsonv.Merge(wire.One("reasoning_content", jsonv.String("")), message)
	})
}

func tidyMessage(message jsonv.Value) jsonv.Value {
	return message.With("tool_calls", message.Get("tool_calls").Map(func(_ string, call jsonv.Value) jsonv.Value {
		return call.With("function", wire.TidyCall(call.Get("function")))
	}))
}

// separateRoles is for Mistral and its chat templates.
func separateRoles(d *wire.Draft) bool {
	var messages []provider.Message
	for i, m := range d.Messages {
		if i > 0 && m.Role == provider.RoleUser && d.Messages[i-1].Role == provider.RoleTool {
			messages = append(messages, provider.Message{Role: provider.RoleModel})
		}
		messages = append(messages, m)
	}
	changed := len(messages) > len(d.Messages)
	d.Messages = messages
	return changed
}
