package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Walk visits a node and then every node inside it.
func Walk(root hclsyntax.Node, visit func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics {
		visit(node)
		return nil
	})
}

// StringLiteral returns the text of a string that has no interpolation.
func StringLiteral(expr hclsyntax.Expression) (text string, ok bool) {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || !template.IsStringLiteral() {
		return "", false
	}
	return Literal(template.Parts[0].(*hclsyntax.LiteralValueExpr)).Text(), true
}

// BareKey returns an object's key that is written as a name, with no quotes or parentheses.
func BareKey(key *hclsyntax.ObjectConsKeyExpr) (name string, ok bool) {
	name = hcl.ExprAsKeyword(key.Wrapped)
	return name, name != "" && !key.ForceNonLiteral
}
