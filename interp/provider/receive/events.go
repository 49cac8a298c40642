package receive

import (
	"bytes"
	"iter"
)

// event is one server-sent event.
type event struct {
	name string
	data []byte // valid until the next event
}

// events yields the server-sent events of a body, and at its clean end one that the server did not close.
func (b *Body) events() iter.Seq[event] {
	return func(yield func(event) bool) {
		var next event
		begun := false
		for line := range b.lines() {
			switch field, value, _ := bytes.Cut(line, []byte(":")); {
			case string(field) == "data":
				next.data, begun = append(append(next.data, bytes.TrimPrefix(value, []byte(" "))...), '\n'), true
			case string(field) == "error": // as some builds of llama.cpp write in place of data
				if begun && !yield(next) {
					return
				}
				next, begun = event{name: "error", data: append(next.data[:0], value...)}, true
			case string(field) == "event":
				next.name, begun = string(bytes.TrimSpace(value)), true
			case len(line) == 0 && begun:
				if !yield(next) {
					return
				}
				next, begun = event{data: next.data[:0]}, false
			}
		}
		if begun && b.Err() == nil {
			yield(next)
		}
	}
}
