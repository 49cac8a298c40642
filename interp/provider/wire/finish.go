package wire

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/markup"
)

// End sets how the turn ended, and explains it unless the server has.
func (t *Turn) End(finish provider.Finish, detail string) {
	t.Finish, t.Detail = finish, cmp.Or(t.Detail, detail)
}

// EndsBadly reports whether a finish reason is one by which some vendor ends a
// reply that is cut off, refused or malformed, and if so ends the turn.
// Gateways pass these words on over any protocol.
func (t *Turn) EndsBadly(reason string) bool {
	switch strings.ToLower(reason) {
	case "length", "max_tokens", "max_output_tokens":
		t.End(provider.Truncated, "")
	case "model_length", "model_context_window_exceeded":
		t.End(provider.Truncated, "the context window was full")
	case "repetition":
		t.End(provider.Truncated, "the model kept repeating itself")
	case "content_filter", "refusal", "sensitive", "safety", "recitation", "blocklist", "prohibited_content", "spii":
		t.End(provider.Refused, "")
	case "schema_enforcement_failed":
		t.End(provider.MalformedCall, "the output broke the schema of a strict tool or of the answer")
	case "malformed_function_call", "unexpected_tool_call", "too_many_tool_calls", "malformed_response":
		t.End(provider.MalformedCall, reason)
	default:
		return false
	}
	return true
}

// IsAbort reports whether a finish reason is one by which some server gives up on a reply.
func IsAbort(reason string) bool {
	switch strings.ToLower(reason) {
	case "error", "network_error", "insufficient_system_resource", "abort":
		return true
	}
	return false
}

// OtherFinish is for a finish reason that is missing, or is none of the protocol's
// normal ends. An unknown one counts as normal, if anything else shows that a model ran.
func (t *Turn) OtherFinish() *Unusable {
	endsBadly := t.EndsBadly(t.RawFinish)
	switch empty := t.Silent() && t.Reasoning == "" && t.Detail == ""; {
	case endsBadly:
	case IsAbort(t.RawFinish):
		return Aborted("the finish reason " + t.RawFinish)
	case empty && (t.RawFinish == "" || t.Usage == nil):
		return Blank()
	case t.RawFinish == "" && t.InPieces && t.Usage == nil && t.stopsShort():
		return Cut() // the reply was cut, and a gateway then closed the stream properly
	case t.RawFinish == "":
		t.Note("the server gave no finish reason")
	default:
		t.Note("the server gave a finish reason outside the protocol, which was read as a normal end")
	}
	return nil
}

// stopsShort reports whether the turn ends within its reasoning or its last call.
func (t *Turn) stopsShort() bool {
	if len(t.Calls) == 0 {
		_, answer := t.splitThought()
		return strings.TrimSpace(answer) == ""
	}
	last := t.Calls[len(t.Calls)-1]
	if strings.TrimSpace(last.Args) != "" {
		return !gjson.Valid(last.Args)
	}
	tool, known := t.Tool(last.Name)
	return !known || tool.Schema.Get("required").Len() > 0
}

// ExpectCalls is for a reply whose finish reason announces calls. If it holds
// nothing at all, the server has lost them.
func (t *Turn) ExpectCalls() *Unusable {
	if t.Silent() && !markup.Present(t.Reasoning) {
		t.Spoke = true
		return &Unusable{Reason: "the server announced a tool call but sent none", Transient: true}
	}
	if len(t.Calls) == 0 {
		t.Note("the server announced a tool call but sent only text")
	}
	return nil
}
