// Package jsonv is the JSON value that every part of scn shares.
//
// Unlike a Go map or a cty value it loses nothing that a model could notice:
// objects keep their order, numbers their spelling and strings their code
// points. Values are immutable, so trials share them freely.
package jsonv

import (
	"iter"
	"slices"
	"strconv"
)

// Kind is one of JSON's six types.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindBool
	KindNumber
	KindString
	KindArray
	KindObject
)

// String names the kind for an error message, with its article.
func (k Kind) String() string {
	return [...]string{"null", "a bool", "a number", "a string", "a list", "an object"}[k]
}

// Value is a JSON value. The zero Value is null. Reading a value as another
// kind gives an empty result, so look-ups can be chained.
type Value struct {
	kind Kind
	tag  Tag
	text string // a string's contents, or the literal of a number or bool
	*node
}

type node struct {
	keys        []string // nil for an array
	keyTags     []Tag    // nil unless a key has one
	items       []Value
	index       map[string]int // only for objects too large to scan
	size, depth int
	tagged      bool   // something inside has a Tag
	encoded     []byte // nil unless Precomputed
}

const largestScannedObject = 16

// Member is one key of an object with its value.
type Member struct {
	Key    string
	Value  Value
	KeyTag Tag
}

// Pair makes a Member.
func Pair(key string, value Value) Member { return Member{Key: key, Value: value} }

// Bool makes true or false.
func Bool(b bool) Value { return Value{kind: KindBool, text: strconv.FormatBool(b)} }

// String makes a string.
func String(s string) Value { return Value{kind: KindString, text: s} }

// Strings makes an array of strings.
func Strings(texts ...string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return Array(items...)
}

// Array makes an array, and takes ownership of items.
func Array(items ...Value) Value {
	return Value{kind: KindArray, node: (&node{items: items}).measured()}
}

// Object makes an object. A repeated key keeps its first place and tag, and its last value.
func Object(members ...Member) Value {
	n := &node{keys: make([]string, 0, len(members)), items: make([]Value, 0, len(members))}
	if len(members) > largestScannedObject {
		n.index = make(map[string]int, len(members))
	}
	for _, m := range members {
		if i, ok := n.find(m.Key); ok {
			n.items[i] = m.Value
			continue
		}
		if n.index != nil {
			n.index[m.Key] = len(n.keys)
		}
		if m.KeyTag != 0 {
			if n.keyTags == nil {
				n.keyTags = make([]Tag, len(members))
			}
			n.keyTags[len(n.keys)] = m.KeyTag
		}
		n.keys, n.items = append(n.keys, m.Key), append(n.items, m.Value)
	}
	return Value{kind: KindObject, node: n.measured()}
}

func (n *node) measured() *node {
	n.size, n.depth, n.tagged = len("[]"), 1, n.keyTags != nil
	for _, key := range n.keys {
		n.size += len(key) + len(`"":`)
	}
	for _, item := range n.items {
		n.size += item.Size() + len(",")
		n.tagged = n.tagged || item.HasTags()
		n.depth = max(n.depth, item.Depth()+1)
	}
	return n
}

func (n *node) find(key string) (int, bool) {
	if n.index != nil {
		i, ok := n.index[key]
		return i, ok
	}
	i := slices.Index(n.keys, key)
	return i, i >= 0
}

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.kind }

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v.kind == KindNull }

// IsScalar reports whether the value is a string, a number or a bool.
func (v Value) IsScalar() bool { return v.kind != KindNull && v.node == nil }

// IsTrue reports whether the value is the bool true.
func (v Value) IsTrue() bool { return v.kind == KindBool && v.text == "true" }

// Text returns a string's contents, or the literal of a number or bool.
func (v Value) Text() string { return v.text }

// Len counts the items of an array or the members of an object.
func (v Value) Len() int { return len(v.Items()) }

// Items returns an array's items or an object's values. Do not modify them.
func (v Value) Items() []Value {
	if v.node == nil {
		return nil
	}
	return v.items
}

// Keys returns an object's keys in order. Do not modify them.
func (v Value) Keys() []string {
	if v.node == nil {
		return nil
	}
	return v.keys
}

// KeyAt returns an object's key at position i, or an array's index.
func (v Value) KeyAt(i int) Value {
	switch {
	case v.kind != KindObject:
		return Int(i)
	case v.keyTags != nil:
		return String(v.keys[i]).WithTag(v.keyTags[i])
	}
	return String(v.keys[i])
}

// Scalars yields every string, number and bool in the value, however deep.
func (v Value) Scalars() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.eachScalar(yield) }
}

func (v Value) eachScalar(yield func(Value) bool) bool {
	for _, item := range v.Items() {
		if !item.eachScalar(yield) {
			return false
		}
	}
	return !v.IsScalar() || yield(v)
}

// Map returns an array or object with each item replaced. Anything else is returned as it is.
func (v Value) Map(replace func(key string, item Value) Value) Value {
	if v.node == nil {
		return v
	}
	n := &node{keys: v.keys, keyTags: v.keyTags, index: v.index, items: make([]Value, len(v.items))}
	for i, item := range v.items {
		key := ""
		if v.kind == KindObject {
			key = v.keys[i]
		}
		n.items[i] = replace(key, item)
	}
	return Value{kind: v.kind, node: n.measured()}
}

// Members yields an object's keys and values in order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i, key := range v.Keys() {
			if !yield(key, v.items[i]) {
				return
			}
		}
	}
}

// Lookup returns an object's value for key, and whether it has one.
func (v Value) Lookup(key string) (Value, bool) {
	if v.kind == KindObject {
		if i, ok := v.find(key); ok {
			return v.items[i], true
		}
	}
	return Value{}, false
}

// Has reports whether an object has key.
func (v Value) Has(key string) bool {
	_, ok := v.Lookup(key)
	return ok
}

// Get follows keys through nested objects, and gives null where one is missing.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v, _ = v.Lookup(key)
	}
	return v
}

// With returns a copy of an object with key set.
func (v Value) With(key string, value Value) Value {
	return Object(append(v.pairs(), Pair(key, value))...)
}

// Without returns a copy of an object that lacks keys.
func (v Value) Without(keys ...string) Value {
	return Object(slices.DeleteFunc(v.pairs(), func(m Member) bool { return slices.Contains(keys, m.Key) })...)
}

// Merge joins objects. A later value replaces an earlier one of the same key.
func Merge(objects ...Value) Value {
	var members []Member
	for _, object := range objects {
		members = append(members, object.pairs()...)
	}
	return Object(members...)
}

func (v Value) pairs() []Member {
	members := make([]Member, len(v.Keys()), len(v.Keys())+1)
	for i, key := range v.Keys() {
		members[i] = Member{key, v.items[i], v.KeyAt(i).tag}
	}
	return members
}

// Size estimates, in constant time, the bytes that the value takes as JSON.
func (v Value) Size() int {
	if v.node != nil {
		return v.size
	}
	return len(v.text) + len(`""`)
}

// Depth counts the levels of arrays and objects, in constant time.
func (v Value) Depth() int {
	if v.node != nil {
		return v.depth
	}
	return 0
}
