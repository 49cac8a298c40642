package report

import (
	"fmt"

	"scn/interp/internal/layout"
	"scn/interp/judge"
)

// Piece is a stretch of a text. It is raw.
type Piece struct {
	Text   string
	Quotes []int // the numbers of the judge's quotes that it is, if any
	Gap    bool  // Text is scn's, and stands for what was left out
}

// Excerpt splits a text at its marks. Past its first limit bytes it keeps only
// the marks and what is next to them, since a quote must not point into a cut.
func Excerpt(text string, marks []judge.Mark, limit int) (pieces []Piece) {
	const context = 80 // bytes on each side of a mark
	add := func(piece Piece) {
		if piece.Text != "" {
			pieces = append(pieces, piece)
		}
	}
	done, keep, cut := 0, limit, false // the text is handled up to done, and wanted up to keep
	for _, mark := range marks {
		if resume := mark.Start - context; resume > keep {
			add(Piece{Text: text[done:layout.RuneStart(text, keep)]})
			add(Piece{Text: " … ", Gap: true})
			done, cut = layout.RuneStart(text, resume), true
		}
		add(Piece{Text: text[done:mark.Start]})
		add(Piece{Text: text[mark.Start:mark.End], Quotes: mark.Quotes})
		done, keep = mark.End, max(keep, mark.End+context)
	}
	switch {
	case keep < len(text):
		add(Piece{Text: text[done:layout.RuneStart(text, keep)]})
		add(Piece{Text: fmt.Sprintf("… (%d bytes in all)", len(text)), Gap: true})
	case cut:
		add(Piece{Text: text[done:]})
		add(Piece{Text: fmt.Sprintf(" (%d bytes in all)", len(text)), Gap: true})
	default:
		add(Piece{Text: text[done:]})
	}
	return pieces
}

// Cut is an Excerpt of a text that has no marks.
func Cut(text string, limit int) (kept string) {
	for _, piece := range Excerpt(text, nil, limit) {
		kept += piece.Text
	}
	return kept
}
