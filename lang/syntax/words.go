package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Words returns an expression's source without its comments and layout, of
// which commas and line ends are part. itemStarts therefore tells at which
// words, counted from 0, an item of a list, an object or a call begins.
func (f *File) Words(expr hclsyntax.Expression) (words string, itemStarts []int) {
	begins := map[int]bool{}
	Walk(expr, func(node hclsyntax.Node) {
		for _, item := range items(node) {
			begins[item.Range().Start.Byte] = true
		}
	})
	var text strings.Builder
	count := 0
	for _, token := range f.lex(expr.Range()) {
		if token.Type == hclsyntax.TokenComment || token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComma {
			continue
		}
		if begins[token.Range.Start.Byte] {
			itemStarts = append(itemStarts, count)
		}
		text.Write(token.Bytes)
		text.WriteByte(' ')
		count++
	}
	return text.String(), itemStarts
}

func items(node hclsyntax.Node) (items []hclsyntax.Expression) {
	switch e := node.(type) {
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	case *hclsyntax.FunctionCallExpr:
		return e.Args
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			items = append(items, item.KeyExpr)
		}
	}
	return items
}
