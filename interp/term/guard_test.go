package term

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// guarded writes text in pieces of the given size.
func guarded(t *testing.T, text string, size int) string {
	var out strings.Builder
	guard := NewGuard(&out)
	for len(text) > 0 {
		piece := text[:min(size, len(text))]
		if n, err := guard.Write([]byte(piece)); n != len(piece) || err != nil {
			t.Fatal(n, err)
		}
		text = text[len(piece):]
	}
	return out.String()
}

func TestGuard(t *testing.T) {
	for text, want := range map[string]string{
		"::error::x\n":                 ":\\u003aerror::x\n",
		"a\n \t\u3000::add-mask::x\n":  "a\n \t\u3000:\\u003aadd-mask::x\n",
		"a\r::group::x\n":              "a\r:\\u003agroup::x\n",
		"see ###[error]x\n":            "see ###\\u005berror]x\n",
		"see ##vso[task.complete]\n":   "see ##vso\\u005btask.complete]\n",
		"\u009b2J\n":                   "\\u009b2J\n",
		"std::map, [::1], #[a], ## [b": "std::map, [::1], #[a], ## [b",
		"\x1b[31m東京\xff\x1b[0m\n":      "\x1b[31m東京\xff\x1b[0m\n",
	} {
		for _, size := range []int{1, 2, 100} {
			if got := guarded(t, text, size); got != want {
				t.Errorf("in pieces of %d: got %q, want %q", size, got, want)
			}
		}
	}
}

func TestGuardLeavesNoCommandAndKeepsJSON(t *testing.T) {
	command := regexp.MustCompile(`(^|[\r\n])[\s\x{85}\x{a0}]*::|##\[|##vso\[|[\x{80}-\x{9f}]`)
	parts := []string{":", "::", "#", "##", "vso", "[", " ", "\u00a0", "\u0085", "\n", "\r", `\`, `"`, "雨"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var built strings.Builder
		for range random.IntN(12) {
			built.WriteString(parts[random.IntN(len(parts))])
		}
		text, size := built.String(), 1+random.IntN(5)
		if got := guarded(t, text, size); command.MatchString(got) {
			t.Fatalf("%q became %q", text, got)
		}
		var back string
		encoded, _ := json.Marshal(text)
		if err := json.Unmarshal([]byte(guarded(t, string(encoded), size)), &back); err != nil || back != text {
			t.Fatalf("%q came back as %q: %v", text, back, err)
		}
	}
}
