// Package provider is the boundary between the loop and a model. The loop
// knows no protocol, and a provider knows no scenario.
package provider

import (
	"context"
	"slices"
	"time"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Provider gives a model's next reply. Many trials call it at once, so it
// keeps nothing of a conversation: each request holds all of it.
//
// An error means that there was no usable reply, through no fault of the
// model. What the model got wrong is a Reply, and is scored.
type Provider interface {
	Complete(ctx context.Context, request *Request) (*Reply, error)
}

// Request is a conversation so far. Within a trial System and Tools never
// change, and Messages only grows.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool // deferred ones included; see Offered

	// Settings are sent only when they are not zero.
	Temperature   *float64
	MaxTokens     int
	ToolChoice    ToolChoice
	ParallelCalls *bool
	AnswerSchema  jsonv.Value // asks for structured output

	Forwarded *Forwarded // nil unless an agent wrote the request

	Log *Log // never nil
}

// Forwarded is what an agent's request holds beside its model and its messages, in the provider's own protocol.
// It takes the place of the Request's System and Tools, and overrides its settings.
type Forwarded struct {
	Fields jsonv.Value
	Header map[string]string
}

// Tool is a tool as the model is told of it.
type Tool struct {
	Name        string
	Description string
	Schema      jsonv.Value // the full JSON Schema of its arguments, an object
	Strict      bool
	Deferred    bool // held back until a Result names it in Found
}

// ToolChoice says whether the model may, must or must not call a tool.
type ToolChoice struct {
	Mode ChoiceMode
	Name string // with ChoiceRequired, the one tool to call, if any
}

// ChoiceMode is the kind of a ToolChoice.
type ChoiceMode string

// The modes of a ToolChoice.
const (
	ChoiceAuto     ChoiceMode = "auto"
	ChoiceNone     ChoiceMode = "none"
	ChoiceRequired ChoiceMode = "required"
)

// Offered returns the tools that the model can see now: those that are not
// deferred, then those that it has found, in the order of finding.
func (r *Request) Offered() []Tool {
	deferred := func(t Tool) bool { return t.Deferred }
	if !slices.ContainsFunc(r.Tools, deferred) {
		return r.Tools
	}
	offered := slices.DeleteFunc(slices.Clone(r.Tools), deferred)
	for _, message := range r.Messages {
		for _, result := range message.Results {
			for _, name := range result.Found {
				named := func(t Tool) bool { return t.Name == name }
				if i := slices.IndexFunc(r.Tools, named); i >= 0 && !slices.ContainsFunc(offered, named) {
					offered = append(offered, r.Tools[i])
				}
			}
		}
	}
	return offered
}

// Role is who a Message is from.
type Role string

// The roles in a conversation.
const (
	RoleUser  Role = "user"  // has Text
	RoleModel Role = "model" // has Text, Calls and perhaps Echo
	RoleTool  Role = "tool"  // has Results: one for each call of the message before, in order
)

// Message is one step of a conversation. A user's message may follow a tool's.
type Message struct {
	Role    Role
	Text    string
	Calls   []Call
	Results []Result
	// Echo is the Reply.Echo of a message that this provider wrote. It is nil
	// in a scenario's history, which the provider encodes from Text and Calls.
	Echo []byte
	// Verbatim is sent in place of all the rest, if it is set: the message as an agent wrote it, as one or more items with commas between.
	Verbatim []byte
}

// Call is a tool call as the model made it.
type Call struct {
	ID      string // never empty, and distinct within its reply
	IDFault trace.IDFault
	Name    string
	Args    string // byte for byte; may be empty, or not JSON at all
}

// Result answers one Call.
type Result struct {
	CallID  string
	Name    string
	Text    string
	IsError bool
	Found   []string // the deferred tools that this result loads; never one that is loaded already
}

// Reply is one turn of the model.
type Reply struct {
	Text      string // without reasoning, even where the server left that in the text
	Reasoning string
	Calls     []Call
	Finish    Finish
	RawFinish string // the server's own word
	Detail    string // the server's explanation of a refusal, a malformed call or a cut
	// Echo is the turn in the provider's own encoding, with the signatures
	// and unknown fields that must go back in the next request.
	Echo []byte

	ServedModel string
	Usage       *trace.Usage // nil when the endpoint sent none
	Cost        *float64     // what the endpoint says that it charged; nil when it does not say
	TTFB        time.Duration
	Latency     time.Duration
}

// Finish is how a reply ended.
type Finish int

// The ways in which a reply can end.
const (
	Complete      Finish = iota // with or without calls
	Truncated                   // by the token limit, or by another that Detail names
	Refused                     // by the model or a content filter
	MalformedCall               // the server could not parse the model's call
)
