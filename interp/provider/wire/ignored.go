package wire

import (
	"slices"

	"scn/interp/provider"
)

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
