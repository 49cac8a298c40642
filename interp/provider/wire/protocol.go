// Package wire is what a protocol adapter implements, and the parts that all
// adapters share. An adapter turns a conversation into JSON and JSON into a
// turn; HTTP and retries are the transport's.
package wire

import (
	"github.com/tidwall/gjson"

	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
)

// Protocol is one model API. It holds no state.
type Protocol interface {
	// Locate says where the requests for a model go.
	Locate(model string, stream bool) Location
	// CutPath removes this protocol's own path from the end of a URL's path, if it is there.
	CutPath(path string) (root string, found bool)
	// Settings returns the fields of the body that are neither model, prompts nor tools.
	Settings(d *Draft) jsonv.Value
	// WritePrompt writes the other fields.
	WritePrompt(w *Writer, d *Draft)
	// NewDecoder returns a Decoder that reads one response into turn.
	NewDecoder(turn *Turn) Decoder
	// Remedies lists what may be changed when a server rejects a request.
	Remedies() []Remedy
	// Objections says what the protocol's vendor is known to reject in a request's tools, with the remedy.
	Objections(d *Draft) []string
	// WithoutTokenLimit returns a model's params without those that would lift a request's token limit or clash with it.
	WithoutTokenLimit(params jsonv.Value) jsonv.Value

	ErrorReader
	transcript.Reader
	Server
}

// Hosted is a Protocol that a cloud platform serves in a form of its own.
type Hosted interface {
	// HostedAt returns the form that is served below a base URL's path.
	HostedAt(basePath string) Protocol
}

// Location is a protocol's place under a base URL, and its headers.
type Location struct {
	Version    string // the path segment that a base URL may lack
	Path       string // below the version, unescaped
	Query      string // encoded
	AuthHeader string // "Authorization" takes a bearer token, any other the bare key
	Headers    map[string]string
}

// Decoder reads one response. It is given valid JSON of any shape, an
// error included, whether or not a stream was asked for.
type Decoder interface {
	// Body reads a response that came in one piece.
	Body(body gjson.Result)
	// Event reads the data of one event of a stream.
	Event(event gjson.Result)
	// Close fills the turn with all that came, and says why that is no reply, if it is not.
	Close() *Unusable
}
