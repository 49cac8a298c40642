// Package protocols names the model APIs that scn speaks.
package protocols

import (
	"scn/interp/provider/anthropic"
	"scn/interp/provider/gemini"
	"scn/interp/provider/openaichat"
	"scn/interp/provider/responses"
	"scn/interp/provider/transport"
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
func Lookup(name string) (transport.Protocol, bool) {
	for _, e := range registry() {
		if e.name == name {
			return e.protocol, true
		}
	}
	return nil, false
}
