package decode

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/spec"
	"scn/stdlib/jsonv"
)

// The most blocks that dynamic blocks may make, those inside them included.
const (
	maxMadeInCase = 100_000
	maxMadeInFile = 1_000_000
)

// Expander replaces the dynamic blocks of one file by the blocks that they
// make, so that no later reader need know of them.
//
// It modifies no block, and gives the very same blocks for every case unless
// they depend on each. A block can therefore be the key of what is compiled from it.
type Expander struct {
	fixed          map[*hclsyntax.Block]expansion
	loops          map[*hclsyntax.Block][]*Loop // by their dynamic block
	inCase, inFile int
}

type expansion struct {
	blocks []*hclsyntax.Block
	made   int
}

// NewExpander returns an Expander that has made nothing yet.
func NewExpander() *Expander {
	return &Expander{fixed: map[*hclsyntax.Block]expansion{}, loops: map[*hclsyntax.Block][]*Loop{}}
}

// Iterated returns every value that a dynamic block's iterator has had.
func (x *Expander) Iterated(dynamic *hclsyntax.Block) (entries []jsonv.Value) {
	for _, loop := range x.loops[dynamic] {
		entries = append(entries, Entries(loop.Items)...)
	}
	return entries
}

// Enter gives an editor the iterators inside a dynamic block, and the label of the first block that it makes.
// The block need not be part of any case. One that makes nothing has a single item, which is null.
func (x *Expander) Enter(r Reader, dynamic *hclsyntax.Block, outer Iterators) (iterators Iterators, label string) {
	scope := r.Scope
	r.Body, r.Scope = dynamic.Body, outer.Over(scope)
	loop := &Loop{Name: IteratorName(dynamic), Block: dynamic, Items: r.Value("for_each")}
	if loop.Items.Len() == 0 {
		loop.Items = jsonv.Array(jsonv.Value{})
	}
	x.loops[dynamic], iterators = append(x.loops[dynamic], loop), append(slices.Clip(outer), Iterator{loop, 0})
	r.Scope = iterators.Over(scope)
	return iterators, strings.Join(r.Strings("labels"), "")
}

// NextCase starts the count of blocks for another case.
func (x *Expander) NextCase() { x.inCase = 0 }

// Expand expands some blocks of a body that parent describes. r has the scope of the case.
func (x *Expander) Expand(r Reader, blocks []*hclsyntax.Block, parent *spec.Block) (expanded []*hclsyntax.Block) {
	for _, block := range blocks {
		known, isKnown := x.fixed[block]
		if isKnown && Kind(block) != "tool" { // a tool is compiled only once, so only other blocks count again in every case
			x.count(r, block, known.made)
		} else if !isKnown {
			errors, made := r.Diags.Errors(), x.inFile
			known.blocks = x.block(r, block, parent, nil)
			known.made = x.inFile - made
			if r.Diags.Errors() == errors && !expandsByCase(block) {
				x.fixed[block] = known
			}
		}
		expanded = append(expanded, known.blocks...)
	}
	return expanded
}

// Kind returns a block's type, or for a dynamic block the type of those that it makes.
func Kind(block *hclsyntax.Block) string {
	if block.Type == spec.Dynamic {
		return block.Labels[0]
	}
	return block.Type
}

func expandsByCase(block *hclsyntax.Block) bool {
	if block.Type == spec.Dynamic {
		for _, attr := range block.Body.Attributes {
			if Reads(attr.Expr, "each") {
				return true
			}
		}
	}
	return slices.ContainsFunc(block.Body.Blocks, expandsByCase)
}

