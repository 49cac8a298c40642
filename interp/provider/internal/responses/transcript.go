package responses

import (
	"scn/interp/provider/internal/openaichat"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
)

// Fields implements transcript.Reader.
func (Protocol) Fields() transcript.Fields {
	return transcript.Fields{Messages: "input", System: []string{"instructions"}, Tools: []string{"tools"}}
}

// ReadSystem implements transcript.Reader.
func (Protocol) ReadSystem(b *transcript.Builder, body jsonv.Value) {
	b.AddSystem(b.Text(body.Get("instructions")))
}

// ReadMessage implements transcript.Reader, for the items that are no messages.
func (Protocol) ReadMessage(b *transcript.Builder, item jsonv.Value) bool {
	switch item.Get("type").Text() {
	case "function_call":
		b.AddCall(item.Get("call_id").Text(), item.Get("name").Text(), item.Get("arguments"))
	case "function_call_output":
		b.AddResult(item.Get("call_id").Text(), "", b.ResultText(item.Get("output")), false)
	case "reasoning":
	default:
		return false
	}
	return true
}

// ReadSettings implements transcript.Reader.
func (Protocol) ReadSettings(b *transcript.Builder, body jsonv.Value) {
	if !transcript.First(body, "previous_response_id", "conversation").IsNull() {
		b.Notef("The request continues a conversation that the server keeps, so its earlier turns are missing.")
	}
	openaichat.ReadSharedSettings(b, body, body.Get("text", "format"))
	b.Set(transcript.Settings{MaxTokens: body.Get(tokenLimit)})
	b.LeaveOutParams(body, "top_p", "reasoning")
}
