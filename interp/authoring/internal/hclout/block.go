// Package hclout writes HCL for people to edit. hclwrite would pass values
// through cty, which sorts keys, respells numbers and normalises text; here a
// value reads back exactly as it was given.
package hclout

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"scn/interp/term"
	"scn/stdlib/jsonv"
)

const (
	width        = 100 // that a line should fit, before its = is aligned
	commentWidth = 80
	step         = "  "
)

// Block is a block under construction. The zero Block is a file.
type Block struct {
	header string
	indent string // of its contents
	lines  []line
}

// line is finished text, a block, or with neither a gap.
type line struct {
	text  string
	block *Block
}

// Block adds a block, and returns it to be filled.
func (b *Block) Block(kind string, labels ...string) *Block {
	for _, label := range labels {
		kind += " " + quote(label)
	}
	inner := &Block{header: b.indent + kind, indent: b.indent + step}
	b.lines = append(b.lines, line{block: inner})
	return inner
}

// Expr adds an attribute whose expression is HCL source.
func (b *Block) Expr(name, source string) *Block {
	b.lines = append(b.lines, line{text: b.indent + name + " = " + source})
	return b
}

// Set adds an attribute.
func (b *Block) Set(name string, value jsonv.Value) *Block {
	return b.Expr(name, member(name, value, b.indent))
}

// Text adds a string attribute, unless it is empty.
func (b *Block) Text(name, text string) *Block {
	if text == "" {
		return b
	}
	return b.Set(name, jsonv.String(text))
}

// Flag adds a bool attribute, unless it is false.
func (b *Block) Flag(name string, on bool) *Block {
	if !on {
		return b
	}
	return b.Expr(name, "true")
}

// Comment adds a wrapped comment. No text can break out of it.
func (b *Block) Comment(text string) *Block { return b.comment("# ", "# ", text) }

// Bullet adds a comment that is an item of a list.
func (b *Block) Bullet(text string) *Block { return b.comment("# - ", "#   ", text) }

func (b *Block) comment(first, rest, text string) *Block {
	current := b.indent + first
	for i, word := range strings.Fields(term.Line(text)) {
		if i > 0 && len(current)+len(word) > commentWidth {
			b.lines, current = append(b.lines, line{text: strings.TrimRight(current, " ")}), b.indent+rest
		}
		current += word + " "
	}
	b.lines = append(b.lines, line{text: strings.TrimRight(current, " ")})
	return b
}

// Gap adds an empty line, unless it would be first, last or beside another.
func (b *Block) Gap() *Block {
	b.lines = append(b.lines, line{})
	return b
}

// Append adds the contents of another file to this one.
func (b *Block) Append(file *Block) { b.lines = append(b.lines, file.lines...) }

// String returns a file in the standard layout.
func (b *Block) String() string {
	var out strings.Builder
	b.writeLines(&out)
	return string(hclwrite.Format([]byte(out.String())))
}

func (b *Block) writeLines(out *strings.Builder) {
	started, gap := false, false
	for _, l := range b.lines {
		if l == (line{}) {
			gap = started
			continue
		}
		if gap {
			out.WriteString("\n")
		}
		started, gap = true, false
		if l.block != nil {
			l.block.write(out)
		}
		out.WriteString(l.text + "\n")
	}
}

func (b *Block) write(out *strings.Builder) {
	if len(b.lines) == 0 {
		out.WriteString(b.header + " {}")
		return
	}
	only := strings.TrimLeft(b.lines[0].text, " ")
	if len(b.lines) == 1 && only != "" && only[0] != '#' && !strings.Contains(only, "\n") && len(b.header)+len(only) < width {
		out.WriteString(b.header + " { " + only + " }")
		return
	}
	out.WriteString(b.header + " {\n")
	b.writeLines(out)
	out.WriteString(strings.TrimSuffix(b.indent, step) + "}")
}
