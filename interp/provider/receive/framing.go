package receive

import (
	"bytes"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// valid must hold before gjson sees a text, since gjson checks nothing.
func valid(text []byte) bool { return jsontext.Value(text).IsValid(wire.Lenient()) }

// readWhole reads a body that is one JSON value. A list is a stream that has lost its framing.
func (r *reader) readWhole() *Failure {
	r.Body.Drain()
	text := r.Body.Text()
	if r.Body.Err() != nil || !valid(text) {
		r.turn.Spoke = true // a server writes a whole reply only once the model has given it
		return cut("the response is not complete JSON: " + excerpt(text))
	}
	document := gjson.Parse(string(text))
	if !document.IsArray() {
		r.decoder.Body(document)
		return r.errorIn(document)
	}
	r.turn.InPieces = true
	for event := range wire.Objects(document) {
		r.decoder.Event(event)
		if failed := r.errorIn(event); failed != nil {
			return failed
		}
	}
	return nil
}

func (r *reader) readStream() *Failure {
	for event := range r.Body.events() {
		r.turn.InPieces = true
		if failed := r.readEvent(event); failed != nil {
			return failed
		}
		if r.turn.Ended {
			break
		}
	}
	if err := r.Body.Err(); err != nil && !r.turn.Ended {
		return cut(err.Error())
	}
	if failed := r.bareError(); failed != nil {
		return failed
	}
	switch {
	case r.turn.InPieces:
		return nil
	case bytes.HasPrefix(r.Body.Text(), []byte(":")):
		return cut("the stream held nothing but keep-alives")
	}
	return r.notAnAPI("neither JSON nor events")
}

func (r *reader) readEvent(e event) *Failure {
	data := bytes.TrimSpace(e.data)
	if string(data) == "[DONE]" {
		r.turn.Ended = true
		return nil
	}
	if e.name != "error" && (len(data) == 0 || data[0] == ':') {
		return nil
	}
	var document gjson.Result
	if valid(data) {
		document = gjson.Parse(string(data))
		r.decoder.Event(document)
	}
	switch failed := r.errorIn(document); {
	case failed != nil:
		return failed
	case e.name == "error":
		return r.diagnose(complaintFrom(data))
	case e.name == "ping":
		return nil
	case !document.Exists():
		return cut("the stream holds an event that is not complete JSON: " + excerpt(data))
	}
	if r.turn.Spoke && r.turn.TTFB == 0 {
		r.turn.TTFB = time.Since(r.Sent)
	}
	return nil
}

// bareError finds an error that was written into a stream with no "data:" before it.
func (r *reader) bareError() *Failure {
	start := bytes.Index(r.Body.data, []byte("\n{"))
	if start < 0 {
		return nil
	}
	value, err := jsontext.NewDecoder(bytes.NewReader(r.Body.data[start:]), wire.Lenient()).ReadValue()
	if err != nil {
		return cut("the stream holds text outside its events: " + excerpt(r.Body.data[start:]))
	}
	return r.errorIn(gjson.ParseBytes(value))
}

// errorIn returns the failure that a document under a successful status reports, if any.
func (r *reader) errorIn(document gjson.Result) *Failure {
	if found := findComplaint(document); found != nil {
		return r.diagnose(found)
	}
	return nil
}
