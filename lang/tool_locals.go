package lang

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/spec"
)

const maxToolLocals = 200

// Local is a value of a tool that is evaluated once in a call, when it is first read.
type Local struct {
	Name string
	*Formula
}

func (t *Tool) local(name string) *Local {
	if i := slices.IndexFunc(t.Locals, func(l Local) bool { return l.Name == name }); i >= 0 {
		return &t.Locals[i]
	}
	return nil
}

func (t *Tool) localNames() []string {
	return namesOf(t.Locals, func(l Local) string { return l.Name })
}

// localAt returns the tool's own local that a reference reads, or nil.
func (t *Tool) localAt(reference hcl.Traversal) *Local {
	if reference.RootName() != "local" || len(reference) < 2 {
		return nil
	}
	return t.local(eval.Key(reference[1]))
}

// declareLocals names a tool's locals, and returns their attributes. None may hide another, or one of the file.
func (s *scenario) declareLocals(block *hclsyntax.Block, tool *Tool) map[string]*hclsyntax.Attribute {
	attrs := map[string]*hclsyntax.Attribute{}
	for _, locals := range decode.Blocks(block.Body, "locals") {
		for _, attr := range inOrder(locals.Body) {
			switch earlier := cmp.Or(attrs[attr.Name], s.localAttrs[attr.Name]); {
			case earlier != nil:
				s.diags.Errorf(attr.NameRange, "There is already a local named %q, at %s.", attr.Name, diag.Place(earlier.NameRange))
			case len(attrs) == maxToolLocals:
				s.diags.Errorf(attr.NameRange, "A tool may have at most %d locals.", maxToolLocals)
				return attrs
			default:
				attrs[attr.Name], tool.Locals = attr, append(tool.Locals, Local{Name: attr.Name})
			}
		}
	}
	if len(attrs) > 0 {
		s.checkEarlyReads(block.Body, tool)
	}
	return attrs
}

// checkEarlyReads reports a tool's local where a value is needed before any call, as in a description.
func (s *scenario) checkEarlyReads(body *hclsyntax.Body, tool *Tool) {
	eachEarlyAttr(body, func(attr *hclsyntax.Attribute) {
		for _, reference := range attr.Expr.Variables() {
			if local := tool.localAt(reference); local != nil && attr.Name != "when" {
				s.diags.Errorf(reference[1].SourceRange(), "local.%s has a value only during a call, so %s cannot read it. Move it to the file's locals.", local.Name, attr.Name)
			}
		}
	})
}

// checkLoopsOfTools reports a dynamic block whose for_each reads a local of its tool.
// It runs before the blocks are expanded, which would only say that there is no such local.
func (s *scenario) checkLoopsOfTools(tools []*hclsyntax.Block) {
	for _, block := range tools {
		if block.Type == "tool" && len(decode.Blocks(block.Body, spec.Dynamic)) > 0 {
			s.declareLocals(block, &Tool{})
		}
	}
}

// checkLocalNames reports whether, in a tool that has locals, an expression reads only locals that exist, and by name.
func (s *scenario) checkLocalNames(expr hclsyntax.Expression, tool *Tool) bool {
	before := s.diags.Errors()
	for _, reference := range expr.Variables() {
		switch {
		case reference.RootName() != "local" || len(tool.Locals) == 0:
		case len(reference) == 1:
			s.diags.Errorf(reference.SourceRange(), "A tool's locals are evaluated one by one, so name the one that you want, as in local.%s.", tool.Locals[0].Name)
		case tool.localAt(reference) == nil && s.localAttrs[eval.Key(reference[1])] == nil:
			name := eval.Key(reference[1])
			ofFile, _ := s.scope.Lookup("local")
			s.diags.Errorf(reference[1].SourceRange(), "There is no local %q.%s", name, s.diags.Hint(name, append(tool.localNames(), ofFile.Keys()...)))
		}
	}
	return s.diags.Errors() == before
}

// compileLocals compiles each local after those that it reads.
func (s *scenario) compileLocals(r decode.Reader, tool *Tool, attrs map[string]*hclsyntax.Attribute) {
	var compile func(local *Local, readers []string)
	compile = func(local *Local, readers []string) {
		attr := attrs[local.Name]
		if local.Formula != nil {
			return
		}
		if slices.Contains(readers, local.Name) {
			s.reportLocalCycle(attr, readers)
			local.Formula = &Formula{}
			return
		}
		for _, reference := range attr.Expr.Variables() {
			if other := tool.localAt(reference); other != nil {
				compile(other, append(readers, local.Name))
			}
		}
		if local.Formula == nil {
			local.Formula = s.formula(r, attr.Expr, tool)
		}
	}
	for i := range tool.Locals {
		compile(&tool.Locals[i], nil)
	}
}
