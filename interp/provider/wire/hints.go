package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
	"scn/stdlib/markup"
)

// hintAtParser notes the model's faults that a server's parser often causes. They are scored all the same.
func (t *Turn) hintAtParser() {
	if len(t.Calls) == 0 && len(t.Request.Tools) > 0 && (markup.Present(t.Text) || markup.Present(t.Reasoning)) {
		t.Note("a tool call seems to have leaked as text" + markup.ParserHint)
	}
	const fewestInCall = 10 // tokens
	if t.Silent() && t.Reasoning == "" && t.Finish == provider.Complete && len(t.Request.Tools) > 0 && t.Usage != nil && t.Usage.Output-t.Usage.Reasoning >= fewestInCall {
		t.Note("the server counted output but sent none, as Ollama does when it discards a call that it cannot read" + markup.ParserHint)
	}
	for _, call := range t.Calls {
		if strings.Contains(call.Name, "<|") {
			t.Note("a tool's name holds control tokens" + markup.ParserHint)
		}
		if t.nestsJSONInString(call) {
			t.Note("a list or object arrived as a string of JSON" + markup.ParserHint)
		}
	}
}

func (t *Turn) nestsJSONInString(call provider.Call) bool {
	if !strings.Contains(call.Args, `"{`) && !strings.Contains(call.Args, `"[`) || !IsObject(call.Args) {
		return false
	}
	tool, known := t.Tool(call.Name)
	if !known {
		return false
	}
	for key, value := range Members(gjson.Parse(call.Args)) {
		param, declared := tool.Schema.Get("properties").Lookup(key)
		if declared && !namesString(param) && (strings.HasPrefix(value.Str, "{") || strings.HasPrefix(value.Str, "[")) {
			return true
		}
	}
	return false
}

// namesString reports whether a schema, or one of its alternatives, has the type string.
func namesString(schema jsonv.Value) bool {
	return strings.Contains(schema.Get("type").String(), `"string"`) || slices.ContainsFunc(schema.Get("anyOf").Items(), namesString)
}

const (
	mostBytesPerToken = 12   // about three times that of English
	smallestCutPrompt = 1000 // tokens; no context window is smaller
)

// hintAtCutPrompt notes the signs of a server that drops what does not fit its context window.
func (t *Turn) hintAtCutPrompt() {
	if t.Usage == nil {
		return
	}
	r, tokens := t.Request, t.Usage.Input
	size := len(r.System)
	for _, tool := range r.Offered() {
		size += len(tool.Description) + tool.Schema.Size()
	}
	afterResults := false // a user's message may shrink the prompt, by clearing earlier reasoning
	for _, message := range r.Messages {
		afterResults = message.Role == provider.RoleTool
		if message.Role != provider.RoleModel {
			size += len(message.Text)
		}
		for _, result := range message.Results {
			size += len(result.Text)
		}
	}
	tooFew := size > 4*smallestCutPrompt && tokens < int64(size/mostBytesPerToken)
	stalled := afterResults && tokens >= smallestCutPrompt && tokens <= r.Log.PromptTokens
	if tooFew || stalled {
		t.Note("the server counted fewer input tokens than were sent, so it may have cut the prompt; check its context length")
	}
	r.Log.PromptTokens = tokens
}

// hintAtIgnoredSettings notes a reply that a server which applied the request's settings could not have given.
func (t *Turn) hintAtIgnoredSettings() {
	r := t.Request
	if t.Finish != provider.Complete || len(r.Tools) == 0 {
		return
	}
	hasCalled := func(m provider.Message) bool { return m.Echo != nil && len(m.Calls) > 0 }
	switch calls := len(t.Calls); {
	case calls == 0 && r.ToolChoice.Mode == provider.ChoiceRequired:
		t.Note("a call was required and none came, so the server may ignore tool_choice")
	case calls > 0 && r.ToolChoice.Mode == provider.ChoiceNone:
		t.Note("calls were ruled out and one came, so the server may ignore tool_choice")
	case calls > 1 && r.ParallelCalls != nil && !*r.ParallelCalls:
		t.Note("several calls came at once, so the server may ignore parallel_calls = false")
	case calls == 0 && !r.AnswerSchema.IsNull() && r.ToolChoice.Mode != provider.ChoiceNone && !slices.ContainsFunc(r.Messages, hasCalled):
		t.Note("the model answered without a call; some servers allow none when a native answer is asked for")
	}
}
