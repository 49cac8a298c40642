package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"scn/lang/lsp/outline"
	"scn/lang/predicate"
	"scn/lang/spec"
	"scn/stdlib/lazy"
)

var sharedReference = lazy.Regexp(`tool\.[\w-]+`)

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

// lineage returns the scenario of the draft, which for a shared block may be another than the one at the cursor, and then its bases.
func (c *cursor) lineage() (layers []place) {
	for _, address := range c.draft().Lineage {
		layers = append(layers, c.findShared(address.Kind, address.Label))
	}
	return layers
}

// inLineage finds a statement of the scenario, or else of the nearest base that has it.
func (c *cursor) inLineage(name, label string) (found place) {
	for _, layer := range c.lineage() {
		found = cmp.Or(found, layer.child(name, label))
	}
	return found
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

// toolBlocks returns the blocks that a tool is joined from, the one that declares it first.
func (c *cursor) toolBlocks(name string) (blocks []place) {
	for _, layer := range slices.Backward(c.lineage()) {
		if shared := layer.node.Child("tools", ""); shared != nil && slices.Contains(sharedReference().FindAllString(layer.file.Slice(shared.Inside), -1), "tool."+name) {
			blocks = append(blocks, c.findShared("tool", name))
		}
		if own := layer.child("tool", name); own.node != nil {
			blocks = append(blocks, own)
		}
	}
	return blocks
}

func (c *cursor) findTool(name string) place {
	return cmp.Or(cmp.Or(c.toolBlocks(name)...), c.findShared("tool", name), c.inLineage("tools_from", ""), c.inLineage(spec.Dynamic, "tool"))
}

// toolAround returns the blocks of the tool that the cursor is in.
func (c *cursor) toolAround() (blocks []place) {
	if tool := c.site().Tool; tool != nil {
		blocks = c.toolBlocks(tool.Name)
	}
	for n := c.body; n != nil; n = n.Parent {
		if n.Name == "tool" || n.Name == "content" && n.Parent.Label == "tool" {
			blocks = append(blocks, place{c.doc.source, n})
		}
	}
	return blocks
}

// findIterator finds the for_each of the innermost dynamic block whose iterator has a name.
func (c *cursor) findIterator(name string) place {
	for n := c.body.Within(spec.Dynamic); n != nil; n = n.Parent.Within(spec.Dynamic) {
		own := n.Label
		if attr := n.Child("iterator", ""); attr != nil {
			own = strings.TrimSpace(c.doc.Slice(attr.Inside))
		}
		if own == name {
			return place{c.doc.source, n}.child("for_each", "")
		}
	}
	return place{}
}

// findField finds a field of an Owner in a predicate.Completion, or the nearest declaration that holds it.
func (c *cursor) findField(owner, name string) place {
	steps := strings.Split(strings.ReplaceAll(owner, "[]", ""), ".")
	var found place
	switch args := slices.Index(steps, "args"); {
	case owner == "tools":
		return c.findTool(name)
	case owner == "" && name == "answer":
		return c.inLineage("answer", "")
	case owner == "":
		return c.findIterator(name)
	case steps[0] == "answer":
		found, steps = c.inLineage("answer", ""), steps[1:]
	case args == 0:
		found, steps = cmp.Or(c.toolAround()...), steps[1:]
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
	case "state", "new_state":
		return c.inLineage("state", "")
	case "each":
		return c.inLineage("for_each", "")
	case "local":
		holders := c.toolAround()
		for _, file := range c.files {
			holders = append(holders, place{file, file.Root})
		}
		for _, holder := range holders {
			for _, block := range holder.node.All("locals") {
				if found := (place{holder.file, block}).child(key, ""); found.node != nil {
					return found
				}
			}
		}
		return place{}
	case "":
		return c.findTool(data.Tool).child("mock", "")
	}
	return c.findIterator(data.Variable)
}
