package wire

import (
	"fmt"
	"net/url"

	"scn/interp/provider"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Server is a protocol's other side, on which scn takes an agent's request and answers it.
type Server interface {
	// Receive takes a request apart. Its error says what scn cannot follow.
	Receive(address *url.URL, body jsonv.Value, memory *Memory) (Received, error)
	// ReadItem reads one entry of a request's conversation.
	ReadItem(item jsonv.Value) Item
	// JoinResults makes the items that hold the parts of an Item with results.
	JoinResults(parts []jsonv.Value) []jsonv.Value
	// AddTools joins two values of a request's field for tools.
	AddTools(offered, added jsonv.Value) jsonv.Value
	// Respond writes a response. Its error says what scn cannot pass on.
	Respond(r *Response, memory *Memory) (Responded, error)
}

// Received is an agent's request.
type Received struct {
	Fields jsonv.Value   // to be forwarded: all but the model and the conversation
	Items  []jsonv.Value // the conversation, with all that the request only refers to
	Stream bool
	// Headers names the request's headers that are forwarded, since they change what the body means.
	Headers []string
	// ChoiceFields names the Fields that say whether a tool must be called.
	ChoiceFields []string
	// Tools has the definitions of the tools whose calls come back to the agent, and ProviderTools names the others.
	Tools         []jsonv.Value
	ProviderTools []string
}

// Memory is what a server keeps of its responses, for a protocol whose requests may refer to them. The zero Memory is empty.
type Memory struct {
	Conversations map[string][]jsonv.Value // by the id of the response that ended each
	Items         map[string]jsonv.Value   // by their ids
}

// RoleSystem is the Role of an Item that instructs the model.
const RoleSystem provider.Role = "system"

// Item is an entry of a conversation. One with results has the role of a tool, whatever else it holds.
type Item struct {
	Role    provider.Role
	Text    string
	Calls   []provider.Call
	Results []ResultPart
	Rest    []jsonv.Value // the parts beside Results
}

// ResultPart is a result, and the part of an item that spells it.
type ResultPart struct {
	provider.Result
	Part jsonv.Value
}

// Response is a model's turn on its way to an agent.
type Response struct {
	To    *Received
	ID    string // letters and digits that no other response has
	Model string
	// Items is the turn as it would go back to the model.
	Items []jsonv.Value
	// Handed says of each call of the turn whether the agent gets it.
	Handed []bool
	Finish provider.Finish
	Usage  trace.Usage

	callsSeen int
}

// Keeps is asked about each part of the turn in order, and reports whether the agent gets it.
func (r *Response) Keeps(isCall bool, text string) bool {
	if !isCall {
		return text != EmptyTurn
	}
	r.callsSeen++
	return r.callsSeen <= len(r.Handed) && r.Handed[r.callsSeen-1]
}

// Reason chooses among a protocol's words for why a reply ended.
func (r *Response) Reason(replied, called, truncated, refused string) string {
	switch {
	case r.Finish == provider.Truncated:
		return truncated
	case r.Finish == provider.Refused:
		return refused
	case len(r.Handed) > 0:
		return called
	}
	return replied
}

// Responded is a response in both its forms.
type Responded struct {
	Whole  jsonv.Value
	Events []Event
	Items  []jsonv.Value // what the agent is to send back
}

// Event is one event of a stream.
type Event struct{ Name, Data string }

// NamedEvent makes an event that has its type both as its name and in its data.
func NamedEvent(kind string, members ...jsonv.Member) Event {
	return Event{kind, Typed(kind, members...).String()}
}

// Unfollowable returns an error if a request sets any of some fields.
func Unfollowable(body jsonv.Value, why string, fields ...string) error {
	for _, field := range fields {
		if value := body.Get(field); !value.IsNull() && value.Text() != "false" {
			return fmt.Errorf("it sets %s, %s", field, why)
		}
	}
	return nil
}

// OneReply returns an error if a request asks for several.
func OneReply(count jsonv.Value) error {
	if count.Float() > 1 {
		return fmt.Errorf("it asks for %s replies at once, and scn cannot tell which of them the agent acts on", count.Text())
	}
	return nil
}

// TextOf joins the texts of a message's content, and passes over images and the like.
func TextOf(content jsonv.Value) string { return new(transcript.Builder).Text(content) }

// ResultOf is TextOf for the content of a result.
func ResultOf(content jsonv.Value) string { return new(transcript.Builder).ResultText(content) }
