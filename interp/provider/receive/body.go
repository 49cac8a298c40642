package receive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
)

const (
	largestReply     = 64 << 20
	largestErrorBody = 1 << 20
)

// ErrTooLarge is the Err of a body that passed its limit.
var ErrTooLarge = fmt.Errorf("the response is larger than %d MiB", largestReply>>20)

// Body reads a response up to a limit, and keeps all that it has read.
type Body struct {
	source io.Reader
	limit  int
	data   []byte
	err    error // why there is no more; io.EOF at a clean end
}

// NewBody returns the body of a response with a status. A length below 0 is unknown.
func NewBody(source io.Reader, status int, length int64) *Body {
	b := &Body{source: source, limit: largestReply}
	if status/100 != 2 {
		b.limit = largestErrorBody
	}
	size := 2 << 10
	if length >= 0 {
		size = int(min(length, largestErrorBody)) + 1
	}
	b.data = make([]byte, 0, size)
	return b
}

// Bytes returns what has been read.
func (b *Body) Bytes() []byte { return b.data }

const (
	byteOrderMark = "\ufeff"
	padding       = byteOrderMark + " \t\r\n"
)

// Text returns what has been read, without padding.
func (b *Body) Text() []byte { return bytes.Trim(b.data, padding) }

// Ended reports whether there is nothing left to read.
func (b *Body) Ended() bool { return b.err != nil }

// Err returns what broke off the reading, if anything did.
func (b *Body) Err() error {
	if errors.Is(b.err, io.EOF) {
		return nil
	}
	return b.err
}

// Drain reads the rest.
func (b *Body) Drain() {
	for b.err == nil {
		b.more()
	}
}

// more reads once, and returns what came.
func (b *Body) more() []byte {
	had := len(b.data)
	if had == cap(b.data) {
		b.data = slices.Grow(b.data, min(had, b.limit-had)+1)
	}
	n, err := b.source.Read(b.data[had:cap(b.data)])
	b.data, b.err = b.data[:had+n], err
	if len(b.data) > b.limit {
		b.err = ErrTooLarge
	}
	return b.data[had:]
}

// first waits for the first byte that is not padding, and returns it, or 0 if there is none.
func (b *Body) first() byte {
	for b.err == nil {
		for _, c := range b.more() {
			if bytes.IndexByte([]byte(padding), c) < 0 {
				return c
			}
		}
	}
	return 0
}

// lines yields each line as it arrives, without its LF, CR or CRLF. The last
// needs no line end, unless the reading broke off. No byte is scanned twice,
// or a long line that comes in small pieces would take quadratic time.
func (b *Body) lines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start := len(b.data) - len(bytes.TrimPrefix(b.data, []byte(byteOrderMark)))
		for scanned := start; scanned < len(b.data) || b.err == nil; {
			offset := bytes.IndexAny(b.data[scanned:], "\r\n")
			if offset < 0 {
				scanned = len(b.data)
				if b.err == nil {
					b.more()
				}
				continue
			}
			end := scanned + offset
			endsCRLF := end > 0 && b.data[end-1] == '\r' && b.data[end] == '\n'
			if !endsCRLF && !yield(b.data[start:end]) {
				return
			}
			start, scanned = end+1, end+1
		}
		if start < len(b.data) && b.Err() == nil {
			yield(b.data[start:])
		}
	}
}
