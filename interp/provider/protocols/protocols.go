// Package protocols names the model APIs that scn speaks.
package protocols

import (
	"fmt"

	"scn/interp/provider/anthropic"
	"scn/interp/provider/gemini"
	"scn/interp/provider/openaichat"
	"scn/interp/provider/responses"
	"scn/interp/provider/transport"
	"scn/stdlib/suggest"
)

type entry struct {
	name     string
	protocol transport.Protocol
}

func registry() []entry {
	return []entry{
		{"openai-chat", openaichat.Protocol{}},
		{"openai-responses", responses.Protocol{}},
		{"anthropic", anthropic.Protocol{}},
		{"gemini", gemini.Protocol{}},
	}
}

// Names lists the protocols.
func Names() []string {
	var names []string
	for _, e := range registry() {
		names = append(names, e.name)
	}
	return names
}

// Lookup returns the protocol with a name.
func Lookup(name string) (transport.Protocol, error) {
	for _, e := range registry() {
		if e.name == name {
			return e.protocol, nil
		}
	}
	return nil, fmt.Errorf("there is no protocol %q.%s", name, suggest.Hint(name, Names()))
}
