package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"scn/lang/lsp/outline"
)

// source is a text as the checker sees it, with no byte order mark and LF line
// ends. It translates the checker's byte offsets to and from the editor's positions.
type source struct {
	*outline.File
	path   string
	uri    uri.URI
	lines  []int // where each starts
	marked bool  // the editor's text has a byte order mark, which takes a column
}

func newSource(path, text string) *source {
	text, marked := strings.CutPrefix(text, "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	s := &source{File: outline.Scan(text), path: path, uri: uri.File(path), lines: []int{0}, marked: marked}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

// offset takes a position past the end of its line, or of the text, as that end.
func (s *source) offset(p protocol.Position) int {
	if int(p.Line) >= len(s.lines) {
		return len(s.Text)
	}
	start, column := s.lines[p.Line], s.firstColumn(int(p.Line))
	for i, r := range s.Text[start:] {
		column += utf16.RuneLen(r)
		if column > int(p.Character) || r == '\n' || r == '\r' {
			return start + i
		}
	}
	return len(s.Text)
}

func (s *source) position(offset int) protocol.Position {
	offset = min(offset, len(s.Text)) // the parser adds a missing last newline
	line, exact := slices.BinarySearch(s.lines, offset)
	if !exact {
		line--
	}
	column := s.firstColumn(line)
	for _, r := range s.Text[s.lines[line]:offset] {
		column += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (s *source) firstColumn(line int) int {
	if line == 0 && s.marked {
		return 1
	}
	return 0
}

func (s *source) span(at outline.Span) protocol.Range {
	return protocol.Range{Start: s.position(at.Start), End: s.position(at.End)}
}

func (s *source) location(at outline.Span) *protocol.Location {
	return &protocol.Location{URI: s.uri, Range: s.span(at)}
}

// document is a file that is open in the editor.
type document struct {
	*source
	written  string // as the editor has it
	version  int32
	isConfig bool
}
