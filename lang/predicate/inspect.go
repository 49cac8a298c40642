package predicate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/hashicorp/hcl/v2"

	"scn/stdlib/suggest"
)

// inspect finds the wrong names that types alone let through, and notes what the expression reads.
func (c *compilation) inspect(p *Predicate) {
	selectedFrom := map[int64]bool{}
	ast.PreOrderVisit(c.tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.IdentKind {
			p.reads[reveal(e.AsIdent())] = true
		}
		if operand, key, ok := selection(e); ok {
			selectedFrom[operand.ID()] = true
			c.checkField(e, operand, key)
			if o := c.objectOf(operand); o != nil && o.isCall && key == "turn" {
				p.reads["turns"] = true
			}
		}
		if !selectedFrom[e.ID()] {
			if reference, ok := c.reference(e); ok {
				p.References = append(p.References, reference)
			}
		}
		if e.Kind() == ast.CallKind {
			c.checkCall(e.AsCall())
			c.noteConversion(p, e.AsCall())
		}
	}))
}

// selection takes apart a.key, a.?key and a['key'].
func selection(e ast.Expr) (operand ast.Expr, key string, ok bool) {
	if e.Kind() == ast.SelectKind {
		return e.AsSelect().Operand(), e.AsSelect().FieldName(), true
	}
	if function := e.AsCall().FunctionName(); function == operators.OptSelect || function == operators.Index {
		key, ok = stringLiteral(e.AsCall().Args()[1])
		return undyn(e.AsCall().Args()[0]), key, ok
	}
	return nil, "", false
}

func undyn(e ast.Expr) ast.Expr {
	if e.AsCall().FunctionName() == "dyn" {
		return e.AsCall().Args()[0]
	}
	return e
}

func stringLiteral(e ast.Expr) (string, bool) {
	text, ok := undyn(e).AsLiteral().(types.String)
	return string(text), ok
}

func (c *compilation) typeOf(e ast.Expr) *types.Type { return c.tree.GetType(undyn(e).ID()) }

func (c *compilation) objectOf(e ast.Expr) *object { return c.object(c.typeOf(e)) }

// place finds a word at or after a node's own position, which is that of its operator.
func (c *compilation) place(id int64, word string) hcl.Range {
	at, _ := c.tree.SourceInfo().GetOffsetRange(id)
	text := []rune(c.source.Text)
	start := min(int(at.Start), len(text))
	if before, _, found := strings.Cut(string(text[start:]), word); found {
		start += utf8.RuneCountInString(before)
	}
	return c.source.Span(start, max(utf8.RuneCountInString(word), 1))
}

func (c *compilation) checkField(e, operand ast.Expr, key string) {
	if o := c.objectOf(operand); o != nil && o.field(key) == nil {
		owner := plainTypes(c.typeOf(operand).String())
		c.diags.Errorf(c.place(e.ID(), key), "There is no %q in %s.%s", key, owner, suggest.Hint(key, namesOf(o.fields)))
	} else if e.AsSelect().IsTestOnly() {
		c.checkPresence(operand, e.ID(), key)
	}
}

// checkPresence refuses a test for a tool in tools, which reads as "was called" but is always true.
func (c *compilation) checkPresence(container ast.Expr, id int64, key string) {
	if o := c.objectOf(container); o != nil && o == c.catalog.objects[typePrefix+"tools"] && o.field(key) != nil {
		c.diags.Errorf(c.place(id, key), "This is always true, since tools has every tool. To test for a call, write size(tools.%s) > 0.", key)
	}
}

func (c *compilation) reference(e ast.Expr) (reference Reference, ok bool) {
	for {
		operand, key, ok := selection(e)
		if !ok {
			break
		}
		if o := c.objectOf(operand); o != nil {
			reference.Tool = o.tool
			if key != "result" || o.tool == "" {
				return reference, false
			}
			break
		}
		reference.Keys = slices.Insert(reference.Keys, 0, key)
		e = operand
	}
	if name := reveal(e.AsIdent()); (name == "state" || slices.Contains(c.typedByData(), name)) && c.tree.GetType(e.ID()).IsExactType(dataType()) {
		reference.Variable = name
	}
	return reference, reference.Variable+reference.Tool != ""
}
