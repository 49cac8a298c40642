// Package secret removes keys and other configured values from text.
package secret

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Mask stands where a value was removed.
const Mask = "[redacted]"

// ShortestKey is the length in bytes below which a key is taken for a placeholder, such as "none", which may well appear in other text.
const ShortestKey = 8

const (
	shortestInWord = 6 // anything shorter turns up inside other words by chance
	// longestPrefix is how much of a long secret's start may be shown. It is more than any vendor's prefix, such as sk-ant-api03-.
	longestPrefix = 19
)

// cutMark ends a text that was abridged for a message.
const cutMark = "…"

// Scrubber removes a set of values. It is safe for concurrent use.
type Scrubber struct {
	secrets, private []string
	content          [][]byte
	inContent        *strings.Replacer
	inWords          *strings.Replacer
	wholeWords       []string
	learnt           *learnt
}

// New returns a Scrubber of secrets. Blank ones are ignored.
func New(secrets ...string) *Scrubber { return build(secrets, nil, &learnt{}) }

func build(secrets, private []string, later *learnt) *Scrubber {
	var content, inWords, wholeWords []string
	for i, value := range slices.Concat(secrets, private) {
		value = strings.TrimSpace(value)
		forms := spellings(value)
		if i < len(secrets) && len(value) >= ShortestKey {
			content = append(content, forms...)
		}
		if len(value) >= shortestInWord {
			inWords = append(inWords, forms...)
		} else if value != "" {
			wholeWords = append(wholeWords, forms...)
		}
	}
	s := &Scrubber{learnt: later, secrets: secrets, private: private, inContent: masker(content), inWords: masker(inWords), wholeWords: longestFirst(wholeWords)}
	for _, form := range longestFirst(content) {
		s.content = append(s.content, []byte(form))
	}
	return s
}

// With returns a Scrubber of more secrets. s may be nil.
func (s *Scrubber) With(secrets ...string) *Scrubber {
	if s == nil {
		return New(secrets...)
	}
	return build(slices.Concat(s.secrets, secrets), s.private, s.learnt)
}

// WithPrivate returns a Scrubber that also removes values from diagnostics
// alone. They are no secrets, so a conversation may hold them by chance.
func (s *Scrubber) WithPrivate(values ...string) *Scrubber {
	return build(s.secrets, slices.Concat(s.private, values), s.learnt)
}

// Diagnostic scrubs errors, notes and error bodies of every value. A very
// short value is removed only where it stands as a whole token.
func (s *Scrubber) Diagnostic(text string) string {
	if later := s.learnt.scrubber.Load(); later != nil {
		text = later.Diagnostic(text)
	}
	text = s.inWords.Replace(text)
	for _, word := range s.wholeWords {
		text = maskToken(text, word)
	}
	return text
}

// Content scrubs what a model wrote, and successful bodies, of the secrets of
// 8 bytes or more. A placeholder key such as "ollama" is left alone.
// It also removes the start of a secret that an abridged text ends in.
func (s *Scrubber) Content(text string) string {
	if later := s.learnt.scrubber.Load(); later != nil {
		text = later.Content(text)
	}
	return s.maskCuts(s.inContent.Replace(text))
}

// maskCuts masks each start of a secret that a cutMark follows.
func (s *Scrubber) maskCuts(text string) string {
	if !strings.Contains(text, cutMark) {
		return text
	}
	parts := strings.Split(text, cutMark)
	for _, form := range s.content {
		harmless := min(max(len(form)/4, ShortestKey), longestPrefix)
		for i, part := range parts[:len(parts)-1] {
			for kept := min(len(form), len(part)); kept > harmless; kept-- {
				if start := len(part) - kept; part[start:] == string(form[:kept]) {
					parts[i] = part[:start] + Mask
					break
				}
			}
		}
	}
	return strings.Join(parts, cutMark)
}

// Holds reports, quickly, whether Content would change data.
func (s *Scrubber) Holds(data []byte) bool {
	if later := s.learnt.scrubber.Load(); later != nil && later.Holds(data) {
		return true
	}
	return slices.ContainsFunc(s.content, func(form []byte) bool { return bytes.Contains(data, form) }) ||
		bytes.Contains(data, []byte(cutMark)) && s.maskCuts(string(data)) != string(data)
}

// spellings lists the ways in which common encoders write value.
func spellings(value string) []string {
	forms := []string{value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value)}
	plain := escapeJSON(value)
	for _, form := range []string{
		plain,
		strings.ReplaceAll(plain, "/", `\/`),
		escapeRunes(plain, `\u%04x`, "<>&", false),   // Go
		escapeRunes(plain, `\u%04x`, "<>&='", false), // Gson
		escapeRunes(plain, `\u%04x`, "", true),       // Python
		escapeRunes(plain, `\u%04X`, "<>&+'", true),  // .NET
	} {
		forms = append(forms, form, escapeJSON(form)) // gateways quote one JSON text in another
	}
	return forms
}

func escapeJSON(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 becomes U+FFFD, as on the wire
	return string(quoted[1 : len(quoted)-1])
}

// escapeRunes writes marks in format, and with asciiOnly all that is beyond ASCII too.
func escapeRunes(text, format, marks string, asciiOnly bool) string {
	var out []byte
	for _, r := range text {
		if !strings.ContainsRune(marks, r) && (r < utf8.RuneSelf || !asciiOnly) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, format, unit)
		}
	}
	return string(out)
}

// longestFirst orders forms so that one which contains another is removed whole.
func longestFirst(forms []string) []string {
	return slices.Compact(slices.SortedFunc(slices.Values(forms), func(a, b string) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a, b))
	}))
}

func masker(forms []string) *strings.Replacer {
	var pairs []string
	for _, form := range longestFirst(forms) {
		pairs = append(pairs, form, Mask)
	}
	return strings.NewReplacer(pairs...)
}

func maskToken(text, token string) string {
	var out strings.Builder
	copied := 0
	for from := 0; ; {
		found := strings.Index(text[from:], token)
		if found < 0 {
			return out.String() + text[copied:]
		}
		start := from + found
		from = start + len(token)
		if !continues(text, start-1, -1) && !continues(text, from, 1) {
			out.WriteString(text[copied:start])
			out.WriteString(Mask)
			copied = from
		}
	}
}

// continues reports whether a token goes on at text[at], reading in the
// direction of step. The 1 of "127.0.0.1" or "gpt-4.1" is no token.
func continues(text string, at, step int) bool {
	if at >= 0 && at < len(text) && strings.IndexByte("._-", text[at]) >= 0 {
		at += step
	}
	if at < 0 || at >= len(text) {
		return false
	}
	c := text[at]
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
