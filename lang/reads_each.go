package lang

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
)

// A scenario may have thousands of cases, so what does not read each is compiled once and shared.
// The functions here tell which parts those are.

// toolsReadEach reports whether any tool must be compiled anew for every case.
func (s *scenario) toolsReadEach() bool {
	own := s.attributes.Attributes
	return attrReadsEach(own["tools_from"]) || attrReadsEach(own["real_tools"]) || attrReadsEach(own["tool_retries"]) || slices.ContainsFunc(s.layers, func(l layer) bool {
		return slices.ContainsFunc(l.tools, func(block *hclsyntax.Block) bool { return bodyReadsEach(block.Body) })
	})
}

// bodyReadsEach reports whether a block needs each before any call is made.
func bodyReadsEach(body *hclsyntax.Body) (reads bool) {
	eachEarlyAttr(body, func(attr *hclsyntax.Attribute) { reads = reads || attrReadsEach(attr) })
	return reads
}

func attrReadsEach(attr *hclsyntax.Attribute) bool {
	return attr != nil && decode.Reads(attr.Expr, "each")
}

// eachEarlyAttr visits the attributes of a tool, at any depth, apart from those that are evaluated at each call.
func eachEarlyAttr(body *hclsyntax.Body, visit func(*hclsyntax.Attribute)) {
	for name, attr := range body.Attributes {
		if !slices.Contains([]string{"returns", "error", "set", "update"}, name) {
			visit(attr)
		}
	}
	for _, block := range body.Blocks {
		if block.Type != "locals" {
			eachEarlyAttr(block.Body, visit)
		}
	}
}

// sourceReadsEach reports whether the source at a place reads the case's value.
func (s *scenario) sourceReadsEach(at hcl.Range) bool {
	file := s.files[at.Filename]
	return file != nil && bytes.Contains(at.SliceBytes(file.Src), []byte("each.value"))
}
