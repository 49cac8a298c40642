package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// Shape is the part of a schema that a type checker can use. The shapes of a
// recursive schema form a cycle.
type Shape struct {
	Type     string // a JSON Schema type; empty when the value may have several
	Nullable bool
	Doc      string
	// Fields lists an object's properties. It is nil when they are not known
	// in full, and empty when there are none.
	Fields []Field
	Open   bool   // an object may have more than its Fields
	Item   *Shape // of a list's items, or of the values of an object with no Fields; may be nil

	branches []*Shape // of an anyOf or a oneOf
}

// Field is a property of an object.
type Field struct {
	Name     string
	Optional bool
	*Shape
}

// Field returns the named field, or nil.
func (s *Shape) Field(name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &s.Fields[i]
	}
	return nil
}

// Declares reports whether a path ends at a field. A step of "*" is any item of a list.
func (s *Shape) Declares(path []string) bool {
	if s == nil {
		return false
	}
	field := s.Field(path[0])
	switch {
	case len(path) == 1:
		return field != nil
	case field != nil:
		return field.Declares(path[1:])
	}
	return s.Item.Declares(path[1:])
}

// Names lists the fields.
func (s *Shape) Names() []string {
	names := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		names[i] = field.Name
	}
	return names
}

// Signature is the same for two shapes that differ in nothing but their docs.
func (s *Shape) Signature() string {
	var text strings.Builder
	seen := map[*Shape]int{nil: 0}
	var write func(*Shape)
	write = func(s *Shape) {
		if number, ok := seen[s]; ok {
			fmt.Fprintf(&text, "#%d ", number)
			return
		}
		seen[s] = len(seen)
		fmt.Fprintf(&text, "(%s %t %t ", s.Type, s.Nullable, s.Fields == nil)
		for _, field := range s.Fields {
			fmt.Fprintf(&text, "%q %t ", field.Name, field.Optional)
			write(field.Shape)
		}
		write(s.Item)
		for _, branch := range s.branches {
			write(branch)
		}
		text.WriteString(")")
	}
	write(s)
	return text.String()
}

type shaper struct {
	root jsonv.Value
	refs map[string]*Shape
}

func (sh *shaper) shape(node jsonv.Value) *Shape {
	target := node.Get("$ref").Text()
	if target == "" {
		s := &Shape{}
		sh.fill(s, node)
		return s
	}
	if sh.refs[target] == nil {
		sh.refs[target] = &Shape{}
		sh.fill(sh.refs[target], strict.Resolve(sh.root, target))
	}
	return sh.refs[target]
}

func (sh *shaper) fill(s *Shape, node jsonv.Value) {
	s.Doc = node.Get("description").Text()
	types, branches := typesOf(node), cmp.Or(node.Get("anyOf"), node.Get("oneOf")).Items()
	switch null := slices.IndexFunc(branches, func(b jsonv.Value) bool { return b.Get("type").Text() == "null" }); {
	case len(types) > 0:
	case node.Has("$ref"):
		*s = *sh.shape(node)
		return
	case len(branches) == 2 && null >= 0:
		*s = *sh.shape(branches[1-null])
		s.Nullable = true
		return
	default:
		s.branches = make([]*Shape, len(branches)) // allocated before it is filled, since a recursive schema may copy this shape meanwhile
		for i, branch := range branches {
			s.branches[i] = sh.shape(branch)
		}
	}
	s.Nullable = len(types) == 0 || slices.Contains(types, "null") || node.Get("nullable").IsTrue()
	types = slices.DeleteFunc(types, func(t string) bool { return t == "null" })
	if len(types) != 1 {
		return
	}
	s.Type = types[0]
	switch {
	case s.Type == "array" && !node.Has("prefixItems"):
		s.Item = sh.shape(node.Get("items"))
	case s.Type == "object" && !slices.ContainsFunc([]string{"allOf", "anyOf", "oneOf", "if", "patternProperties", "$ref"}, node.Has):
		sh.fillObject(s, node)
	}
}

