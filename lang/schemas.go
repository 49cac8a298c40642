package lang

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/schema"
	"scn/stdlib/checks"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

type schemaKey struct {
	text     string
	borrowed bool
}

type compiledSchema struct {
	schema   *schema.Schema
	problems []schema.Problem
}

// locator gives the place of a keyword in a schema, and the words to put before a complaint about it.
type locator func(path []string) (at hcl.Range, prefix string)

// schema compiles a schema. A wrong one gives a schema for any object, so that checking can go on.
func (m *module) schema(source jsonv.Value, strict bool, locate locator) *schema.Schema {
	return m.reported(m.compiled(source, false), strict, locate)
}

// borrowedSchema is schema for an entry of tools_from.
func (m *module) borrowedSchema(source jsonv.Value, strict bool, locate locator) *schema.Schema {
	return m.reported(m.compiled(source, true), strict, locate)
}

func (m *module) compiled(source jsonv.Value, borrowed bool) compiledSchema {
	key := schemaKey{source.String(), borrowed}
	compiled, known := m.schemas[key]
	if !known {
		compile := schema.Compile
		if borrowed {
			compile = schema.CompileBorrowed
		}
		compiled.schema, compiled.problems = compile(source)
		m.schemas[key] = compiled
	}
	return compiled
}

func (m *module) reported(compiled compiledSchema, strict bool, locate locator) *schema.Schema {
	problems := compiled.problems
	if strict && compiled.schema != nil {
		problems = slices.Concat(problems, compiled.schema.StrictProblems())
	}
	for _, problem := range problems {
		at, prefix := locate(problem.Path)
		if problem.Warning {
			m.diags.Warnf(at, "%s%s", prefix, problem.Message)
		} else {
			m.diags.Errorf(at, "%s%s", prefix, problem.Message)
		}
	}
	if compiled.schema == nil {
		return m.schema(typed("object"), false, locate)
	}
	return compiled.schema
}

// object compiles the schema attribute of a tool or an answer, or else its property blocks.
func (s *scenario) object(r decode.Reader, blocks []*hclsyntax.Block, strict bool) (*schema.Schema, []grounding.Rule) {
	if r.Has("schema") {
		if len(blocks) > 0 {
			s.diags.Errorf(blocks[0].DefRange(), "Give %s blocks or a schema, not both.", blocks[0].Type)
		}
		source := r.Of("schema", jsonv.KindObject)
		if source.IsNull() {
			source = typed("object")
		}
		return s.schema(source, strict, func(path []string) (hcl.Range, string) { return locateIn(r, r.Expr("schema"), path) }), nil
	}
	p := &properties{scenario: s, places: map[string]*hclsyntax.Block{}}
	return s.schema(p.objectSchema(r, blocks, nil, nil), strict, func(path []string) (hcl.Range, string) {
		for depth := len(path); depth > 0; depth-- {
			if block := p.places[strings.Join(path[:depth], "/")]; block != nil {
				if attr := block.Body.Attributes[path[len(path)-1]]; attr != nil && depth < len(path) {
					return attr.Expr.Range(), ""
				}
				return block.DefRange(), ""
			}
		}
		return r.Body.MissingItemRange(), ""
	}), p.rules
}

// locateIn follows a path through literal objects as far as it can, and puts the rest into words.
func locateIn(r decode.Reader, expr hclsyntax.Expression, path []string) (at hcl.Range, prefix string) {
	at = expr.Range()
	for ; len(path) > 0; path = path[1:] {
		object, ok := expr.(*hclsyntax.ObjectConsExpr)
		if !ok {
			return at, "At " + strings.Join(path, ".") + ": "
		}
		for _, item := range object.Items {
			if key, _ := r.Eval(item.KeyExpr); key.Text() == path[0] {
				at, expr = item.KeyExpr.Range(), item.ValueExpr
			}
		}
	}
	return at, ""
}

func (s *scenario) answer(r decode.Reader) (*Answer, *checks.Answer) {
	blocks := decode.Blocks(r.Body, "answer")
	if len(blocks) == 0 {
		return nil, nil
	}
	r = r.In(blocks[0])
	if len(r.Body.Blocks) == 0 && !r.Has("schema") {
		s.diags.Errorf(blocks[0].DefRange(), "An answer needs field blocks or a schema.")
	}
	answer, declared := &Answer{Native: r.Bool("native"), Embedded: r.Bool("embedded")}, &checks.Answer{Place: diag.Place(blocks[0].DefRange())}
	answer.Schema, declared.Grounded = s.object(r, r.Body.Blocks, answer.Native)
	if kind := answer.Schema.JSON.Get("type"); answer.Embedded && kind.Kind() == jsonv.KindString && kind.Text() != "object" {
		r.Errorf("embedded", "Only an object can be told from the prose around it, and this answer's type is %s.", kind.Text())
	}
	return answer, declared
}
