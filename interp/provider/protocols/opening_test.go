package protocols_test

import (
	"slices"
	"testing"

	"scn/interp/provider"
)

func TestAHistoryThatOpensWithAReply(t *testing.T) {
	for name, want := range map[string]struct {
		path, roles string
		padded      bool
	}{
		"openai-chat":      {"messages", `["assistant","user"]`, false},
		"openai-responses": {"input", `["assistant","user"]`, false},
		"anthropic":        {"messages", `["user","assistant","user"]`, true},
		"gemini":           {"contents", `["user","model","user"]`, true},
	} {
		t.Run(name, func(t *testing.T) {
			c := converse(t, name, true)
			c.request.Messages = slices.Insert(c.request.Messages, 0, provider.Message{Role: provider.RoleModel, Text: "Welcome."})
			messages := c.nextBody().Get(want.path)
			sameJSON(t, messages.Get("#.role").Raw, want.roles)
			contains(t, messages.Array()[len(messages.Array())-2].Raw, "Welcome.")
			if want.padded {
				c.noted("the history opens with a reply")
			}
		})
	}
}
