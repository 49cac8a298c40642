package lang

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"scn/lang/schema"
	"scn/lang/syntax"
	"scn/stdlib/jsonv"
)

// mostSampled bounds the bytes of the samples that are made for one formula. Past it, anything is possible.
const mostSampled = 64 << 20

// sampler works out, before any call, what a tool's formula can give, so that
// state.orders[args.id] is known to be one of the orders.
//
// Its samples together show every key and type that the value can have, but
// no one sample need be a whole value. Null stands for anything.
type sampler struct {
	tool  *Tool
	index sampleIndex
	// data gives the samples of a name that a formula reads, other than args and the tool's locals.
	data   func(f *Formula, name string) []jsonv.Value
	locals map[*Local][]jsonv.Value
	made   int
}

func newSampler(tool *Tool, index sampleIndex, data func(f *Formula, name string) []jsonv.Value) *sampler {
	return &sampler{tool: tool, index: index, data: data, locals: map[*Local][]jsonv.Value{}}
}

func (s *sampler) local(local *Local) []jsonv.Value {
	if s.locals[local] == nil {
		s.locals[local] = s.formula(local.Formula)
	}
	return s.locals[local]
}

func anything() []jsonv.Value { return []jsonv.Value{{}} }

func (s *sampler) formula(f *Formula) []jsonv.Value {
	if f.expr == nil {
		return []jsonv.Value{f.constant}
	}
	return orAnything(s.of(f.expr, sampleScope{formula: f}))
}

func orAnything(samples []jsonv.Value) []jsonv.Value {
	if len(samples) == 0 {
		return anything()
	}
	return samples
}

// sampleScope is a formula, and the variables of the loops around a part of it.
type sampleScope struct {
	formula *Formula
	bound   map[string][]jsonv.Value
}

func (in sampleScope) with(name string, samples []jsonv.Value) sampleScope {
	bound := map[string][]jsonv.Value{}
	maps.Copy(bound, in.bound)
	bound[name] = orAnything(samples)
	return sampleScope{in.formula, bound}
}

func (s *sampler) of(expr hclsyntax.Expression, in sampleScope) []jsonv.Value {
	if s.made > mostSampled {
		return anything()
	}
	samples := s.node(expr, in)
	for _, sample := range samples {
		s.made += sample.Size()
	}
	if s.made > mostSampled {
		return anything()
	}
	return samples
}

func (s *sampler) all(in sampleScope, exprs ...hclsyntax.Expression) (samples []jsonv.Value) {
	for _, expr := range exprs {
		samples = append(samples, s.of(expr, in)...)
	}
	return samples
}

func (s *sampler) node(expr hclsyntax.Expression, in sampleScope) []jsonv.Value {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return slices.DeleteFunc([]jsonv.Value{syntax.Literal(e)}, jsonv.Value.IsNull) // a null has no keys and no type
	case *hclsyntax.ParenthesesExpr:
		return s.of(e.Expression, in)
	case *hclsyntax.TemplateWrapExpr:
		return s.of(e.Wrapped, in)
	case *hclsyntax.TemplateExpr:
		return sampleOf(jsonv.KindString)
	case *hclsyntax.UnaryOpExpr:
		return operated(e.Op)
	case *hclsyntax.BinaryOpExpr:
		return operated(e.Op)
	case *hclsyntax.ConditionalExpr:
		return s.all(in, e.TrueResult, e.FalseResult)
	case *hclsyntax.TupleConsExpr:
		return []jsonv.Value{jsonv.Array(s.all(in, e.Exprs...)...)}
	case *hclsyntax.ObjectConsExpr:
		samples := []jsonv.Value{jsonv.Object()}
		for _, item := range e.Items {
			samples = append(samples, keyed(writtenKey(item.KeyExpr), s.of(item.ValueExpr, in))...)
		}
		return samples
	case *hclsyntax.ScopeTraversalExpr:
		return s.read(e.Traversal, in)
	case *hclsyntax.RelativeTraversalExpr:
		return s.index.follow(s.of(e.Source, in), e.Traversal)
	case *hclsyntax.IndexExpr:
		return s.index.members(s.of(e.Collection, in))
	case *hclsyntax.ForExpr:
		return s.loop(e, in)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e, in)
	}
	return anything()
}

func (s *sampler) read(reference hcl.Traversal, in sampleScope) []jsonv.Value {
	name, local := reference.RootName(), s.tool.localAt(reference)
	switch {
	case in.bound[name] != nil:
		return s.index.follow(in.bound[name], reference[1:])
	case name == "args":
		return s.index.follow([]jsonv.Value{s.tool.Schema.Shape.Sample()}, reference[1:])
	case local == nil:
		return s.index.follow(s.data(in.formula, name), reference[1:])
	}
	return s.index.follow(s.local(local), reference[2:])
}

func (s *sampler) loop(e *hclsyntax.ForExpr, in sampleScope) []jsonv.Value {
	values := s.of(e.ValExpr, in.with(e.ValVar, s.index.members(s.of(e.CollExpr, in))).with(e.KeyVar, anything()))
	if e.KeyExpr == nil || e.Group {
		values = []jsonv.Value{jsonv.Array(slices.Clone(orAnything(values))...)}
	}
	if e.KeyExpr == nil {
		return values
	}
	return keyed(schema.AnyKey, values)
}

func (s *sampler) call(e *hclsyntax.FunctionCallExpr, in sampleScope) []jsonv.Value {
	if e.ExpandFinal || len(e.Args) == 0 {
		return anything()
	}
	switch e.Name {
	case "try", "coalesce", "merge", "concat":
		return s.all(in, e.Args...)
	case "slice", "distinct", "reverse", "sort":
		return s.of(e.Args[0], in)
	case "lookup":
		return slices.Concat(s.index.members(s.of(e.Args[0], in)), s.all(in, e.Args[min(2, len(e.Args)):]...))
	case "values":
		return []jsonv.Value{jsonv.Array(s.index.members(s.of(e.Args[0], in))...)}
	case "length", "sum", "abs", "floor", "ceil", "round", "tonumber", "calculate":
		return sampleOf(jsonv.KindNumber)
	case "can", "contains", "startswith", "endswith", "strcontains":
		return sampleOf(jsonv.KindBool)
	case "tostring", "upper", "lower", "trimspace", "substr", "join", "replace", "format", "formatdate", "timeadd", "jsonencode", "file":
		return sampleOf(jsonv.KindString)
	}
	return anything()
}

func sampleOf(kind jsonv.Kind) []jsonv.Value {
	return []jsonv.Value{map[jsonv.Kind]jsonv.Value{jsonv.KindString: jsonv.String(""), jsonv.KindNumber: jsonv.Int(0), jsonv.KindBool: jsonv.Bool(false)}[kind]}
}

func operated(op *hclsyntax.Operation) []jsonv.Value {
	if op.Type == cty.Bool {
		return sampleOf(jsonv.KindBool)
	}
	return sampleOf(jsonv.KindNumber)
}

// writtenKey returns an object's key if it is written out, and else schema.AnyKey.
func writtenKey(expr hclsyntax.Expression) string {
	key := expr.(*hclsyntax.ObjectConsKeyExpr)
	if name, ok := syntax.BareKey(key); ok {
		return name
	}
	if text, ok := syntax.StringLiteral(key.Wrapped); ok {
		return text
	}
	return schema.AnyKey
}

func keyed(key string, values []jsonv.Value) (objects []jsonv.Value) {
	for _, value := range orAnything(values) {
		objects = append(objects, jsonv.Object(jsonv.Pair(key, value)))
	}
	return objects
}
