// Package receive reads a server's response, streamed or not, into the model's
// turn or into the reason why there is none. It sends nothing, and needs no HTTP client.
package receive

import (
	"cmp"
	"fmt"
	"time"

	"scn/interp/provider"
	"scn/interp/provider/internal/ollama"
	"scn/interp/provider/wire"
)

// Response is what a server answered.
type Response struct {
	Status     int
	StatusText string // stands in for the message of an error that has none
	Header     Header
	Body       *Body
	Sent       time.Time // when the request was, from which the first token is timed
}

// Header is a response's headers, such as an http.Header.
type Header interface{ Get(name string) string }

// Failure is why a response gave no turn, and what might be done about it. Its
// words may be the server's, and so hold secrets. The transport completes it: it puts
// the address before a KindRoute's Message, and gives KindAuth and KindUnknownModel their Hint.
type Failure struct {
	provider.Error
	Transient  bool            // another try may well succeed
	Wait       time.Duration   // as long as the server asked for, if it did
	Unfinished bool            // the body stopped short, perhaps because reading it failed
	Rejection  *wire.Rejection // set if a remedy might help
	// OfModel means that the error describes the model's output. The turn has its Finish and Detail, and is scored.
	// Its Kind is KindBadReply, whatever its status.
	OfModel bool
}

// Lasting is a failure that another try would meet again.
func Lasting(kind provider.ErrorKind, message, hint string) *Failure {
	return &Failure{Error: provider.Error{Kind: kind, Message: message, Hint: hint}}
}

// Transient is a failure that another try may not meet.
func Transient(kind provider.ErrorKind, message, hint string) *Failure {
	f := Lasting(kind, message, hint)
	f.Transient = true
	return f
}

func cut(message string) *Failure {
	f := Transient(provider.KindBadReply, message, "")
	f.Unfinished = true
	return f
}

// Read fills turn from a response of protocol p, and returns nil if the turn is
// whole. Otherwise the turn holds what came. Read stops at a stream's last event, which may be before the end of the body.
func Read(p wire.Protocol, turn *wire.Turn, response Response) *Failure {
	r := reader{Response: response, turn: turn, decoder: p.NewDecoder(turn)}
	failed := r.read()
	if failed != nil && failed.OfModel {
		turn.Finish, turn.Detail, turn.Paused = r.ending.finish, r.ending.detail, false
	}
	return failed
}

func (r *reader) read() *Failure {
	if r.Status/100 != 2 {
		r.Body.Drain()
		return r.diagnose(complaintFrom(r.Body.Text()))
	}
	failed := r.decode()
	if failed == nil {
		return r.close()
	}
	r.decoder.Close() // for what the model had said by then
	return failed
}

type reader struct {
	Response
	turn    *wire.Turn
	decoder wire.Decoder
	ending  ending // set with a Failure that is OfModel
}

// decode goes by the body's first byte, since servers mislabel bodies, and
// answer in one piece when asked for a stream.
func (r *reader) decode() *Failure {
	switch r.Body.first() {
	case 0:
		return cut("the response is empty")
	case '<':
		r.Body.Drain()
		return r.notAnAPI("a web page")
	case '{', '[':
		return r.readWhole()
	}
	return r.readStream()
}

func (r *reader) close() *Failure {
	unfinished := r.decoder.Close()
	switch unusable := cmp.Or(r.turn.Unreadable(), unfinished); {
	case unusable == nil:
		return nil
	case unusable.Cut && r.turn.Software == ollama.Name && r.turn.Begun():
		return Lasting(provider.KindBadReply, ollama.HiddenError, ollama.HiddenErrorHint)
	case unusable.Transient:
		return Transient(provider.KindBadReply, unusable.Reason, unusable.Hint)
	default:
		return Lasting(provider.KindBadReply, unusable.Reason+": "+excerpt(r.Body.Text()), unusable.Hint)
	}
}

const checkAddress = "check the protocol, and that the base URL is the API's, which often ends in /v1"

func (r *reader) notAnAPI(what string) *Failure {
	message := fmt.Sprintf("HTTP %d with %s (%s): %s", r.Status, what, r.Header.Get("Content-Type"), excerpt(r.Body.Text()))
	return Lasting(provider.KindRoute, message, checkAddress)
}

// excerpt returns the start of a body. It is far longer than any message that
// is shown, so that a secret is scrubbed before anything near it is cut.
func excerpt(text []byte) string { return string(text[:min(len(text), 64<<10)]) }
