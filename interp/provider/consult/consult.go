// Package consult asks a model for a JSON object that has to follow rules, as the judge's and the simulated user's replies do.
package consult

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

// Tries is how often a model is asked: once, and once more after a reply that breaks the rules.
const Tries = 2

// Rejection is a reply that broke the rules.
type Rejection struct {
	Reply   string `json:"reply"`
	Problem string `json:"problem"`
}

// Ask returns what read makes of the first reply that it accepts, or nil after
// Tries rejections. The model is shown read's error when it is asked again.
func Ask[T any](ctx context.Context, model provider.Provider, request provider.Request, read func(object jsonv.Value) (*T, error)) (*T, []Rejection, error) {
	var rejections []Rejection
	for range Tries {
		request.Log = &provider.Log{}
		reply, err := model.Complete(ctx, &request)
		if err != nil {
			return nil, rejections, err
		}
		object, problem := objectIn(reply)
		if problem == nil {
			var answer *T
			if answer, problem = read(object); problem == nil {
				return answer, rejections, nil
			}
		}
		rejections = append(rejections, Rejection{reply.Text, problem.Error()})
		request.Messages = Say(slices.Clone(request.Messages), provider.RoleModel, reply.Text)
		request.Messages = Say(request.Messages, provider.RoleUser,
			"[Test harness: that reply was discarded, because "+problem.Error()+". Give it again, corrected, as the JSON object alone.]")
	}
	return nil, rejections, nil
}

// Say adds a text to a conversation. Some protocols refuse an empty message, or two in a row from
// one side. So a blank text is left out, and one from the side that spoke last is joined to its message.
func Say(messages []provider.Message, from provider.Role, text string) []provider.Message {
	switch last := len(messages) - 1; {
	case strings.TrimSpace(text) == "":
		return messages
	case last >= 0 && messages[last].Role == from:
		messages[last].Text += "\n\n" + text
		return messages
	}
	return append(messages, provider.Message{Role: from, Text: text})
}

// objectIn reads a reply that is one JSON object, alone or in a code fence. An object
// among other words is not taken, since it may be one that the model only quotes.
func objectIn(reply *provider.Reply) (jsonv.Value, error) {
	text := strings.TrimSpace(reply.Text)
	if inner, fenced := strings.CutPrefix(text, "```"); fenced {
		text = strings.TrimSuffix(strings.TrimLeft(inner, "jsonJSON"), "```")
	}
	object, err := jsonv.Parse(text)
	switch {
	case err == nil && object.Kind() == jsonv.KindObject:
		return object, nil
	case reply.Finish == provider.Truncated:
		return object, errors.New("it was cut off at the token limit")
	case reply.Finish == provider.Refused:
		return object, errors.New("it was a refusal")
	case err != nil && strings.HasPrefix(strings.TrimSpace(text), "{"):
		return object, fmt.Errorf("it is not valid JSON: %w", err)
	}
	return object, errors.New("it is not a JSON object alone")
}

// Strings reads a member that must be a list of strings. One that is absent or null gives nil.
func Strings(object jsonv.Value, key string) (texts []string, err error) {
	list := object.Get(key)
	for _, item := range list.Items() {
		if item.Kind() == jsonv.KindString {
			texts = append(texts, item.Text())
		}
	}
	if !list.IsNull() && (list.Kind() != jsonv.KindArray || len(texts) < list.Len()) {
		return nil, fmt.Errorf("%q is not a list of strings", key)
	}
	return texts, nil
}
