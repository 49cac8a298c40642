package lang

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/predicate"
	"scn/lang/spec"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// properties turns param or field blocks into JSON Schema.
type properties struct {
	*scenario
	rules  []grounding.Rule
	places map[string]*hclsyntax.Block // by the path of the property's schema
}

// objectSchema describes an object with the properties that blocks declare.
// at is the path of that schema, and path that of its values.
func (p *properties) objectSchema(r decode.Reader, blocks []*hclsyntax.Block, at, path []string) jsonv.Value {
	var members []jsonv.Member
	var required []string
	for _, block := range decode.Unique(blocks, r.Diags) {
		name, inner := block.Labels[0], r.In(block)
		place := slices.Concat(at, []string{"properties", name})
		p.places[strings.Join(place, "/")] = block
		members = append(members, jsonv.Pair(name, p.property(inner, place, slices.Concat(path, []string{name}))))
		if !inner.Bool("optional") {
			required = append(required, name)
		}
	}
	object := typed("object").With("properties", jsonv.Object(members...))
	if len(required) > 0 {
		object = object.With("required", jsonv.Strings(required...))
	}
	return object.With("additionalProperties", jsonv.Bool(false))
}

func typed(name string) jsonv.Value { return jsonv.Object(jsonv.Pair("type", jsonv.String(name))) }

// property returns the schema of one param or field, built from the inside out:
// with the type list(string), constraints such as enum describe the strings.
func (p *properties) property(r decode.Reader, at, path []string) jsonv.Value {
	wrappers, base := p.typeOf(r)
	p.grounded(r, path)
	for _, wrapper := range wrappers {
		at, path = append(at, itemsKeyword(wrapper)), append(path, "*")
	}
	node := typed(strings.Replace(base, "bool", "boolean", 1))
	switch {
	case len(r.Body.Blocks) > 0 && base != "object":
		r.Errorf("type", "Nested blocks describe an object, so the type must be object, list(object) or map(object).")
	case len(r.Body.Blocks) > 0:
		node = p.objectSchema(r, r.Body.Blocks, at, path)
	case base == "any":
		node = jsonv.Object()
	}
	node = constrain(r, node, true)
	for _, wrapper := range slices.Backward(wrappers) {
		node = typed(map[string]string{"list": "array", "map": "object"}[wrapper]).With(itemsKeyword(wrapper), node)
	}
	if description := r.String("description"); description != "" {
		node = node.With("description", jsonv.String(description))
	}
	node = constrain(r, node, false)
	if r.Bool("nullable") {
		node = nullable(node)
	}
	return node
}

func itemsKeyword(wrapper string) string {
	if wrapper == "list" {
		return "items"
	}
	return "additionalProperties"
}

// typeOf reads list(map(string)) as the wrappers list and map around string.
func (p *properties) typeOf(r decode.Reader) (wrappers []string, base string) {
	if !r.Has("type") {
		if len(r.Body.Blocks) > 0 {
			return nil, "object"
		}
		return nil, "string"
	}
	expr, iterators := decode.Open(r.Expr("type"))
	if iterators != nil {
		return computedType(r)
	}
	for {
		call, ok := expr.(*hclsyntax.FunctionCallExpr)
		if !ok || len(call.Args) != 1 || call.Name != "list" && call.Name != "map" {
			break
		}
		wrappers, expr = append(wrappers, call.Name), call.Args[0]
	}
	bases := spec.BaseTypes()
	base = hcl.ExprAsKeyword(expr)
	if !slices.Contains(bases, base) {
		written := string(expr.Range().SliceBytes(p.files[expr.Range().Filename].Src))
		hint := suggest.Hint(strings.Replace(written, "array", "list", 1), append(bases, "list(string)", "map(string)"))
		if strings.HasPrefix(written, `"`) {
			hint = " Write it without quotes."
		}
		r.Diags.Errorf(expr.Range(), "There is no type %s.%s", jsonv.Abridge(written), hint)
		return nil, "any"
	}
	return wrappers, base
}

// computedType is typeOf for a type that a dynamic block's iterator gives, as a string.
func computedType(r decode.Reader) (wrappers []string, base string) {
	const mostWrappers = 100
	before := r.Diags.Errors()
	written := r.String("type")
	for base = written; len(wrappers) < mostWrappers; {
		wrapper, inner, _ := strings.Cut(base, "(")
		if wrapper != "list" && wrapper != "map" || !strings.HasSuffix(inner, ")") {
			break
		}
		wrappers, base = append(wrappers, wrapper), strings.TrimSuffix(inner, ")")
	}
	if slices.Contains(spec.BaseTypes(), base) {
		return wrappers, base
	}
	if r.Diags.Errors() == before {
		r.Errorf("type", "There is no type %q.%s", jsonv.Abridge(written), suggest.Hint(written, append(spec.BaseTypes(), "list(string)", "map(string)")))
	}
	return nil, "any"
}

// constrain adds the constraints on a single value, or else those on the property as a whole.
func constrain(r decode.Reader, node jsonv.Value, single bool) jsonv.Value {
	for _, attr := range inOrder(r.Body) {
		appliesTo, isConstraint := spec.ConstrainedType(attr.Name)
		if !isConstraint || single == slices.Contains([]string{"array", "object", "whole"}, appliesTo) {
			continue
		}
		if have := strings.Replace(node.Get("type").Text(), "integer", "number", 1); have != "" && have != appliesTo && appliesTo != "" && appliesTo != "whole" {
			r.Diags.Errorf(attr.NameRange, "%s constrains only the type %s, and would check nothing on the type %s.", attr.Name, appliesTo, node.Get("type").Text())
		}
		if value := r.Value(attr.Name); !value.IsNull() || attr.Name == "default" {
			node = node.With(attr.Name, value)
		}
	}
	return node
}

func nullable(node jsonv.Value) jsonv.Value {
	if node.Has("type") {
		node = node.With("type", jsonv.Array(node.Get("type"), jsonv.String("null")))
	}
	if values := node.Get("enum").Items(); len(values) > 0 && !slices.ContainsFunc(values, jsonv.Value.IsNull) {
		node = node.With("enum", jsonv.Array(slices.Concat(values, []jsonv.Value{{}})...))
	}
	return node
}

func (p *properties) grounded(r decode.Reader, path []string) {
	value := r.Value("grounded")
	rule := grounding.Rule{Path: slices.Clone(path), Allow: r.Of("allow", jsonv.KindArray).Items()}
	switch {
	case value.Kind() == jsonv.KindString && value.Text() != "":
		steps := strings.Split(strings.NewReplacer("[]", "", "[", ".", "]", "").Replace(value.Text()), ".")
		rule.Tool, rule.ToolPath = steps[0], steps[1:]
		p.origins[r.Expr("grounded").Range()] = predicate.Reference{Tool: rule.Tool, Keys: rule.ToolPath}
	case value.Kind() != jsonv.KindBool && !value.IsNull():
		r.Errorf("grounded", `grounded must be true, or a place such as "get_order.status".`)
	case !value.IsTrue():
		if r.Has("allow") && !r.Has("grounded") {
			r.Errorf("allow", "allow lists values that need no source, so it needs grounded. To list the valid values, use enum.")
		}
		return
	}
	p.rules = append(p.rules, rule)
}
