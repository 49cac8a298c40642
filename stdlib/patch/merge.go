package patch

import "scn/stdlib/jsonv"

// Merge applies a JSON Merge Patch (RFC 7386): objects are merged key by
// key, null removes a key, and anything else replaces what was there.
func Merge(target, patch jsonv.Value) jsonv.Value {
	if patch.Kind() != jsonv.KindObject {
		return patch
	}
	if target.Kind() != jsonv.KindObject {
		target = jsonv.Object()
	}
	for key, value := range patch.Members() {
		if value.IsNull() {
			target = target.Without(key)
		} else {
			target = target.With(key, Merge(target.Get(key), value))
		}
	}
	return target
}
