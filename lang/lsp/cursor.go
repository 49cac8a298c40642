package lsp

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.lsp.dev/protocol"

	"scn/lang"
	"scn/lang/lsp/outline"
	"scn/lang/spec"
	"scn/lang/syntax"
)

var wordStart = regexp.MustCompile(`^[\w[:^ascii:]]`)

// symbol is something that may be written at a cursor. Completion lists them; hover and definition pick the one that is there.
type symbol struct {
	name, detail, doc string
	kind              protocol.CompletionItemKind
	insert            string       // in place of name
	given             bool         // it is there already, and may not be repeated
	find              func() place // its declaration; may be nil
}

// cursor is a position in a document, and what lies around it.
type cursor struct {
	doc       *document
	offset    int
	body      *outline.Node // the block that it is in
	statement *outline.Node // may be nil
	allowed   *spec.Block   // describes body; nil if there is no such block

	draft func() *lang.Draft // compiles on first use
	site  func() *lang.Site  // what can be read at the cursor, in that draft
	files []*source          // the document and its imports, once draft has been called
}

// cursor returns nil where there is nothing to say.
func (w *workspace) cursor(at protocol.TextDocumentPositionParams) *cursor {
	doc := w.documents[at.TextDocument.URI]
	if doc == nil || len(doc.Text) > syntax.MaxSourceSize {
		return nil
	}
	c := &cursor{doc: doc, offset: doc.offset(at.Position)}
	c.body, c.statement = doc.At(c.offset)
	c.allowed = c.describe(c.body)
	if c.allowed == nil || doc.InComment(c.offset) {
		return nil
	}
	c.draft = sync.OnceValue(func() *lang.Draft {
		top := c.top()
		return lang.NewDraft(doc.path, top.Name, top.Label, w.loadOptions(doc), func(path, text string) string {
			file := w.source(path, text)
			c.files = append(c.files, file)
			return file.Mended()
		})
	})
	c.site = sync.OnceValue(func() *lang.Site { return c.draft().At(c.path()) })
	return c
}

// path leads to the block whose names are in scope. A dynamic block's for_each does not see its own iterator.
func (c *cursor) path() (path []lang.Address) {
	block := c.body
	if block.Name == spec.Dynamic && c.statement != nil && c.statement.Name == "for_each" {
		block = block.Parent
	}
	for ; block.Parent != nil; block = block.Parent {
		alike := slices.DeleteFunc(block.Parent.All(block.Name), func(n *outline.Node) bool { return n.Kind != outline.Block || n.Label != block.Label })
		path = slices.Insert(path, 0, lang.Address{Kind: block.Name, Label: block.Label, Number: max(slices.Index(alike, block), 0)})
	}
	return path
}

// kind returns the type of the block that the cursor is in, which for content is that of the blocks that it makes.
func (c *cursor) kind() string {
	if c.body.Name == "content" {
		return c.body.Parent.Label
	}
	return c.body.Name
}

func (c *cursor) describe(block *outline.Node) *spec.Block {
	switch {
	case block.Parent == nil && c.doc.isConfig:
		return spec.ConfigFile()
	case block.Parent == nil:
		return spec.ScenarioFile()
	}
	if parent := c.describe(block.Parent); parent != nil {
		return parent.Child(block.Name, block.Label)
	}
	return nil
}

// top returns the top-level block that the cursor is in, or else the root.
func (c *cursor) top() *outline.Node {
	top := c.body
	for top.Parent != nil && top.Parent.Parent != nil {
		top = top.Parent
	}
	return top
}

// since returns the text from an offset to the cursor.
func (c *cursor) since(start int) string { return c.doc.Text[start:c.offset] }

// symbols returns what may be written at the cursor, and where the part of it that has been written starts.
func (c *cursor) symbols() (start int, symbols []symbol) {
	n := c.statement
	switch {
	case n == nil:
		return c.offset, c.statements()
	case n.NameSpan().Touches(c.offset):
		return n.Start, c.statements()
	case n.LabelSpan != outline.Span{} && n.LabelSpan.Touches(c.offset):
		return n.LabelSpan.Start, c.labels()
	case n.Kind != outline.Attribute || !n.Inside.Touches(c.offset):
		return c.offset, nil
	}
	attr := spec.Attr{}
	if known := c.allowed.Attr(n.Name); known != nil {
		attr = *known
	}
	i := slices.IndexFunc(n.Texts, func(text outline.Span) bool { return text.Touches(c.offset) })
	switch {
	case i < 0:
		return c.expression(attr)
	case attr.Type == spec.CEL:
		return c.condition(n.Texts[i].Start)
	}
	return c.literal(attr, n.Texts[i].Start)
}

// statements lists the attributes and blocks of the body.
func (c *cursor) statements() (symbols []symbol) {
	given := func(name string) bool {
		return slices.ContainsFunc(c.body.All(name), func(n *outline.Node) bool { return n != c.statement })
	}
	// A completed attribute gets its " = " only if nothing follows the name yet.
	bare := c.statement == nil || strings.TrimFunc(c.doc.Slice(c.statement.Span), unicode.IsSpace) == c.since(c.statement.Start) && c.statement.Kind == outline.Header
	for _, attr := range c.allowed.Attrs {
		s := symbol{name: attr.Name, detail: attr.Type, doc: attr.Doc, kind: protocol.CompletionItemKindProperty, given: given(attr.Name)}
		if attr.Required {
			s.detail += ", required"
		}
		if bare {
			s.insert = attr.Name + " = "
		}
		symbols = append(symbols, s)
	}
	for _, block := range c.allowed.Blocks {
		s := symbol{name: block.Name, detail: "block", doc: block.Doc, kind: protocol.CompletionItemKindStruct, given: block.Single && given(block.Name)}
		if block.Label != "" {
			s.detail += ` "` + block.Label + `"`
		}
		symbols = append(symbols, s)
	}
	return symbols
}
