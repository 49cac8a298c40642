package agent

import (
	"strings"

	"scn/interp/internal/secret"
)

const (
	longestReply = 4 << 20
	keptOfStderr = 64 << 10
	// cutMargin is dropped beside a cut, after scrubbing, since the part of a key that a cut leaves cannot be recognised.
	cutMargin = 4 << 10
)

// head keeps the start of the agent's standard output.
type head struct {
	data     []byte
	cut      bool
	overflow func()
}

func (h *head) Write(p []byte) (int, error) {
	room := longestReply - len(h.data)
	h.data = append(h.data, p[:min(len(p), room)]...)
	if len(p) > room {
		h.cut = true
		h.overflow()
	}
	return len(p), nil
}

// text is the reply without its last line end. A whole one is judged as it was written, and scrubbed with its trial.
func (h *head) text(scrubber *secret.Scrubber) string {
	text := string(h.data)
	if h.cut {
		text = scrubber.Content(text)
		text = text[:max(len(text)-cutMargin, 0)]
	}
	return strings.ToValidUTF8(strings.TrimRight(text, "\r\n"), "\ufffd")
}

// tail keeps the end of the agent's standard error, where a crash is explained.
type tail struct {
	data []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if excess := len(t.data) - keptOfStderr - cutMargin; excess > 0 {
		t.data, t.cut = t.data[excess:], true
	}
	return len(p), nil
}

func (t *tail) text(scrubber *secret.Scrubber) string {
	text := scrubber.Diagnostic(string(t.data))
	if t.cut {
		text = "…" + text[min(cutMargin, len(text)):]
	}
	return strings.ToValidUTF8(text, "\ufffd")
}
