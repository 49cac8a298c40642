package patch

import (
	"strconv"

	"scn/stdlib/jsonv"
)

// slack is how many bytes the operations on a value's parts may take beyond
// twice its size, before one that replaces it whole is preferred.
const slack = 1024

// Between returns the patch that turns before into after, which is nil if they
// are identical. What the two share in memory takes no time.
func Between(before, after jsonv.Value) Patch {
	var w writer
	w.value("", before, after)
	return w.patch
}

type writer struct {
	patch Patch
	size  int // an estimate of the patch's bytes
}

func (w *writer) write(o Operation) {
	w.patch = append(w.patch, o)
	w.size += o.encoded().Size()
}

func (w *writer) value(path string, before, after jsonv.Value) {
	if before.Identical(after) {
		return
	}
	if before.Kind() == after.Kind() && !after.IsScalar() {
		start := *w
		if after.Kind() == jsonv.KindObject {
			w.object(path, before, after)
		} else {
			w.list(path, before.Items(), after.Items())
		}
		if w.size-start.size <= 2*after.Size()+slack {
			return
		}
		*w = start
	}
	w.write(Operation{Op: Replace, Path: path, Value: after})
}

// object leaves in place the keys that after starts with, for as long as before has them in that order.
// Each of the others goes last in its turn, by being added or by being moved onto itself.
func (w *writer) object(path string, before, after jsonv.Value) {
	inPlace := 0
	for _, key := range before.Keys() {
		if !after.Has(key) {
			w.write(Operation{Op: Remove, Path: path + "/" + escape(key)})
		} else if key == after.Keys()[inPlace] {
			inPlace++
		}
	}
	for i, key := range after.Keys() {
		old, had := before.Lookup(key)
		item := after.Items()[i]
		if i < inPlace && old.Identical(item) {
			continue
		}
		place := path + "/" + escape(key)
		if !had {
			w.write(Operation{Op: Add, Path: place, Value: item})
			continue
		}
		if i >= inPlace {
			w.write(Operation{Op: Move, From: place, Path: place})
		}
		w.value(place, old, item)
	}
}

// list sets aside the items that both lists end with, so that one insertion or removal is one operation.
func (w *writer) list(path string, before, after []jsonv.Value) {
	for len(before) > 0 && len(after) > 0 && before[len(before)-1].Identical(after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	place := func(i int) string { return path + "/" + strconv.Itoa(i) }
	for i, item := range after {
		if i >= len(before) {
			w.write(Operation{Op: Add, Path: place(i), Value: item})
		} else if !before[i].Identical(item) {
			w.value(place(i), before[i], item)
		}
	}
	for i := len(before) - 1; i >= len(after); i-- {
		w.write(Operation{Op: Remove, Path: place(i)})
	}
}
