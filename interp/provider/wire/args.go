package wire

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Args assembles a call's arguments from the pieces of a stream. Most servers
// send each piece once. Some open with a placeholder, send the whole again at
// the end, or send in each piece all that came before.
type Args struct {
	joined  Text
	latest  gjson.Result
	pieces  int
	stepped bool // some piece did not begin with the one before it
}

// Add takes the next piece, a JSON string.
func (a *Args) Add(t *Turn, piece gjson.Result) {
	switch {
	case piece.Str == "":
		return
	case a.joined.Is(piece) && IsObject(piece.Str):
		t.Note("the server sent a call's arguments twice")
		return
	case a.IsPlaceholder() && strings.HasPrefix(piece.Str, "{"):
		t.Note("the server sent {} before a call's arguments")
		*a = Args{}
	}
	t.Hear(piece)
	a.joined.Add(piece)
	a.stepped = a.stepped || !strings.HasPrefix(piece.Str, a.latest.Str)
	a.latest = piece
	a.pieces++
}

// Empty reports whether no piece has come.
func (a *Args) Empty() bool { return a.pieces == 0 }

// IsPlaceholder reports whether all that has come is {}, in one piece.
func (a *Args) IsPlaceholder() bool { return a.pieces == 1 && a.latest.Str == "{}" }

// IsObject reports whether the pieces so far spell one JSON object.
func (a *Args) IsObject() bool { return a.joined.IsObject() }

// Whole returns the arguments as the model wrote them.
func (a *Args) Whole(t *Turn) string {
	if a.pieces > 1 && !a.stepped && IsObject(a.latest.Str) {
		t.Note("the server repeated a call's arguments so far in each fragment")
		return a.latest.Str
	}
	return a.joined.String()
}
