package textdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"scn/interp/internal/layout"
	"scn/stdlib/lazy"
)

// Text is a text in pieces. It is raw.
type Text []Piece

// Piece is a stretch of a Text.
type Piece struct {
	Text    string
	Changed bool // the other text lacks it
	Gap     bool // it is scn's, and stands for what was left out
}

// Plain is a text in which nothing is marked.
func Plain(text string) Text { return Text{{Text: text}} }

func (t Text) String() string {
	var out strings.Builder
	for _, piece := range t {
		out.WriteString(piece.Text)
	}
	return out.String()
}

// word takes a character at a time from the scripts that put no spaces between words.
var word = lazy.Regexp(`[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Hangul}\pM\pN_]+|(?s:.)\pM*`)

// Words marks the words in which two texts differ. Texts that have little in common get no marks, which would only be noise.
func Words(before, after string) (was, is Text) {
	old, updated := word().FindAllString(before, -1), word().FindAllString(after, -1)
	var oldDone, newDone, shared int
	for _, edit := range lcs.DiffLines(old, updated) {
		same := strings.Join(old[oldDone:edit.Start], "")
		bridge := oldDone+newDone > 0 && same == " " // two changed words read as one change
		was = was.plus(same, bridge).plus(strings.Join(old[edit.Start:edit.End], ""), true)
		is = is.plus(same, bridge).plus(strings.Join(updated[edit.ReplStart:edit.ReplEnd], ""), true)
		oldDone, newDone, shared = edit.End, edit.ReplEnd, shared+len(same)
	}
	rest := strings.Join(old[oldDone:], "")
	if 3*(shared+len(rest)) < min(len(before), len(after)) {
		return Plain(before), Plain(after)
	}
	return was.plus(rest, false), is.plus(rest, false)
}

func (t Text) plus(text string, changed bool) Text {
	switch last := len(t) - 1; {
	case text == "":
	case last >= 0 && t[last].Changed == changed:
		t[last].Text += text
	default:
		t = append(t, Piece{Text: text, Changed: changed})
	}
	return t
}

// Abridged cuts a text to about limit bytes. What is unchanged goes first, so that a change deep in a long text still shows.
func (t Text) Abridged(limit int) Text {
	const context = 80 // bytes on each side of a change
	size := len(t.String())
	if size <= limit {
		return t
	}
	marked := slices.ContainsFunc(t, func(p Piece) bool { return p.Changed })
	var kept Text
	for _, piece := range t {
		if text := piece.Text; marked && !piece.Changed && len(text) > 3*context {
			kept = append(kept, Piece{Text: text[:layout.RuneStart(text, context)]}, Piece{Text: " … ", Gap: true})
			piece.Text = text[layout.RuneStart(text, len(text)-context):]
		}
		kept = append(kept, piece)
	}
	for i, piece := range kept {
		if len(piece.Text) > limit {
			kept[i].Text = piece.Text[:layout.RuneStart(piece.Text, limit)]
			return append(kept[:i+1], Piece{Text: fmt.Sprintf("… (%d bytes in all)", size), Gap: true})
		}
		limit -= len(piece.Text)
	}
	return kept
}
