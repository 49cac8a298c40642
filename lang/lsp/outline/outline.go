// Package outline finds the blocks and attributes of a half-written file.
// HCL's own parser cannot: one unclosed quote upsets every line below it.
package outline

import (
	"slices"
	"strings"

	"scn/lang/diag"
	"scn/lang/syntax"
)

// Span is a stretch of a file, in bytes.
type Span struct{ Start, End int }

// Touches reports whether a cursor is within the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Kind tells what a statement has become so far.
type Kind int

// The kinds of statement.
const (
	Header    Kind = iota // a name and perhaps labels, with no body yet
	Attribute             // NAME = VALUE
	Block
)

// Node is a statement, or at the root a whole file.
type Node struct {
	Span
	Kind      Kind
	Name      string
	Label     string // the first, if there is any
	LabelSpan Span   // inside its quotes; zero with no label
	Inside    Span   // an attribute's value, or what lies between a block's braces
	Texts     []Span // the literal parts of an attribute's strings and heredocs
	Parent    *Node  // nil at the root
	Children  []*Node
}

// NameSpan returns the place of the statement's first word.
func (n *Node) NameSpan() Span { return Span{n.Start, n.Start + len(n.Name)} }

// All returns the children of one name. A nil Node has none.
func (n *Node) All(name string) (found []*Node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Name == name {
			found = append(found, child)
		}
	}
	return found
}

// Child returns the first child of a name and label, or nil.
func (n *Node) Child(name, label string) *Node {
	for _, child := range n.All(name) {
		if child.Label == label {
			return child
		}
	}
	return nil
}

// Within returns the nearest block of a name that is or holds the node, or nil.
func (n *Node) Within(name string) *Node {
	for n != nil && (n.Name != name || n.Kind != Block) {
		n = n.Parent
	}
	return n
}

// File is the outline of a text.
type File struct {
	Text string
	Root *Node

	comments []Span
}

// Scan outlines any text with LF line ends. Where brackets do not pair up, indentation decides.
func Scan(text string) *File {
	file, balanced := scan(text, false)
	if !balanced {
		file, _ = scan(text, true)
	}
	return file
}

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// InComment reports whether a cursor is in a comment.
func (f *File) InComment(offset int) bool {
	return slices.ContainsFunc(f.comments, func(s Span) bool { return s.Touches(offset) })
}

// At returns the innermost block whose body holds a cursor, and the statement of that body which does, if any.
func (f *File) At(offset int) (body, statement *Node) {
	for body = f.Root; ; body = statement {
		i := slices.IndexFunc(body.Children, func(n *Node) bool { return n.Touches(offset) })
		if i < 0 {
			return body, nil
		}
		statement = body.Children[i]
		if statement.Kind != Block || !statement.Inside.Touches(offset) {
			return body, statement
		}
	}
}

// Mended returns the file without the statements that do not parse, and with every block closed.
func (f *File) Mended() string {
	if parses(f.Text) {
		return f.Text
	}
	var mended strings.Builder
	f.mend(&mended, f.Root)
	return mended.String()
}

func (f *File) mend(mended *strings.Builder, body *Node) {
	written := map[string]bool{}
	for _, n := range body.Children {
		if header := f.Text[n.Start:n.Inside.Start]; n.Kind == Block && parses(header+"}") {
			mended.WriteString(header + "\n")
			f.mend(mended, n)
			mended.WriteString("}\n")
		} else if n.Kind == Attribute && !written[n.Name] && parses(f.Slice(n.Span)) {
			mended.WriteString(f.Slice(n.Span) + "\n")
			written[n.Name] = true
		}
	}
}

func parses(text string) bool {
	_, ok := syntax.Parse("", text, &diag.List{})
	return ok
}
