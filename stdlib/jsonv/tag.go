package jsonv

// Tag is a number that stays with a scalar or a key wherever it is put, so
// that its owner can recognise it later. Equality and encoding ignore it. Zero is no tag.
type Tag uint32

// Tag returns a scalar's tag.
func (v Value) Tag() Tag { return v.tag }

// WithTag returns a scalar with its tag replaced. Anything else is returned as it is.
func (v Value) WithTag(tag Tag) Value {
	if v.IsScalar() {
		v.tag = tag
	}
	return v
}

// HasTags reports, in constant time, whether any scalar or key in the value has a tag.
func (v Value) HasTags() bool { return v.tag != 0 || v.node != nil && v.tagged }

// Keyed makes a Member from a scalar key, and keeps that key's tag.
func Keyed(key, value Value) Member { return Member{key.text, value, key.tag} }
