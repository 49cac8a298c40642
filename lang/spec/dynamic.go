package spec

import "slices"

// Dynamic is the type of the block that makes other blocks.
const Dynamic = "dynamic"

// dynamic describes the dynamic blocks that make blocks of one kind, or for nil those of any.
func dynamic(kind *Block) *Block {
	content := &Block{}
	block := &Block{Name: Dynamic, Label: "KIND", Doc: "Makes one KIND block for each item. They stand where the `dynamic` block is written.", Blocks: []*Block{content}, Attrs: []Attr{
		required("for_each", "list or object", "The items. `labels` and `content` read the current one as `KIND.key` and `KIND.value`, in HCL and in CEL."),
		attr("iterator", "name", "The name by which to read the current item, in place of KIND."),
	}}
	if kind != nil {
		*content, block.Instead = *kind, map[string]string{}
		for _, name := range kind.Names() {
			block.Instead[name] = "It belongs inside content { ... }."
		}
	}
	if kind == nil || kind.Label != "" {
		block.Attrs = append(block.Attrs, Attr{"labels", "list of one string", "The label of each block, if its kind takes one.", kind != nil})
	} else {
		block.Instead["labels"] = "A " + kind.Name + " takes no label."
	}
	content.Name, content.Label, content.Doc, content.Single = "content", "", "The body of each block.", true
	return block
}

// allowDynamic lets a block hold dynamic blocks, and so every block inside it that holds any.
func allowDynamic(block, described *Block) {
	if len(block.Blocks) == 0 || block.Block(Dynamic) != nil {
		return
	}
	children := block.Blocks
	block.Blocks = append(slices.Clip(children), described)
	for _, child := range children {
		allowDynamic(child, described)
	}
}

// Makeable lists the kinds of block that a dynamic block can make in this one.
func (b *Block) Makeable() (kinds []*Block) {
	for _, child := range b.Blocks {
		if child.Name != Dynamic && !child.FreeAttrs {
			kinds = append(kinds, child)
		}
	}
	return kinds
}

// Child is Block for one that has been written. What a dynamic block may hold depends on its label.
func (b *Block) Child(name, label string) *Block {
	child := b.Block(name)
	if child == nil || name != Dynamic {
		return child
	}
	if kind := b.Block(label); slices.Contains(b.Makeable(), kind) {
		return dynamic(kind)
	}
	return nil
}
