package transport

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
)

const (
	largestReply     = 64 << 20
	largestErrorBody = 1 << 20
)

var errTooLarge = errors.New("the response is too large")

// body reads a response up to a limit, and keeps all that it has read.
type body struct {
	source io.Reader
	limit  int
	data   []byte
	err    error // why there is no more; io.EOF at a clean end
	given  int   // how much of data Read has handed on
	lines  int   // how much of data is whole lines
}

func newBody(response *http.Response) body {
	b := body{source: response.Body, limit: largestReply}
	if response.StatusCode/100 != 2 {
		b.limit = largestErrorBody
	}
	size := 2 << 10
	if response.ContentLength >= 0 {
		size = int(min(response.ContentLength, largestErrorBody)) + 1
	}
	b.data = make([]byte, 0, size)
	return b
}

// more reads once, and returns what came.
func (b *body) more() []byte {
	had := len(b.data)
	if had == cap(b.data) {
		b.data = slices.Grow(b.data, min(had, b.limit-had)+1)
	}
	n, err := b.source.Read(b.data[had:cap(b.data)])
	b.data, b.err = b.data[:had+n], err
	if len(b.data) > b.limit {
		b.err = errTooLarge
	}
	return b.data[had:]
}

func (b *body) readAll() {
	for b.err == nil {
		b.more()
	}
}

func (b *body) broken() bool { return b.err != nil && !errors.Is(b.err, io.EOF) }

const padding = "\ufeff \t\r\n"

// first waits for the first byte that is not padding, and returns it, or 0 if there is none.
func (b *body) first() byte {
	for b.err == nil {
		for _, c := range b.more() {
			if bytes.IndexByte([]byte(padding), c) < 0 {
				return c
			}
		}
	}
	return 0
}

// text returns what has been read, without padding.
func (b *body) text() []byte { return bytes.Trim(b.data, padding) }

// Read hands on whole lines. The event parser scans an unfinished event again
// after every read, which on a long line would take quadratic time.
func (b *body) Read(p []byte) (int, error) {
	for unscanned := b.data[b.lines:]; b.given == b.lines; unscanned = b.more() {
		if i := bytes.LastIndexAny(unscanned, "\r\n"); i >= 0 {
			b.lines = len(b.data) - len(unscanned) + i + 1
			break
		}
		if b.err != nil {
			if b.broken() || b.given == len(b.data) {
				return 0, b.err
			}
			b.lines = len(b.data)
			break
		}
	}
	n := copy(p, b.data[b.given:b.lines])
	b.given += n
	return n, nil
}
