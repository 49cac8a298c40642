// Package chatlog reads the conversation in a logged request body of any of
// the four protocols. It takes the fields that it knows and no others, so
// headers and keys stay behind.
package chatlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/lang/tooldefs"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Log is a conversation, whatever its protocol.
type Log struct {
	System string
	Tools  *tooldefs.Set
	// Turns is never empty, and the first has a User. The last has no text and
	// no calls if the log stops before that reply. A call has its Name, RawArgs,
	// Result and Failed, and is NotRun if the log lacks its result.
	Turns []trace.Turn
	Settings
	Notes []string // what was changed or left out
}

// Replied reports whether a turn holds a reply.
func Replied(turn trace.Turn) bool { return strings.TrimSpace(turn.Text) != "" || len(turn.Calls) > 0 }

// Parse reads a request body, by itself or under the key request or body.
func Parse(text string) (*Log, error) {
	document, err := jsonv.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("it is not one JSON value: %w", err)
	}
	body, found := requestBody(document)
	if !found {
		return nil, errors.New("it is not a request body: there is no messages, input or contents")
	}
	r := &reader{}
	body = r.withoutKeys(body, document)
	if r.Tools, err = tooldefs.Read(jsonv.Array(slices.Concat(listOf(body.Get("tools")), listOf(body.Get("functions")))...)); err != nil {
		return nil, err
	}
	if body.Has("contents") {
		r.gemini(body)
	} else {
		r.messages(body)
	}
	r.settings(body)
	if document.Has("response") {
		r.notef("The logged response is not read. To make it part of the scenario, add its message to the request.")
	}
	if len(r.Turns) == 0 {
		return nil, errors.New(`it has no text with the role "user"`)
	}
	if len(r.last().Calls) > 0 {
		r.Turns = append(r.Turns, trace.Turn{})
	}
	return &r.Log, nil
}

func requestBody(node jsonv.Value) (body jsonv.Value, found bool) {
	switch {
	case node.Kind() == jsonv.KindString:
		inner, err := jsonv.Parse(node.Text())
		if err == nil && inner.Depth() > 0 {
			return requestBody(inner)
		}
	case node.Kind() == jsonv.KindArray && node.Len() > 0 && node.Items()[0].Has("role"):
		if node.Items()[0].Has("parts") {
			return jsonv.Object(jsonv.Pair("contents", node)), true
		}
		return jsonv.Object(jsonv.Pair("messages", node)), true
	case slices.ContainsFunc([]string{"messages", "input", "contents"}, node.Has):
		return node, true
	case node.Has("request") || node.Has("body"):
		return requestBody(first(node, "request", "body"))
	}
	return body, false
}

// first returns the value of the first key that is set.
func first(object jsonv.Value, keys ...string) jsonv.Value {
	for _, key := range keys {
		if value := object.Get(key); !value.IsNull() {
			return value
		}
	}
	return jsonv.Value{}
}

// listOf reads a field that may hold one item in place of a list.
func listOf(v jsonv.Value) []jsonv.Value {
	if v.Kind() == jsonv.KindArray || v.IsNull() {
		return v.Items()
	}
	return []jsonv.Value{v}
}

// reader gathers turns from what was said, in order.
type reader struct {
	Log
	place    string // of what is being read, such as messages[3]
	answered bool   // the last turn has had a result, so whatever the model says next is a new reply
}

func (r *reader) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *reader) leaveOut(what string) {
	r.notef("In %s, %q is left out: a scenario holds only text and function calls.", r.place, jsonv.Abridge(what))
}

func (r *reader) last() *trace.Turn { return &r.Turns[len(r.Turns)-1] }

// Join puts two texts together as paragraphs.
func Join(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n\n" + b
}

func (r *reader) system(text string) {
	if len(r.Turns) > 0 && text != "" {
		r.notef("The instructions in %s are moved to the system prompt.", r.place)
	}
	r.System = Join(r.System, text)
}

func (r *reader) user(text string) {
	switch {
	case strings.TrimSpace(text) == "":
	case len(r.Turns) > 0 && !Replied(*r.last()):
		r.notef("The text in %s is joined to the user's message before it.", r.place)
		r.last().User = Join(r.last().User, text)
	default:
		r.Turns, r.answered = append(r.Turns, trace.Turn{User: text}), false
	}
}

// reply adds to the model's reply, which Responses logs as several items.
func (r *reader) reply(text string, calls ...trace.Call) {
	switch {
	case !Replied(trace.Turn{Text: text, Calls: calls}):
		return
	case len(r.Turns) == 0:
		r.notef("The reply in %s is left out: a scenario starts with the user's message.", r.place)
		return
	case r.answered:
		r.Turns, r.answered = append(r.Turns, trace.Turn{}), false
	}
	r.last().Text, r.last().Calls = Join(r.last().Text, text), append(r.last().Calls, calls...)
}

func (r *reader) call(id, name, args jsonv.Value) {
	if name.Text() == "" {
		r.leaveOut("a call with no name")
		return
	}
	call := trace.Call{ID: id.Text(), Name: name.Text(), RawArgs: args.Plain(), Rejected: trace.NotRun}
	if args.IsNull() || strings.TrimSpace(call.RawArgs) == "" {
		call.RawArgs = "{}"
	}
	r.reply("", call)
}

// result answers the latest call that still waits and has this id or, where ids are lacking, this name.
func (r *reader) result(id, name jsonv.Value, text string, failed bool) {
	for _, turn := range slices.Backward(r.Turns) {
		for i := range turn.Calls {
			call := &turn.Calls[i]
			byName := (id.Text() == "" || call.ID == "") && (name.Text() == "" || name.Text() == call.Name)
			if call.Rejected == trace.NotRun && (byName || call.ID != "" && call.ID == id.Text()) {
				call.Result, call.Failed, call.Rejected = text, failed, ""
				r.answered = len(r.last().Calls) > 0 || r.answered
				return
			}
		}
	}
	r.notef("The result in %s is left out: it answers no call in the log.", r.place)
}