func (sh *shaper) fillObject(s *Shape, node jsonv.Value) {
	properties, extra := node.Get("properties"), node.Get("additionalProperties")
	if properties.Len() == 0 && extra.Text() != "false" {
		s.Item = sh.shape(extra)
		return
	}
	s.Open = extra.Text() != "false"
	required := map[string]bool{}
	for _, name := range node.Get("required").Items() {
		required[name.Text()] = true
	}
	s.Fields = make([]Field, properties.Len()) // allocated before it is filled, since a recursive schema may copy this shape meanwhile
	for i, name := range properties.Keys() {
		s.Fields[i] = Field{name, !required[name], sh.shape(properties.Items()[i])}
	}
}

func typesOf(node jsonv.Value) (types []string) {
	for name := range node.Get("type").Scalars() {
		types = append(types, name.Text())
	}
	return types
}

// withoutNulls drops the optional fields that are null and may not be, which is how a strict schema leaves them out.
func (s *Shape) withoutNulls(v jsonv.Value) jsonv.Value {
	if i := slices.IndexFunc(s.branches, func(branch *Shape) bool { return branch.suits(v) }); i >= 0 {
		s = s.branches[i]
	}
	var absent []string
	for _, field := range s.Fields {
		if value, ok := v.Lookup(field.Name); ok && value.IsNull() && field.Optional && (!field.Nullable || field.Type == "") {
			absent = append(absent, field.Name)
		}
	}
	if len(absent) > 0 {
		v = v.Without(absent...)
	}
	return s.each(v, (*Shape).withoutNulls)
}

// suits reports whether a list or an object is plausibly of this branch of a union.
func (s *Shape) suits(v jsonv.Value) bool {
	if v.Kind() != jsonv.KindObject {
		return v.Kind() == jsonv.KindArray && s.Type == "array"
	}
	for key, value := range v.Members() {
		if field := s.Field(key); field == nil || value.IsNull() && !field.Optional && !field.Nullable {
			return false
		}
	}
	return true
}

// ForHCL returns a valid value as a mock sees it: an integer written 7.0 is 7, and an omitted field is null.
func (s *Shape) ForHCL(v jsonv.Value) jsonv.Value {
	if v.Kind() == jsonv.KindObject {
		for _, field := range s.Fields {
			if !v.Has(field.Name) {
				v = v.With(field.Name, jsonv.Value{})
			}
		}
	}
	return s.each(s.whole(v), (*Shape).ForHCL)
}

// ForCEL returns a valid value with its numbers spelt as their types, so that
// an integer is always a CEL int and a number a double, unless that would round it.
func (s *Shape) ForCEL(v jsonv.Value) jsonv.Value {
	const exactInDouble = 1 << 53
	if n, err := strconv.ParseInt(v.Text(), 10, 64); s.Type == "number" && err == nil && -exactInDouble < n && n < exactInDouble {
		v, _ = jsonv.Number(v.Text() + ".0")
	}
	return s.each(s.whole(v), (*Shape).ForCEL)
}

func (s *Shape) whole(v jsonv.Value) jsonv.Value {
	if s.Type == "integer" && v.Kind() == jsonv.KindNumber && strings.ContainsAny(v.Text(), ".eE") {
		if whole, err := jsonv.FromRat(v.Rat()); err == nil {
			return whole
		}
	}
	return v
}

func (s *Shape) each(v jsonv.Value, convert func(*Shape, jsonv.Value) jsonv.Value) jsonv.Value {
	if !slices.ContainsFunc(v.Items(), func(item jsonv.Value) bool { return item.Kind() != jsonv.KindString }) {
		return v // no conversion changes a string
	}
	return v.Map(func(key string, item jsonv.Value) jsonv.Value {
		if field := s.Field(key); field != nil {
			return convert(field.Shape, item)
		}
		if s.Item != nil {
			return convert(s.Item, item)
		}
		return item
	})
}