// count reports whether there is room for more blocks.
func (x *Expander) count(r Reader, block *hclsyntax.Block, more int) bool {
	x.inCase, x.inFile = x.inCase+more, x.inFile+more
	switch {
	case more == 0:
	case x.inCase > maxMadeInCase:
		r.Diags.Errorf(block.DefRange(), "Dynamic blocks make more than the limit of %d blocks for one case.", maxMadeInCase)
		return false
	case x.inFile > maxMadeInFile:
		r.Diags.Errorf(block.DefRange(), "Dynamic blocks make more than the limit of %d blocks for one file.", maxMadeInFile)
		return false
	}
	return true
}

func (x *Expander) block(r Reader, block *hclsyntax.Block, parent *spec.Block, iterators Iterators) []*hclsyntax.Block {
	if block.Type == spec.Dynamic {
		return x.dynamic(r, block, parent.Block(Kind(block)), iterators)
	}
	body := x.body(r, block.Body, parent.Block(block.Type), iterators)
	if body == block.Body {
		return []*hclsyntax.Block{block}
	}
	made := *block
	made.Body = body
	return []*hclsyntax.Block{&made}
}

// body returns the same body if nothing in it changes.
func (x *Expander) body(r Reader, body *hclsyntax.Body, kind *spec.Block, iterators Iterators) *hclsyntax.Body {
	made := *body
	made.Blocks = nil
	for _, block := range body.Blocks {
		made.Blocks = append(made.Blocks, x.block(r, block, kind, iterators)...)
	}
	if iterators == nil && slices.Equal(made.Blocks, body.Blocks) {
		return body
	}
	made.Attributes = maps.Clone(body.Attributes)
	for name, attr := range body.Attributes {
		if described := kind.Attr(name); iterators != nil && (described != nil && described.Type == spec.CEL || Reads(attr.Expr, iterators.Names()...)) {
			own := *attr
			own.Expr = bind(attr.Expr, iterators)
			made.Attributes[name] = &own
		}
	}
	return &made
}

func (x *Expander) dynamic(r Reader, block *hclsyntax.Block, kind *spec.Block, outer Iterators) (made []*hclsyntax.Block) {
	header, before := r.In(block), r.Diags.Errors()
	header.Scope = outer.Over(r.Scope)
	loop := &Loop{Name: IteratorName(block), Block: block}
	items, ok := header.Eval(header.Expr("for_each"))
	if ok && items.Depth() == 0 {
		header.Errorf("for_each", "for_each must be a list or an object, not %s.", items.Kind())
	}
	loop.Items, x.loops[block] = items, append(x.loops[block], loop)
	if !x.count(r, block, items.Len()*size(block.Body.Blocks[0])) {
		return nil
	}
	for i := 0; i < items.Len() && r.Diags.Errors() == before; i++ {
		iterators := append(slices.Clip(outer), Iterator{loop, i})
		one := &hclsyntax.Block{
			Type: kind.Name, TypeRange: block.DefRange(), OpenBraceRange: block.OpenBraceRange, CloseBraceRange: block.CloseBraceRange,
			Body: x.body(r, block.Body.Blocks[0].Body, kind, iterators),
		}
		if kind.Label != "" {
			header.Scope = iterators.Over(r.Scope)
			one.Labels, one.LabelRanges = []string{label(header, kind)}, []hcl.Range{header.itemRange("labels", 0)}
		}
		made = append(made, one)
	}
	if r.Diags.Errors() > before {
		return nil
	}
	return made
}

// size counts a block and those inside it, but not what a dynamic one will make.
func size(block *hclsyntax.Block) int {
	count := 1
	for _, inner := range block.Body.Blocks {
		if block.Type != spec.Dynamic {
			count += size(inner)
		}
	}
	return count
}

func label(header Reader, kind *spec.Block) string {
	labels, ok := header.Eval(header.Expr("labels"))
	if ok && (labels.Kind() != jsonv.KindArray || labels.Len() != 1 || labels.Items()[0].Text() == "") {
		header.Errorf("labels", "A %s takes one label, so this must be a list of one string, not %s.", kind.Name, labels.Brief())
	} else if ok {
		return labels.Items()[0].Text()
	}
	return ""
}
