package anthropic

import (
	"strings"

	"scn/interp/provider/wire"
)

// vertexVersion is apiVersion as Vertex names it. The next version refuses any temperature.
const vertexVersion = "vertex-2023-10-16"

// vertex is the Messages API on Google's Vertex AI. The model is named in the
// path and the version in the body. All else, replies and streams too, is the same.
type vertex struct{ Protocol }

// HostedAt implements wire.Hosted.
func (p Protocol) HostedAt(basePath string) wire.Protocol {
	if strings.Contains(basePath+"/", "/publishers/anthropic/") {
		return vertex{p}
	}
	return p
}

// Locate implements wire.Protocol.
func (vertex) Locate(model string, stream bool) wire.Location {
	method := ":rawPredict"
	if stream {
		method = ":streamRawPredict"
	}
	return wire.Location{Version: "v1", Path: "/models/" + model + method, AuthHeader: "Authorization"}
}

// WritePrompt implements wire.Protocol.
func (vertex) WritePrompt(w *wire.Writer, d *wire.Draft) {
	w.Field("anthropic_version").Quote(vertexVersion)
	writeConversation(w, d)
}
