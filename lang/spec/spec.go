// Package spec describes each block and attribute once. The checker, the
// editor and the reference pages all read it.
package spec

import (
	"slices"
)

// Block describes a kind of block, or with no Name a whole file.
type Block struct {
	Name  string
	Label string // what its one label is, such as NAME; empty if it takes none
	Doc   string
	Attrs []Attr
	// FreeAttrs blocks take attributes of any name.
	FreeAttrs bool
	Blocks    []*Block // may include the block itself
	Single    bool     // its parent may hold only one
	// Instead says, for the name of a block or attribute that is not allowed here, what to do instead.
	Instead map[string]string

	like *Block // another block, whose contents this one shares; the reference lists them only once
}

// Attr describes an attribute.
type Attr struct {
	Name string
	Type string // in words, for people; CEL marks an embedded expression
	// Doc is Markdown. For an attribute with a fixed set of values, the editor offers what stands in its backticks.
	Doc      string
	Required bool
}

// CEL is the Type of an attribute that holds a CEL expression.
const CEL = "CEL"

// HoldsCEL reports whether attributes of this name hold CEL, in the blocks that have one.
func HoldsCEL(name string) bool { return name == "assert" || name == "when" || name == "stop_when" }

// Attr returns the named attribute, or nil.
func (b *Block) Attr(name string) *Attr {
	if i := slices.IndexFunc(b.Attrs, func(a Attr) bool { return a.Name == name }); i >= 0 {
		return &b.Attrs[i]
	}
	return nil
}

// Block returns the named kind of child block, or nil.
func (b *Block) Block(name string) *Block {
	i := slices.IndexFunc(b.Blocks, func(child *Block) bool { return child.Name == name })
	switch {
	case i < 0:
		return nil
	case b.Blocks[i].like == nil:
		return b.Blocks[i]
	}
	child := *b.Blocks[i].like
	child.Name, child.Doc = name, b.Blocks[i].Doc
	return &child
}

// Names lists the block's attributes and child blocks.
func (b *Block) Names() (names []string) {
	for _, attr := range b.Attrs {
		names = append(names, attr.Name)
	}
	for _, child := range b.Blocks {
		names = append(names, child.Name)
	}
	return names
}

// Owners names the nearest blocks inside this one that allow a block or attribute. It looks two levels down.
func (b *Block) Owners(name string) (owners []string) {
	level := b.Blocks
	for range 2 {
		var below []*Block
		for _, inner := range level {
			if inner.Name != Dynamic && slices.Contains(inner.Names(), name) && !slices.Contains(owners, inner.Name) {
				owners = append(owners, inner.Name)
			}
			below = append(below, inner.Blocks...)
		}
		if level = below; owners != nil {
			break
		}
	}
	return owners
}

func attr(name, kind, doc string) Attr { return Attr{Name: name, Type: kind, Doc: doc} }

func required(name, kind, doc string) Attr { return Attr{name, kind, doc, true} }
