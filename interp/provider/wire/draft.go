package wire

import (
	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

// Draft is a request on its way to becoming a body.
type Draft struct {
	provider.Request // a copy, but its slices are the caller's

	Model           string
	Stream          bool
	Software        string      // a guess at what the server runs: the provider's name, such as ollama
	TokenLimitField string      // the endpoint's choice, where the protocol has two
	CachePrompt     bool        // ask for caching, where the protocol does not cache unasked
	Settings        jsonv.Value // the protocol's, then merged with the user's
	Paused          *Turn       // the unfinished turn that this request resumes, if any
	DefersTools     bool        // set by a protocol that has left it to the server to hold deferred tools back
	// Notices tell the user where the body departs from what was asked for.
	Notices []string
}

// Report adds a notice.
func (d *Draft) Report(notice string) { d.Notices = append(d.Notices, notice) }

// Choice returns the settings that steer tool use. Servers reject them in a
// request with no tools, so they are then zero.
func (d *Draft) Choice() (choice provider.ToolChoice, parallel *bool) {
	if len(d.Offered()) > 0 {
		return d.ToolChoice, d.ParallelCalls
	}
	if d.ToolChoice.Mode == provider.ChoiceRequired || d.ParallelCalls != nil {
		d.Report("tool_choice and parallel_calls were not sent, since no tool is offered")
	}
	return provider.ToolChoice{}, nil
}

// Opening returns a message to put first, for a protocol whose servers may insist that the user speaks first.
// It is nil unless the conversation opens with the model's reply.
func (d *Draft) Opening() *provider.Message {
	if len(d.Messages) == 0 || d.Messages[0].Role != provider.RoleModel || d.Forwarded != nil {
		return nil
	}
	const text = "(The conversation begins.)"
	d.Report("the history opens with a reply, so the user's message " + text + " was put before it")
	return &provider.Message{Role: provider.RoleUser, Text: text}
}
