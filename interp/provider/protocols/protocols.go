// Package protocols names the model APIs that scn speaks.
package protocols

import (
	"fmt"

	"scn/interp/provider/internal/anthropic"
	"scn/interp/provider/internal/gemini"
	"scn/interp/provider/internal/openaichat"
	"scn/interp/provider/internal/responses"
	"scn/interp/provider/wire"
	"scn/stdlib/suggest"
)

type entry struct {
	name     string
	protocol wire.Protocol
}

func registry() []entry {
	return []entry{
		{"openai-chat", openaichat.Protocol{}},
		{"openai-responses", responses.Protocol{}},
		{"anthropic", anthropic.Protocol{}},
		{"gemini", gemini.Protocol{}},
	}
}

// Names lists the protocols' names.
func Names() []string {
	var names []string
	for _, e := range registry() {
		names = append(names, e.name)
	}
	return names
}

// All lists the protocols, in the order of Names.
func All() []wire.Protocol {
	entries := registry()
	all := make([]wire.Protocol, len(entries))
	for i, e := range entries {
		all[i] = e.protocol
	}
	return all
}

// Lookup returns the protocol with a name.
func Lookup(name string) (wire.Protocol, error) {
	for _, e := range registry() {
		if e.name == name {
			return e.protocol, nil
		}
	}
	return nil, fmt.Errorf("there is no protocol %q.%s", name, suggest.Hint(name, Names()))
}
