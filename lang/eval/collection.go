package eval

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// splatItem names the current item of a splat. It is not an identifier, so nothing can shadow it.
const splatItem = "*"

// iterationCost is how many plain steps one pass of a for is worth.
const iterationCost = 6

func (ev *Evaluator) object(e *hclsyntax.ObjectConsExpr, scope *Scope) (jsonv.Value, *Error) {
	members := make([]jsonv.Member, len(e.Items))
	for i, item := range e.Items {
		var err *Error
		members[i], err = ev.member(item.KeyExpr, item.ValueExpr, scope)
		if err != nil {
			return jsonv.Value{}, err
		}
	}
	object := jsonv.Object(members...)
	for i, member := range members {
		if i == object.Len() || object.Keys()[i] != member.Key {
			return jsonv.Value{}, errorf(e.Items[i].KeyExpr.Range(), "The key %q is given twice.", member.Key)
		}
	}
	return object, nil
}

func (ev *Evaluator) member(keyExpr, valueExpr hclsyntax.Expression, scope *Scope) (jsonv.Member, *Error) {
	key, err := ev.Eval(keyExpr, scope)
	if err != nil {
		return jsonv.Member{}, err
	}
	if !key.IsScalar() {
		return jsonv.Member{}, errorf(keyExpr.Range(), "A key must be a string, not %s.", key.Kind())
	}
	value, err := ev.Eval(valueExpr, scope)
	return jsonv.Keyed(key, value), err
}

// Key returns the key or index that a step of a traversal selects.
func Key(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.Number {
			return step.Key.AsBigFloat().Text('f', -1)
		}
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}

func traverse(value jsonv.Value, steps hcl.Traversal, source hclsyntax.Expression) (jsonv.Value, *Error) {
	for _, step := range steps {
		next, err := pick(value, Key(step), step.SourceRange())
		if err != nil {
			if _, byIndex := step.(hcl.TraverseIndex); byIndex && value.Kind() == jsonv.KindArray {
				err.Lookup = source
			}
			return next, err
		}
		value = next
	}
	return value, nil
}

func (ev *Evaluator) index(e *hclsyntax.IndexExpr, scope *Scope) (jsonv.Value, *Error) {
	operands, err := ev.all([]hclsyntax.Expression{e.Collection, e.Key}, scope)
	if err != nil {
		return jsonv.Value{}, err
	}
	value, err := pick(operands[0], operands[1].Plain(), e.BracketRange)
	if err != nil && operands[0].Depth() > 0 {
		err.Lookup, err.Key = e.Key, operands[1]
	}
	return value, err
}

func pick(from jsonv.Value, key string, at hcl.Range) (jsonv.Value, *Error) {
	switch from.Kind() {
	case jsonv.KindObject:
		if value, ok := from.Lookup(key); ok {
			return value, nil
		}
		return jsonv.Value{}, errorf(at, "There is no key %q here.%s", key, suggest.Hint(key, from.Keys()))
	case jsonv.KindArray:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < from.Len() {
			return from.Items()[i], nil
		}
		return jsonv.Value{}, errorf(at, "This list has %d items, so it has no item %q.%s", from.Len(), key, ListHint(key))
	default:
		return jsonv.Value{}, errorf(at, "This is %s, so it has no key %q.", from.Kind(), key)
	}
}

func (ev *Evaluator) splat(e *hclsyntax.SplatExpr, scope *Scope) (jsonv.Value, *Error) {
	source, err := ev.Eval(e.Source, scope)
	if err != nil {
		return source, err
	}
	if source.Kind() != jsonv.KindArray && !source.IsNull() {
		source = jsonv.Array(source)
	}
	items := make([]jsonv.Value, source.Len())
	for i, item := range source.Items() {
		items[i], err = ev.Eval(e.Each, scope.With(splatItem, item))
		if err != nil {
			return jsonv.Value{}, err
		}
	}
	return jsonv.Array(items...), nil
}

func (ev *Evaluator) loop(e *hclsyntax.ForExpr, scope *Scope) (jsonv.Value, *Error) {
	source, err := ev.Eval(e.CollExpr, scope)
	if err != nil {
		return source, err
	}
	if source.Depth() == 0 {
		return jsonv.Value{}, errorf(e.CollExpr.Range(), "A for needs a list or an object, not %s.", source.Kind())
	}
	var members []jsonv.Member
	size := 0
	for i, item := range source.Items() {
		ev.steps += iterationCost
		inner := scope.With(e.ValVar, item)
		if e.KeyVar != "" {
			inner = inner.With(e.KeyVar, source.KeyAt(i))
		}
		member, kept, err := ev.iteration(e, inner)
		if err != nil {
			if ev.attempts == 0 && !err.Uncatchable {
				err.Summary += ev.NameItem(source, i)
			}
			return jsonv.Value{}, err
		}
		if kept {
			members = append(members, member)
			size += len(member.Key) + member.Value.Size()
		}
		if err := checkSize(e, size, 0); err != nil {
			return jsonv.Value{}, err
		}
	}
	return collect(e, members)
}

func (ev *Evaluator) iteration(e *hclsyntax.ForExpr, scope *Scope) (member jsonv.Member, kept bool, err *Error) {
	if e.CondExpr != nil {
		kept, err = ev.truth(e.CondExpr, scope)
		if !kept {
			return member, false, err
		}
	}
	if e.KeyExpr != nil {
		member, err = ev.member(e.KeyExpr, e.ValExpr, scope)
	} else {
		member.Value, err = ev.Eval(e.ValExpr, scope)
	}
	return member, true, err
}

// collect builds the list, object or object of groups that a for asks for.
func collect(e *hclsyntax.ForExpr, members []jsonv.Member) (jsonv.Value, *Error) {
	if e.KeyExpr == nil {
		items := make([]jsonv.Value, len(members))
		for i, member := range members {
			items[i] = member.Value
		}
		return jsonv.Array(items...), nil
	}
	groups := map[string][]jsonv.Value{}
	var firsts []jsonv.Member
	for _, member := range members {
		if groups[member.Key] == nil {
			firsts = append(firsts, member)
		} else if !e.Group {
			return jsonv.Value{}, errorf(e.KeyExpr.Range(), "Two items have the key %q. To group them, write ... after the value.", member.Key)
		}
		groups[member.Key] = append(groups[member.Key], member.Value)
	}
	if e.Group {
		for i := range firsts {
			firsts[i].Value = jsonv.Array(groups[firsts[i].Key]...)
		}
	}
	return jsonv.Object(firsts...), nil
}
