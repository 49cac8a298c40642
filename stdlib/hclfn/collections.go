package hclfn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"scn/stdlib/jsonv"
)

func collections() []Function {
	return []Function{
		{Name: "length", Flow: Computes, Params: []Param{anything("value")},
			Doc: "The number of items in a list or object, or of characters in a string.", Instant: true, run: length},
		{Name: "lookup", Flow: Moves, Params: []Param{anObject(), aString("key"), anything("default").optional()},
			Doc: "The value of a key, or else the default.", Instant: true, run: lookup},
		{Name: "keys", Flow: Moves, Params: []Param{anObject()},
			Doc: "An object's keys, in order.",
			run: total(keys)},
		{Name: "values", Flow: Moves, Params: []Param{anObject()},
			Doc: "An object's values, in order.",
			run: total(func(args []jsonv.Value) jsonv.Value { return jsonv.Array(args[0].Items()...) })},
		{Name: "merge", Flow: Moves, Params: []Param{anObject().repeated()},
			Doc: "One object with the keys of all. A later value wins.",
			run: total(func(args []jsonv.Value) jsonv.Value { return jsonv.Merge(args...) })},
		{Name: "concat", Flow: Moves, Params: []Param{aList().repeated()},
			Doc: "The lists, joined.", run: total(concat)},
		{Name: "flatten", Flow: Moves, Params: []Param{aList()},
			Doc: "A list in which each inner list, at any depth, is replaced by its items.", run: total(flatten)},
		{Name: "contains", Flow: Computes, Params: []Param{aList(), anything("value")},
			Doc: "Whether a list has an item.",
			run: total(func(args []jsonv.Value) jsonv.Value {
				return jsonv.Bool(slices.ContainsFunc(args[0].Items(), args[1].Equal))
			})},
		{Name: "slice", Flow: Moves, Params: []Param{aList(), aNumber("start"), aNumber("end")},
			Doc: "The items from `start` up to, but not including, `end`. A bound beyond the list is no error.", run: total(slice)},
		{Name: "distinct", Flow: Moves, Params: []Param{aList()},
			Doc: "A list without repeated items.", run: total(distinct)},
		{Name: "reverse", Flow: Moves, Params: []Param{aList()},
			Doc: "A list backwards.", run: total(reverse)},
		{Name: "sort", Flow: Moves, Params: []Param{aList()},
			Doc: "Numbers or strings in rising order.", run: total(sort)},
		{Name: "coalesce", Flow: Moves, Params: []Param{anything("value"), anything("fallback").repeated()},
			Doc: "The first argument that is neither null nor an empty string.", Instant: true, run: coalesce},
		amendFunction(),
	}
}

func length(args []jsonv.Value) (jsonv.Value, error) {
	switch v := args[0]; {
	case v.Kind() == jsonv.KindString:
		return jsonv.Int(utf8.RuneCountInString(v.Text())), nil
	case v.Depth() > 0:
		return jsonv.Int(v.Len()), nil
	default:
		return v, fmt.Errorf("%s has no length", v.Kind())
	}
}

func lookup(args []jsonv.Value) (jsonv.Value, error) {
	if value, ok := args[0].Lookup(args[1].Text()); ok {
		return value, nil
	}
	if len(args) == 3 {
		return args[2], nil
	}
	return jsonv.Value{}, fmt.Errorf("%w under the key %s", ErrNotFound, args[1])
}

func keys(args []jsonv.Value) jsonv.Value {
	items := make([]jsonv.Value, args[0].Len())
	for i := range items {
		items[i] = args[0].KeyAt(i)
	}
	return jsonv.Array(items...)
}

func concat(lists []jsonv.Value) jsonv.Value {
	var items []jsonv.Value
	for _, list := range lists {
		items = append(items, list.Items()...)
	}
	return jsonv.Array(items...)
}

func flatten(values []jsonv.Value) jsonv.Value {
	var items []jsonv.Value
	for _, value := range values {
		if value.Kind() == jsonv.KindArray {
			items = append(items, flatten(value.Items()).Items()...)
		} else {
			items = append(items, value)
		}
	}
	return jsonv.Array(items...)
}

// slice clamps its bounds, so that a mock can page through a list by whatever a model asks for.
func slice(args []jsonv.Value) jsonv.Value {
	start := clamp(args[1], 0, args[0].Len())
	return jsonv.Array(args[0].Items()[start:clamp(args[2], start, args[0].Len())]...)
}

func clamp(number jsonv.Value, least, most int) int {
	return int(min(max(number.Float(), float64(least)), float64(most)))
}

func distinct(args []jsonv.Value) jsonv.Value {
	seen := map[string]bool{}
	return jsonv.Array(slices.DeleteFunc(slices.Clone(args[0].Items()), func(item jsonv.Value) bool {
		key := item.Fingerprint()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})...)
}

func reverse(args []jsonv.Value) jsonv.Value {
	items := slices.Clone(args[0].Items())
	slices.Reverse(items)
	return jsonv.Array(items...)
}

func sort(args []jsonv.Value) jsonv.Value {
	return jsonv.Array(slices.SortedStableFunc(slices.Values(args[0].Items()), func(a, b jsonv.Value) int {
		return cmp.Or(cmp.Compare(a.Kind(), b.Kind()), cmp.Compare(a.Float(), b.Float()), cmp.Compare(a.Text(), b.Text()))
	})...)
}

func coalesce(args []jsonv.Value) (jsonv.Value, error) {
	for _, arg := range args {
		if arg.Text() != "" || arg.Depth() > 0 {
			return arg, nil
		}
	}
	return jsonv.Value{}, errors.New("every argument is null or empty")
}
