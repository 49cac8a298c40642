package transport

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"github.com/tmaxmax/go-sse"

	"scn/interp/provider"
	"scn/interp/provider/wire"
)

// read decodes a successful response. Its first byte tells its framing, since
// servers mislabel bodies, and answer in one piece when asked for a stream.
func (a *attempt) read() *failure {
	decoder := a.protocol.NewDecoder(a.turn)
	var failed *failure
	switch a.body.first() {
	case 0:
		return cut("the response is empty")
	case '<':
		a.body.readAll()
		return a.notAnAPI("a web page")
	case '{', '[':
		failed = a.readWhole(decoder)
	default:
		failed = a.readEvents(decoder)
	}
	if failed != nil {
		return failed
	}
	unusable := decoder.Close()
	if unusable = cmp.Or(a.turn.Unreadable(), unusable); unusable != nil {
		failed = fail(provider.KindBadReply, unusable.Reason, unusable.Hint)
		if failed.transient = unusable.Transient; !failed.transient {
			failed.Message += ": " + excerpt(a.body.text())
		}
		return failed
	}
	if a.inPieces != a.model.Stream {
		a.turn.Note("the server ignored the choice of whether to stream")
	}
	return nil
}

// valid must hold before gjson sees a text, since gjson checks nothing.
func valid(text []byte) bool { return jsontext.Value(text).IsValid(wire.Lenient()) }

func (a *attempt) readWhole(decoder wire.Decoder) *failure {
	a.body.readAll()
	text := a.body.text()
	if a.body.broken() || !valid(text) {
		return cut("the response is not complete JSON: " + excerpt(text))
	}
	document := gjson.Parse(string(text))
	if !document.IsArray() {
		failed := a.errorIn(document)
		if failed == nil {
			decoder.Body(document)
		}
		return failed
	}
	a.inPieces = true // as Gemini streams when alt=sse is lost on the way
	for event := range wire.Objects(document) {
		if failed := a.errorIn(event); failed != nil {
			return failed
		}
		decoder.Event(event)
	}
	return nil
}

func (a *attempt) readEvents(decoder wire.Decoder) *failure {
	// The blank line delivers a last event that the server did not close.
	stream := io.MultiReader(&a.body, strings.NewReader("\n\n"))
	for event, err := range sse.Read(stream, &sse.ReadConfig{MaxEventSize: 2 * largestReply}) {
		if err != nil {
			return cut(err.Error())
		}
		a.inPieces = true
		if failed := a.readEvent(decoder, event); failed != nil {
			return failed
		}
		if a.turn.Ended {
			break
		}
	}
	if failed := a.bareError(); failed != nil {
		return failed
	}
	switch {
	case a.inPieces:
		return nil
	case bytes.HasPrefix(a.body.text(), []byte(":")):
		return cut("the stream held nothing but keep-alives")
	}
	return a.notAnAPI("neither JSON nor events")
}

func (a *attempt) readEvent(decoder wire.Decoder, event sse.Event) *failure {
	data := strings.TrimSpace(event.Data)
	if data == "[DONE]" {
		a.turn.Ended = true
		return nil
	}
	if data == "" || data[0] == ':' {
		return nil
	}
	a.scratch = append(a.scratch[:0], data...)
	wellFormed := valid(a.scratch)
	if wellFormed {
		if failed := a.errorIn(gjson.Parse(data)); failed != nil {
			return failed
		}
	}
	switch {
	case event.Type == "error":
		return a.diagnose(complaintFrom(a.scratch))
	case event.Type == "ping":
		return nil
	case !wellFormed:
		return cut("the stream holds an event that is not complete JSON: " + excerpt(a.scratch))
	}
	decoder.Event(gjson.Parse(data))
	if a.turn.Spoke && a.turn.TTFB == 0 {
		a.turn.TTFB = time.Since(a.started)
	}
	return nil
}

// bareError finds the error that Gemini writes into a stream with no "data:" before it.
func (a *attempt) bareError() *failure {
	start := bytes.Index(a.body.data, []byte("\n{"))
	if start < 0 {
		return nil
	}
	value, err := jsontext.NewDecoder(bytes.NewReader(a.body.data[start:]), wire.Lenient()).ReadValue()
	if err != nil {
		return cut("the stream holds text outside its events: " + excerpt(a.body.data[start:]))
	}
	return a.errorIn(gjson.ParseBytes(value))
}

// errorIn returns the failure that a document under a successful status reports, if any.
func (a *attempt) errorIn(document gjson.Result) *failure {
	if found, ok := findComplaint(document); ok {
		return a.diagnose(found)
	}
	return nil
}

func (a *attempt) notAnAPI(what string) *failure {
	message := fmt.Sprintf("%s answered HTTP %d with %s (%s): %s", a.to.shown, a.status, what, a.response.Get("Content-Type"), excerpt(a.body.text()))
	return fail(provider.KindRoute, message, checkRoute)
}
