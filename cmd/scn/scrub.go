package main

import (
	"bytes"
	"io"

	"scn/interp/term"
	"scn/lang/diag"
)

// printPage prints what draw makes of scenarios, without the keys that a variable may have put in them.
// A page that holds one is left unwrapped, since a key that is broken over two lines could not be found.
func (a *app) printPage(w io.Writer, draw func(io.Writer, term.Style) error) error {
	const neverWrapped = 1 << 20 // columns
	var page bytes.Buffer
	if err := draw(&page, term.Style{Width: neverWrapped, Piped: true}); err != nil {
		return err
	}
	scrubber := a.loadConfig().Scrubber(nil)
	if !scrubber.Holds(page.Bytes()) {
		return draw(w, a.style(w))
	}
	_, err := io.WriteString(w, scrubber.Content(page.String()))
	return err
}

// scrubMessages removes keys from mistakes, which may quote the value of a variable.
func (a *app) scrubMessages(found []diag.Diagnostic) {
	scrubber := a.loadConfig().Scrubber(nil)
	for i := range found {
		found[i].Summary = scrubber.Content(found[i].Summary)
	}
}
