package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"scn/lang/lsp/outline"
	"scn/lang/predicate"
)

// place is a declaration. The zero place is nowhere.
type place struct {
	file *source
	node *outline.Node
}

// heading is the part of a statement that names it.
func heading(n *outline.Node) outline.Span { return cmp.Or(n.LabelSpan, n.NameSpan()) }

func (p place) location() *protocol.Location {
	if p.node == nil {
		return nil
	}
	return p.file.location(heading(p.node))
}

func (p place) child(name, label string) place {
	if child := p.node.Child(name, label); child != nil {
		return place{p.file, child}
	}
	return place{}
}

// text returns the start of a block's string attribute, as written.
func (p place) text(name string) string {
	if attr := p.node.Child(name, ""); attr != nil && len(attr.Texts) > 0 {
		return strings.TrimSpace(p.file.Slice(attr.Texts[0]))
	}
	return ""
}

// symbol describes a labelled block.
func (p place) symbol() symbol {
	if p.node == nil {
		return symbol{given: true}
	}
	return symbol{
		name: p.node.Label, detail: p.node.Name, doc: cmp.Or(p.text("description"), p.text("message")),
		kind: protocol.CompletionItemKindReference, find: func() place { return p },
	}
}

// scenario returns the scenario of the draft, which for a shared block may be another than the one at the cursor.
func (c *cursor) scenario() place {
	return place{c.doc.source, c.doc.Root}.child("scenario", c.draft().Name)
}

func (c *cursor) findShared(kind, name string) place {
	c.draft()
	for _, file := range c.files {
		if found := (place{file, file.Root}).child(kind, name); found.node != nil {
			return found
		}
	}
	return place{}
}

func (c *cursor) findTool(name string) place {
	return cmp.Or(c.scenario().child("tool", name), c.findShared("tool", name), c.scenario().child("tools_from", ""))
}

// findField finds a field of an Owner in a predicate.Completion, or the nearest declaration that holds it.
func (c *cursor) findField(owner, name string) place {
	steps := strings.Split(strings.ReplaceAll(owner, "[]", ""), ".")
	var found place
	switch args := slices.Index(steps, "args"); {
	case owner == "tools":
		return c.findTool(name)
	case owner == "" && name == "answer":
		return c.scenario().child("answer", "")
	case steps[0] == "answer":
		found, steps = c.scenario().child("answer", ""), steps[1:]
	case args == 0:
		found, steps = place{c.doc.source, c.body.Within("tool")}, steps[1:]
	case args > 0:
		found, steps = c.findTool(strings.Join(steps[:args], ".")), steps[args+1:]
	default:
		return place{}
	}
	for _, step := range append(steps, name) {
		found = cmp.Or(found.child("param", step), found.child("field", step), found.child("schema", ""), found)
	}
	return found
}

// findData finds the declaration that holds a key of some data.
func (c *cursor) findData(data predicate.Reference, key string) place {
	if len(data.Keys) > 0 {
		key = data.Keys[0]
	}
	switch data.Variable {
	case "var":
		return c.findShared("variable", key)
	case "state":
		return c.scenario().child("state", "")
	case "each":
		return c.scenario().child("for_each", "")
	case "local":
		for _, file := range c.files {
			for _, block := range file.Root.All("locals") {
				if found := (place{file, block}).child(key, ""); found.node != nil {
					return found
				}
			}
		}
		return place{}
	}
	return c.findTool(data.Tool).child("mock", "")
}
