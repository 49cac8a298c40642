// Package term lays out text for a terminal: colour, widths, wrapping and
// tables. Text from a user, a model or a record goes through Clean or Line first.
package term

import (
	"io"
	"os"

	"github.com/fatih/color"
	xterm "golang.org/x/term"
)

const (
	defaultWidth = 80
	minWidth     = 40
	maxWidth     = 120 // longer lines are hard to read
)

// Style is how one output stream is drawn. The zero Style is plain and 80 columns wide.
type Style struct {
	Width int // in columns; 0 means 80
	Color bool
	Piped bool // the reader may be a program, such as grep
}

// Detect chooses the style for w. It is plain when w is no terminal, under
// NO_COLOR and for TERM=dumb.
func Detect(w io.Writer, getenv func(string) string) Style {
	if !IsTerminal(w) {
		return Style{Width: defaultWidth, Piped: true}
	}
	style := Style{Width: defaultWidth, Color: getenv("NO_COLOR") == "" && getenv("TERM") != "dumb"}
	if width, _, err := xterm.GetSize(descriptor(w)); err == nil && width > 0 {
		style.Width = min(max(width, minWidth), maxWidth)
	}
	return style
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool { return xterm.IsTerminal(descriptor(w)) }

// descriptor is that of the file behind w, or -1 if there is none.
func descriptor(w io.Writer) int {
	switch w := w.(type) {
	case *Guard:
		return descriptor(w.out)
	case *os.File:
		return int(w.Fd())
	default:
		return -1
	}
}

// Columns is the width that lines must fit.
func (s Style) Columns() int {
	if s.Width <= 0 {
		return defaultWidth
	}
	return s.Width
}

// Good marks what passed.
func (s Style) Good(text string) string { return s.paint(color.FgGreen, text) }

// Bad marks what failed.
func (s Style) Bad(text string) string { return s.paint(color.FgRed, text) }

// Warn marks errors and what is in doubt.
func (s Style) Warn(text string) string { return s.paint(color.FgYellow, text) }

// Dim marks what matters less.
func (s Style) Dim(text string) string { return s.paint(color.Faint, text) }

// Bold marks a heading.
func (s Style) Bold(text string) string { return s.paint(color.Bold, text) }

// Marked sets off a passage that is quoted elsewhere.
func (s Style) Marked(text string) string { return s.paint(color.FgCyan, text) }

func (s Style) paint(attribute color.Attribute, text string) string {
	if !s.Color || text == "" {
		return text
	}
	c := color.New(attribute)
	c.EnableColor()
	return c.Sprint(text)
}
