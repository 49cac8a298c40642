package mock

import "scn/stdlib/jsonv"

// set replaces some keys of the state, and reports whether that changed it.
func set(state, changes jsonv.Value) (next jsonv.Value, changed bool) {
	return merge(state, changes, replace)
}

// update merges objects key by key, at any depth. Anything else replaces.
func update(old, change jsonv.Value) (next jsonv.Value, changed bool) {
	if old.Kind() != jsonv.KindObject || change.Kind() != jsonv.KindObject {
		return replace(old, change)
	}
	return merge(old, change, update)
}

func replace(old, change jsonv.Value) (next jsonv.Value, changed bool) {
	return change, !old.Equal(change)
}

// merge shares every value that changes does not name, and never looks into one.
func merge(old, changes jsonv.Value, combine func(old, change jsonv.Value) (jsonv.Value, bool)) (next jsonv.Value, changed bool) {
	known := 0
	next = old.Map(func(key string, value jsonv.Value) jsonv.Value {
		if change, ok := changes.Lookup(key); ok {
			var differs bool
			value, differs = combine(value, change)
			changed, known = changed || differs, known+1
		}
		return value
	})
	if known == changes.Len() {
		return next, changed
	}
	var added []jsonv.Member
	for i, key := range changes.Keys() {
		if !old.Has(key) {
			added = append(added, jsonv.Keyed(changes.KeyAt(i), changes.Items()[i])) // a key that the model chose stays its own
		}
	}
	return jsonv.Merge(next, jsonv.Object(added...)), true
}
