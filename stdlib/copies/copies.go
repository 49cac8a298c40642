// Package copies follows a model's own arguments through a mock, so that one
// which comes back in a result, as it was or respelt, is not taken for a source.
//
// Each argument is tagged, and the tag stays with it through any look-up,
// list, object or state. Where a function makes new text of it, the tag cannot
// stay. So each tagged scalar has a twin: what it would be if the model had
// written other letters and digits. The function is run on the twins too, and
// whatever then differs is the model's. That needs no knowledge of the function.
package copies

import (
	"slices"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Tracker knows the tagged scalars of one trial. It is not for concurrent use.
type Tracker struct {
	copies []copied // by tag, less one
}

type copied struct {
	twin string
	from []jsonv.Value // the arguments that went into it
}

// Tag returns a call's arguments with every scalar tagged, and every key that declared does not know.
// declared is given the path to a key, with "*" for the items of a list.
func (t *Tracker) Tag(args jsonv.Value, declared func(path []string) bool) jsonv.Value {
	var tag func(v jsonv.Value, path []string) jsonv.Value
	tag = func(v jsonv.Value, path []string) jsonv.Value {
		switch v.Kind() {
		case jsonv.KindNull:
			return v
		case jsonv.KindArray:
			return v.Map(func(_ string, item jsonv.Value) jsonv.Value { return tag(item, append(path, "*")) })
		case jsonv.KindObject:
			members := make([]jsonv.Member, v.Len())
			for i, item := range v.Items() {
				key, inner := v.KeyAt(i), slices.Concat(path, v.Keys()[i:i+1])
				if !declared(inner) {
					key = tag(key, nil)
				}
				members[i] = jsonv.Keyed(key, tag(item, inner))
			}
			return jsonv.Object(members...)
		}
		return t.tag(v, scramble(v), []jsonv.Value{v})
	}
	return tag(args, nil)
}

func (t *Tracker) tag(v jsonv.Value, twin string, from []jsonv.Value) jsonv.Value {
	t.copies = append(t.copies, copied{twin, from})
	return v.WithTag(jsonv.Tag(len(t.copies)))
}

// Respell tags what is the model's in the result of a function that makes new
// scalars from its inputs. rerun runs that function on other inputs. A nil Tracker does nothing.
func (t *Tracker) Respell(result jsonv.Value, inputs []jsonv.Value, rerun func([]jsonv.Value) (jsonv.Value, error)) jsonv.Value {
	if t == nil || !slices.ContainsFunc(inputs, jsonv.Value.HasTags) {
		return result
	}
	var from []jsonv.Value
	twins := make([]jsonv.Value, len(inputs))
	for i, input := range inputs {
		twins[i] = t.twin(input, &from)
	}
	twin, err := rerun(twins)
	if err != nil { // the function reads its input closely, as formatdate does, so all that it gives is the model's
		twin = jsonv.Value{}
	}
	return t.differences(result, twin, distinct(from))
}

// twin returns a value with each tagged scalar and key replaced by its twin, and collects their arguments.
func (t *Tracker) twin(v jsonv.Value, from *[]jsonv.Value) jsonv.Value {
	switch {
	case !v.HasTags():
		return v
	case v.Kind() == jsonv.KindArray:
		return v.Map(func(_ string, item jsonv.Value) jsonv.Value { return t.twin(item, from) })
	case v.Kind() == jsonv.KindObject:
		members := make([]jsonv.Member, v.Len())
		for i, item := range v.Items() {
			members[i] = jsonv.Keyed(t.twin(v.KeyAt(i), from), t.twin(item, from))
		}
		return jsonv.Object(members...)
	}
	c := t.copies[v.Tag()-1]
	*from = append(*from, c.from...)
	if twin, err := jsonv.Parse(c.twin); err == nil && v.Kind() != jsonv.KindString {
		return twin
	}
	return jsonv.String(c.twin)
}

// differences tags the scalars and keys of v that differ from those of twin, or have no counterpart there.
func (t *Tracker) differences(v, twin jsonv.Value, from []jsonv.Value) jsonv.Value {
	switch {
	case v.IsNull():
		return v
	case v.IsScalar() && !twin.IsScalar():
		return t.tag(v, scramble(v), from)
	case v.IsScalar() && v.Text() == twin.Text():
		return v.WithTag(0)
	case v.IsScalar():
		return t.tag(v, aligned(v, twin.Text()), from)
	}
	items, members := make([]jsonv.Value, v.Len()), make([]jsonv.Member, len(v.Keys()))
	for i, item := range v.Items() {
		var twinKey, twinItem jsonv.Value
		if twin.Kind() == v.Kind() && twin.Len() == v.Len() {
			twinKey, twinItem = twin.KeyAt(i), twin.Items()[i]
		}
		items[i] = t.differences(item, twinItem, from)
		if v.Kind() == jsonv.KindObject {
			members[i] = jsonv.Keyed(t.differences(v.KeyAt(i), twinKey, from), items[i])
		}
	}
	if v.Kind() == jsonv.KindObject {
		return jsonv.Object(members...)
	}
	return jsonv.Array(items...)
}

// In lists the copies in a result. A string that holds a list or an object is read as that, as the checks will read it.
func (t *Tracker) In(result jsonv.Value) (found []trace.Copy) {
	if !result.HasTags() {
		return nil
	}
	if inner, err := jsonv.Parse(result.Text()); err == nil && inner.Depth() > 0 {
		result = t.Respell(inner, []jsonv.Value{result}, func(twins []jsonv.Value) (jsonv.Value, error) { return jsonv.Parse(twins[0].Text()) })
	}
	index := 0
	for scalar := range result.Scalars() {
		if scalar.Tag() != 0 {
			c := t.copies[scalar.Tag()-1]
			found = append(found, trace.Copy{Scalar: index, Rest: rest(scalar, c.twin), From: c.from})
		}
		index++
	}
	return found
}

func distinct(values []jsonv.Value) []jsonv.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(v jsonv.Value) bool {
		repeated := seen[v.Text()]
		seen[v.Text()] = true
		return repeated
	})
}
