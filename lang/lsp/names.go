package lsp

import (
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"scn/lang/lsp/outline"
	"scn/lang/predicate"
	"scn/lang/spec"
	"scn/stdlib/checks"
	"scn/stdlib/faults"
)

var codeSpan = regexp.MustCompile("`\"?([\\w-]+)[^`]*`")

// labels completes a block's label.
func (c *cursor) labels() []symbol {
	switch n := c.statement; {
	case c.allowed.Block(n.Name) == nil:
		return nil
	case n.Name == "tool" && (c.body.Child("tools_from", "") != nil || c.body.Child("extends", "") != nil):
		return c.tools()
	case n.Name == spec.Dynamic:
		return blockKinds(c.allowed.Makeable())
	case n.Name == "import":
		return c.file(n.Label)
	}
	return c.labelsOf(c.statement.Name)
}

// labelsOf lists the labels of a kind of block that names something which exists.
func (c *cursor) labelsOf(kind string) []symbol {
	switch kind {
	case "inject":
		return faultKinds()
	case "call":
		return c.tools()
	}
	return nil
}

func blockKinds(kinds []*spec.Block) (symbols []symbol) {
	for _, kind := range kinds {
		symbols = append(symbols, symbol{name: kind.Name, detail: "block", doc: kind.Doc, kind: protocol.CompletionItemKindStruct})
	}
	return symbols
}

// literal completes a string that names something. The string starts at an offset.
func (c *cursor) literal(attr spec.Attr, start int) (int, []symbol) {
	switch attr.Name {
	case "skip":
		return start, standardChecks(checks.Standard())
	case "fails":
		return start, append(standardChecks(c.draft().Standard), c.checks()...)
	case "approves", "may_approve":
		return start, c.tools()
	case "tool_choice":
		return start, append(quotedInDoc(attr), c.tools()...)
	case "on_limit", "format", "protocol":
		return start, quotedInDoc(attr)
	case "cases":
		return start, words(c.draft().Cases...)
	case "demo", "same_state_as":
		return start, c.inherited("script")
	case "labels":
		return start, c.labelsOf(c.body.Label)
	case "provider", "failover":
		return start, c.blocks(c.doc.Root.All("provider"))
	case "models":
		return start, c.blocks(c.doc.Root.All("model"))
	case "tools_from":
		return start, c.file(c.doc.Slice(c.statement.Texts[0]))
	case "grounded":
		steps := strings.Split(index.ReplaceAllString(c.since(start), ""), ".")
		if last := len(steps) - 1; last > 0 {
			return start + strings.LastIndexByte(c.since(start), '.') + 1, c.keys(predicate.Reference{Tool: steps[0], Keys: steps[1:last]})
		}
		return start, c.tools()
	}
	return start, nil
}

func words(names ...string) (symbols []symbol) {
	for _, name := range names {
		symbols = append(symbols, symbol{name: name, kind: protocol.CompletionItemKindEnumMember})
	}
	return symbols
}

// quotedInDoc lists the values of an attribute whose description names them all.
func quotedInDoc(attr spec.Attr) (symbols []symbol) {
	for _, match := range codeSpan.FindAllStringSubmatch(attr.Doc, -1) {
		if !slices.ContainsFunc(symbols, func(s symbol) bool { return s.name == match[1] }) {
			symbols = append(symbols, symbol{name: match[1], doc: attr.Doc, kind: protocol.CompletionItemKindEnumMember})
		}
	}
	return symbols
}

func faultKinds() (symbols []symbol) {
	for _, kind := range faults.Kinds() {
		symbols = append(symbols, symbol{name: kind.Name, detail: "fault", doc: kind.Doc, kind: protocol.CompletionItemKindEnumMember})
	}
	return symbols
}

func standardChecks(standard []checks.Check) (symbols []symbol) {
	for _, check := range standard {
		doc := "**On:** " + check.OnWhen + "\n\n**Fails if:** " + check.FailsIf
		symbols = append(symbols, symbol{name: check.Name, detail: "standard check", doc: doc, kind: protocol.CompletionItemKindEnumMember})
	}
	return symbols
}

func (c *cursor) blocks(blocks []*outline.Node) (symbols []symbol) {
	for _, block := range blocks {
		symbols = append(symbols, place{c.doc.source, block}.symbol())
	}
	return symbols
}

// inherited lists the blocks of one kind in the scenario and its bases, less those that are replaced.
func (c *cursor) inherited(kind string) (symbols []symbol) {
	for _, layer := range c.lineage() {
		for _, block := range layer.node.All(kind) {
			if !slices.ContainsFunc(symbols, func(s symbol) bool { return s.name == block.Label }) {
				symbols = append(symbols, place{layer.file, block}.symbol())
			}
		}
	}
	return symbols
}

func (c *cursor) checks() []symbol {
	symbols := c.inherited("check") // the draft has only those of the first case
	for _, name := range c.draft().CheckNames()[len(c.draft().Standard):] {
		if slices.ContainsFunc(symbols, func(s symbol) bool { return s.name == name }) {
			continue
		}
		if shared := c.findShared("check", name); shared.node != nil {
			symbols = append(symbols, shared.symbol())
		} else { // a dynamic block made it
			symbols = append(symbols, words(name)...)
		}
	}
	return symbols
}

func (c *cursor) tools() (symbols []symbol) {
	for _, tool := range c.draft().Tools {
		symbols = append(symbols, symbol{
			name: tool.Name, detail: "tool(" + strings.Join(tool.Schema.Shape.Names(), ", ") + ")", doc: tool.Description,
			kind: protocol.CompletionItemKindMethod, find: func() place { return c.findTool(tool.Name) },
		})
	}
	return symbols
}

// params lists a tool's parameters.
func (c *cursor) params(name string) []symbol {
	tool := c.draft().Tool(name)
	if tool == nil {
		return nil
	}
	found := c.draft().MockEnv(tool).Complete("args.")
	found.Owner = name + ".args"
	return c.names(found)
}

// shared lists the top-level blocks of one kind, in the document and its imports.
func (c *cursor) shared(kind string, qualified bool) (symbols []symbol) {
	c.draft()
	for _, file := range c.files {
		for _, block := range file.Root.All(kind) {
			s := place{file, block}.symbol()
			if qualified {
				s.name = kind + "." + s.name
			}
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// file returns a symbol for a path that is already written, so that "go to definition" opens the file.
func (c *cursor) file(path string) []symbol {
	return []symbol{{name: path, detail: "file", given: true, find: func() place {
		file := newSource(c.doc.beside(path), "")
		return place{file, file.Root}
	}}}
}
