package hclfn

import (
	"fmt"
	"slices"

	"scn/stdlib/jsonv"
)

func amendFunction() Function {
	return Function{Name: "amend", Flow: Moves, Params: []Param{aList(), {Name: "edits", Kind: jsonv.KindArray}},
		Doc: "A list of objects, edited in order. Each edit is `{ where = {...}, set = {...} }`, and merges `set` into the first object that matches `where`.",
		run: amend,
		effort: func(args []jsonv.Value) int { // each edit may read the whole list
			return args[1].Len() * args[0].Size()
		}}
}

func amend(args []jsonv.Value) (jsonv.Value, error) {
	items := slices.Clone(args[0].Items())
	for i, edit := range args[1].Items() {
		where, set := edit.Get("where"), edit.Get("set")
		if edit.Len() != 2 || where.Kind() != jsonv.KindObject || set.Kind() != jsonv.KindObject {
			return edit, fmt.Errorf("edit %d must have the two objects where and set", i)
		}
		at := slices.IndexFunc(items, func(item jsonv.Value) bool { return matches(item, where) })
		if at < 0 {
			return edit, fmt.Errorf("%w that matches %s", ErrNotFound, where.Brief())
		}
		items[at] = jsonv.Merge(items[at], set)
	}
	return jsonv.Array(items...), nil
}

func matches(item, where jsonv.Value) bool {
	for key, wanted := range where.Members() {
		if value, has := item.Lookup(key); !has || !value.Equal(wanted) {
			return false
		}
	}
	return item.Kind() == jsonv.KindObject
}
