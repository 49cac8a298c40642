package secret_test

import (
	"strings"
	"testing"

	"scn/interp/internal/secret"
	"scn/stdlib/jsonv"
)

func TestScrubbing(t *testing.T) {
	s := secret.New("", "1", "ollama", `sk/a+b"c&é12`, "long-secret", "long-secret-longer\n")
	const same = ""
	for _, c := range []struct{ text, diagnostic, content string }{
		{`is sk/a+b"c&é12.`, "is [redacted].", "is [redacted]."},
		{`"sk\/a+b\"c&é12"`, `"[redacted]"`, `"[redacted]"`},
		{`sk/a+b\"c\u0026é12`, "[redacted]", "[redacted]"},
		{`sk/a+b\\\"c&\\u00e912`, "[redacted]", "[redacted]"},
		{"?k=sk%2Fa%2Bb%22c%26%C3%A912", "?k=[redacted]", "?k=[redacted]"},
		{"long-secret-longer", "[redacted]", "[redacted]"},
		{"run ollama", "run [redacted]", same},
		{"401 from 127.0.0.1 for gpt-4.1: v=1, 1.", "401 from 127.0.0.1 for gpt-4.1: v=[redacted], [redacted].", same},
	} {
		if got := s.Diagnostic(c.text); got != c.diagnostic {
			t.Errorf("Diagnostic(%s) = %s, want %s", c.text, got, c.diagnostic)
		}
		if c.content == same {
			c.content = c.text
		}
		if got := s.Content(c.text); got != c.content || s.Holds([]byte(c.text)) != (got != c.text) {
			t.Errorf("Content(%s) = %s, want %s, and Holds to agree", c.text, got, c.content)
		}
	}
}

func TestASecretThatWasCutShortIsRemoved(t *testing.T) {
	key := "sk-proj-" + strings.Repeat("0123456789", 16)
	s := secret.New(key, "9f8e7d6c5b4a39281706")
	for text, want := range map[string]string{
		"It is 9f8e7d6c5b4a3928…":                 "It is [redacted]…",
		"var.key is " + jsonv.String(key).Brief(): `var.key is "[redacted]…`,
		key[:30] + "… and " + key[:40] + "…":      "[redacted]… and [redacted]…",
		"Keys look like sk-proj-…":                "Keys look like sk-proj-…",
	} {
		if got := s.Content(text); got != want || s.Holds([]byte(text)) != (got != text) {
			t.Errorf("Content(%s) = %s, want %s, and Holds to agree", text, got, want)
		}
	}
}
