package wire

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/trace"
)

// IDScope is how far a protocol needs call ids to be distinct.
type IDScope int

// The scopes of a call id.
const (
	PerTurn IDScope = iota
	PerConversation
)

// AddCall adds a call, and returns it as it must go back: with a made-up id
// if its own is missing or taken.
func (t *Turn) AddCall(id, name, args string, scope IDScope) provider.Call {
	if t.ids == nil {
		t.ids = map[string]bool{}
		for _, message := range t.Request.Messages {
			for _, call := range message.Calls {
				t.ids[call.ID] = false
			}
		}
		for _, call := range t.Calls {
			t.ids[call.ID] = true
		}
	}
	call := provider.Call{ID: id, Name: name, Args: args}
	if args == "null" && t.takesNoArgs(name) {
		call.Args = ""
		t.Note("the server sent null for the arguments of a tool that has no parameters")
	}
	switch thisTurn, taken := t.ids[id]; {
	case id == "":
		call.ID, call.IDFault = t.makeID(), trace.IDMissing
	case thisTurn:
		call.ID, call.IDFault = t.makeID(), trace.IDRepeated
	case taken && scope == PerConversation:
		call.ID = t.makeID()
		t.Note("a call reused the id of an earlier turn's call, and was given a new one")
	}
	t.ids[id], t.ids[call.ID] = true, true
	t.Calls, t.Spoke = append(t.Calls, call), true
	return call
}

func (t *Turn) takesNoArgs(name string) bool {
	tool, known := t.Tool(name)
	return known && tool.Schema.Get("properties").Len() == 0
}

// makeID returns an unused id of nine letters and digits, the only form that Mistral accepts.
func (t *Turn) makeID() string {
	for {
		t.madeIDs++
		id := fmt.Sprintf("scn%06d", t.madeIDs)
		if _, taken := t.ids[id]; !taken {
			return id
		}
	}
}

// ArgsString returns, as a JSON string, the arguments of a protocol that should send them as one.
func (t *Turn) ArgsString(args gjson.Result) gjson.Result {
	if args.Type == gjson.String || args.Type == gjson.Null {
		return args
	}
	t.Note("the server sent a call's arguments as JSON rather than as a string")
	return gjson.Parse(quote(args.Raw))
}

// ArgsAsString returns arguments for a protocol that takes them back as a string.
func ArgsAsString(args string) string {
	if strings.TrimSpace(args) == "" {
		return "{}"
	}
	return args
}

// ArgsAsObject returns arguments as a JSON object. What is not one is wrapped
// in one, so that the model still sees what it wrote.
func ArgsAsObject(args string) string {
	args = ArgsAsString(args)
	if IsObject(args) {
		return args
	}
	return `{"invalid_arguments":` + quote(args) + `}`
}

// IsObject reports whether text is exactly one well-formed JSON object.
func IsObject(text string) bool {
	text = strings.TrimRight(text, " \t\r\n")
	if !strings.HasSuffix(text, "}") {
		return false
	}
	return jsontext.Value(text).IsValid()
}
