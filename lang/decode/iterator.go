package decode

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/eval"
	"scn/stdlib/jsonv"
)

// Loop is one expansion of a dynamic block.
type Loop struct {
	Name  string // of its iterator
	Block *hclsyntax.Block
	Items jsonv.Value // what for_each gave
}

// IteratorName returns the name under which a dynamic block's content sees its item.
func IteratorName(dynamic *hclsyntax.Block) string {
	if attr := dynamic.Body.Attributes["iterator"]; attr != nil {
		return cmp.Or(hcl.ExprAsKeyword(attr.Expr), Kind(dynamic))
	}
	return Kind(dynamic)
}

// Entry returns an item of a for_each as each or an iterator holds it.
func Entry(items jsonv.Value, i int) jsonv.Value {
	return jsonv.Object(jsonv.Pair("key", items.KeyAt(i)), jsonv.Pair("value", items.Items()[i]))
}

// Entries returns every Entry.
func Entries(items jsonv.Value) []jsonv.Value {
	entries := make([]jsonv.Value, items.Len())
	for i := range entries {
		entries[i] = Entry(items, i)
	}
	return entries
}

// Iterator is one pass of a Loop.
type Iterator struct {
	*Loop
	index int
}

// Iterators are those of the dynamic blocks around an expression, the innermost last.
type Iterators []Iterator

// Names lists the iterators.
func (its Iterators) Names() []string {
	names := make([]string, len(its))
	for i, it := range its {
		names[i] = it.Name
	}
	return names
}

// Loop returns the innermost loop whose iterator has a name, or nil.
func (its Iterators) Loop(name string) *Loop {
	for _, it := range slices.Backward(its) {
		if it.Name == name {
			return it.Loop
		}
	}
	return nil
}

// Over returns a scope that also has the iterators.
func (its Iterators) Over(scope *eval.Scope) *eval.Scope {
	for _, it := range its {
		scope = scope.With(it.Name, Entry(it.Items, it.index))
	}
	return scope
}

// bound is an attribute's expression, with the iterators that it sees. They go with the expression and
// not with its block, since a tool may be joined from blocks that were made by different loops.
type bound struct {
	*hclsyntax.ParenthesesExpr // makes it a node that can be walked
	iterators                  Iterators
}

func bind(expr hclsyntax.Expression, iterators Iterators) hclsyntax.Expression {
	return &bound{&hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()}, iterators}
}

// Open returns an attribute's expression as it was written, and the iterators that it may read.
// Reader.Eval does this by itself; Open is for code that looks into the expression, or keeps it.
func Open(expr hclsyntax.Expression) (hclsyntax.Expression, Iterators) {
	if b, ok := expr.(*bound); ok {
		return b.Expression, b.iterators
	}
	return expr, nil
}

// Reads reports whether an expression reads one of the names.
func Reads(expr hclsyntax.Expression, names ...string) bool {
	return slices.ContainsFunc(expr.Variables(), func(t hcl.Traversal) bool { return slices.Contains(names, t.RootName()) })
}
