package term

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Guard is an output stream that carries no command to a CI server or a terminal, whoever wrote the text.
//
// GitHub Actions obeys a line that starts with "::" after any white space, or
// that holds "##[". Azure Pipelines obeys one that holds "##vso[". A Guard writes
// the last character of each as a \u escape, and likewise the C1 controls, which
// JSON encoders let through. Valid JSON has these only in strings, so its values are kept.
//
// It works on the finished output, since wrapping decides where a line starts.
// It is safe for concurrent use.
type Guard struct {
	out io.Writer

	mu      sync.Mutex
	partial []byte // the start of a character that the next Write completes
	line    lineState
}

// NewGuard guards out.
func NewGuard(out io.Writer) *Guard { return &Guard{out: out} }

// Unguarded is the stream itself, for commands that are meant and for protocols that count bytes.
func (g *Guard) Unguarded() io.Writer { return g.out }

func (g *Guard) Write(text []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	rest := slices.Concat(g.partial, text)
	safe := make([]byte, 0, len(rest))
	for utf8.FullRune(rest) {
		r, size := utf8.DecodeRune(rest)
		if g.line.completesCommand(r) || isC1(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = append(safe, rest[:size]...)
		}
		g.line.advance(r)
		rest = rest[size:]
	}
	g.partial = rest
	if _, err := g.out.Write(safe); err != nil {
		return 0, err
	}
	return len(text), nil
}

// Alters reports whether a Guard would change text that starts a line.
func Alters(text string) bool {
	var guarded strings.Builder
	_, _ = NewGuard(&guarded).Write([]byte(text)) // a Builder takes anything
	return guarded.String() != text
}

func isC1(r rune) bool { return r >= 0x80 && r <= 0x9f }

// lineState is as much of the line so far as decides whether a command starts.
type lineState struct {
	length int     // in characters, without leading white space
	last   [5]rune // the latest characters
}

func (l *lineState) advance(r rune) {
	switch {
	case r == '\n' || r == '\r':
		*l = lineState{}
	case l.length > 0 || !unicode.IsSpace(r):
		l.length++
		l.last = [5]rune{l.last[1], l.last[2], l.last[3], l.last[4], r}
	}
}

func (l *lineState) completesCommand(r rune) bool {
	switch r {
	case ':':
		return l.length == 1 && l.last[4] == ':'
	case '[':
		tail := string(l.last[:])
		return strings.HasSuffix(tail, "##") || tail == "##vso"
	default:
		return false
	}
}
