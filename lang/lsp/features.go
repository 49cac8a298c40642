package lsp

import (
	"cmp"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"scn/lang/diag"
	"scn/lang/lsp/outline"
	"scn/lang/syntax"
)

func (w *workspace) completion(params *protocol.CompletionParams) []protocol.CompletionItem {
	items := []protocol.CompletionItem{}
	c := w.cursor(params.TextDocumentPositionParams)
	if c == nil {
		return items
	}
	start, symbols := c.symbols()
	typed := c.doc.span(outline.Span{Start: start, End: c.offset})
	for i, s := range symbols {
		if s.given || typed.Start.Line != typed.End.Line {
			continue
		}
		item := protocol.CompletionItem{
			Label: s.name, Kind: s.kind, SortText: protocol.NewOptional(fmt.Sprintf("%05d", i)),
			TextEdit: &protocol.TextEdit{Range: typed, NewText: cmp.Or(s.insert, s.name)},
		}
		if s.detail != "" {
			item.Detail.Set(s.detail)
		}
		if s.doc != "" {
			item.Documentation = markdown(s.doc)
		}
		items = append(items, item)
	}
	return items
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

func (w *workspace) hover(params *protocol.HoverParams) *protocol.Hover {
	s, at := w.symbolAt(params.TextDocumentPositionParams)
	if s == nil {
		return nil
	}
	title := s.name
	if s.kind == protocol.CompletionItemKindFunction {
		title = cmp.Or(s.detail, s.name)
	} else if s.detail != "" {
		title += ": " + s.detail
	}
	// On one line and after a name, nothing in the title can close the fence.
	text := fmt.Sprintf("```\n%s\n```\n%s", strings.Join(strings.Fields(strings.TrimLeft(title, "` ")), " "), s.doc)
	return &protocol.Hover{Contents: markdown(strings.TrimSpace(text)), Range: &at}
}

func (w *workspace) definition(params *protocol.DefinitionParams) *protocol.Location {
	if s, _ := w.symbolAt(params.TextDocumentPositionParams); s != nil && s.find != nil {
		return s.find().location()
	}
	return nil
}

// symbolAt finds, among all that could be written at a position, the one that is.
func (w *workspace) symbolAt(position protocol.TextDocumentPositionParams) (found *symbol, at protocol.Range) {
	c := w.cursor(position)
	if c == nil {
		return nil, at
	}
	start, symbols := c.symbols()
	for i, s := range symbols {
		after, written := strings.CutPrefix(c.doc.Text[start:], s.name)
		end := start + len(s.name)
		if written && end >= c.offset && !wordStart.MatchString(after) && (found == nil || len(s.name) > len(found.name)) {
			found, at = &symbols[i], c.doc.span(outline.Span{Start: start, End: end})
		}
	}
	return found, at
}

func (w *workspace) outline(params *protocol.DocumentSymbolParams) []protocol.DocumentSymbol {
	if doc := w.documents[params.TextDocument.URI]; doc != nil {
		return doc.symbolsIn(doc.Root)
	}
	return nil
}

func (s *source) symbolsIn(body *outline.Node) (symbols []protocol.DocumentSymbol) {
	kinds := map[string]protocol.SymbolKind{
		"scenario": protocol.SymbolKindClass, "base": protocol.SymbolKindInterface, "tool": protocol.SymbolKindFunction, "check": protocol.SymbolKindBoolean,
		"param": protocol.SymbolKindField, "field": protocol.SymbolKindField, "variable": protocol.SymbolKindVariable, "import": protocol.SymbolKindFile,
	}
	for _, n := range body.Children {
		symbol := protocol.DocumentSymbol{Name: n.Name, Kind: protocol.SymbolKindConstant, Range: s.span(n.Span), SelectionRange: s.span(heading(n))}
		if n.Kind == outline.Block {
			symbol.Name = strings.TrimSpace(n.Name + " " + n.Label)
			symbol.Kind, symbol.Children = cmp.Or(kinds[n.Name], protocol.SymbolKindObject), s.symbolsIn(n)
		}
		if n.Kind == outline.Block || n.Kind == outline.Attribute && body.Name == "locals" {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// formatting edits only the lines that change, so the cursor, the line ends and a byte order mark stay.
func (w *workspace) formatting(params *protocol.DocumentFormattingParams) (edits []protocol.TextEdit) {
	doc := w.documents[params.TextDocument.URI]
	if doc == nil || len(doc.Text) > syntax.MaxSourceSize {
		return nil
	}
	file, ok := syntax.Parse(doc.path, doc.Text, &diag.List{})
	if !ok {
		return nil
	}
	before, after := strings.Split(string(file.Src), "\n"), strings.Split(string(file.Format()), "\n")
	if len(before) != len(after) { // the formatter moves nothing between lines
		return nil
	}
	start := 0
	for i, line := range before {
		if line != after[i] {
			edits = append(edits, protocol.TextEdit{Range: doc.span(outline.Span{Start: start, End: start + len(line)}), NewText: after[i]})
		}
		start += len(line) + 1
	}
	return edits
}
