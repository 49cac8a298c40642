package openaichat

import (
	"bytes"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/wire"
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
			Answers: func(r wire.Rejection) bool { return r.Blames("thought_signature") },
			Apply:   func(d *wire.Draft) bool { return d.Rewrite(addSignature) },
		},
		{
			Notice:  "the server wants reasoning_content on each turn, so turns without any have an empty one",
			Answers: func(r wire.Rejection) bool { return r.Blames("reasoning_content") },
			Apply:   func(d *wire.Draft) bool { return d.Rewrite(addReasoning) },
		},
		{
			Notice:  "the server takes no user's message straight after tool results, so an empty reply stands between them",
			Answers: func(r wire.Rejection) bool { return r.Blames("after role 'tool'") || r.Blames("must alternate") },
			Apply:   separateRoles,
		},
		wire.TidyCalls(),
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

func encoded(m *provider.Message) []byte {
	var w wire.Writer
	writeMessage(&w, m)
	return w.Bytes
}

// addSignature is for Gemini's compatible endpoint.
func addSignature(m *provider.Message) bool {
	if m.Echo != nil || len(m.Calls) == 0 {
		return false
	}
	const firstCall = `"tool_calls":[{`
	const signature = `"extra_content":{"google":{"thought_signature":"` + wire.PlaceholderSignature + `"}},`
	m.Echo = bytes.Replace(encoded(m), []byte(firstCall), []byte(firstCall+signature), 1)
	return true
}

// addReasoning is for DeepSeek and Kimi.
func addReasoning(m *provider.Message) bool {
	if m.Role != provider.RoleModel || gjson.GetBytes(m.Echo, "reasoning_content").Exists() {
		return false
	}
	m.Echo = append([]byte(`{"reasoning_content":"",`), encoded(m)[1:]...)
	return true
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
