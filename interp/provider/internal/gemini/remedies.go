package gemini

import (
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// Remedies implements wire.Protocol.
func (Protocol) Remedies() []wire.Remedy {
	return []wire.Remedy{
		wire.Drop("generationConfig", "temperature"),
		{
			Notice:  "the server takes no id on a call or its result, so they are sent without",
			Answers: func(r wire.Rejection) bool { return !r.Crashed && unknownID().MatchString(r.Message) },
			Apply:   func(d *wire.Draft) bool { return d.Rewrite(dropIDs) },
		},
		wire.TidyCalls(tidyPart),
	}
}

// unknownID is how older models reject the ids by which Gemini 3 matches results to calls.
var unknownID = lazy.Regexp(`Unknown name \\*["']id\\*["']`)

func dropIDs(m *provider.Message) (changed bool) {
	unsend := func(id *string) {
		if !strings.HasPrefix(*id, unsentID) {
			*id, changed = unsentID+*id, true
		}
	}
	m.Calls, m.Results = slices.Clone(m.Calls), slices.Clone(m.Results)
	for i := range m.Calls {
		unsend(&m.Calls[i].ID)
	}
	for i := range m.Results {
		unsend(&m.Results[i].CallID)
	}
	wire.EditEcho(m, func(part jsonv.Value) jsonv.Value {
		if call := part.Get("functionCall"); call.Has("id") {
			return part.With("functionCall", call.Without("id"))
		}
		return part
	})
	return changed
}

func tidyPart(part jsonv.Value) jsonv.Value {
	if call := part.Get("functionCall"); call.Has("name") {
		return part.With("functionCall", wire.TidyCall(call))
	}
	return part
}
