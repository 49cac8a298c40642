// Package chatlog finds the request body in a log, and reads it without the
// headers and keys that were logged with it.
package chatlog

import (
	"errors"
	"fmt"
	"slices"

	"scn/interp/provider/protocols"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Parse reads a request body of any protocol, by itself or under the key request or body.
// There is at least one turn. The last has no text and no calls if the log stops before that reply.
func Parse(text string) (*transcript.Transcript, error) {
	document, err := jsonv.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("it is not one JSON value: %w", err)
	}
	body, found := requestBody(document)
	if !found {
		return nil, errors.New("it is not a request body: there is no messages, input or contents")
	}
	body, masked := withoutKeys(body, document)
	log, err := transcript.Read(body, readers()...)
	if err != nil {
		return nil, err
	}
	log.Notes = append(masked, log.Notes...)
	if document.Has("response") {
		log.Notes = append(log.Notes, "The logged response is not read. To make it part of the scenario, add its message to the request.")
	}
	if len(log.Turns) == 0 {
		return nil, errors.New(`it has no text with the role "user"`)
	}
	if len(log.Turns[len(log.Turns)-1].Calls) > 0 {
		log.Turns = append(log.Turns, trace.Turn{})
	}
	return log, nil
}

func readers() (all []transcript.Reader) {
	for _, protocol := range protocols.All() {
		all = append(all, protocol)
	}
	return all
}

func requestBody(node jsonv.Value) (body jsonv.Value, found bool) {
	switch {
	case node.Kind() == jsonv.KindString:
		inner, err := jsonv.Parse(node.Text())
		if err == nil && inner.Depth() > 0 {
			return requestBody(inner)
		}
	case node.Kind() == jsonv.KindArray && node.Len() > 0 && node.Items()[0].Has("role"):
		return jsonv.Object(jsonv.Pair("messages", node)), true
	case slices.ContainsFunc(readers(), func(r transcript.Reader) bool { return node.Has(r.Fields().Messages) }):
		return node, true
	case node.Has("request") || node.Has("body"):
		return requestBody(transcript.First(node, "request", "body"))
	}
	return body, false
}
