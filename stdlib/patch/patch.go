// Package patch writes the change from one JSON value to another as a JSON
// Patch (RFC 6902), and applies it. Merge applies the other kind, a JSON Merge Patch.
//
// The RFC leaves the order of keys open. Here a key that is added or moved goes
// last, and one that is replaced keeps its place, so a patch gives the value
// back byte for byte. Any other implementation gives an equal value.
package patch

import (
	"strings"

	"scn/stdlib/jsonv"
)

// Patch is a list of operations, which apply in order.
type Patch []Operation

// Op is the kind of an operation.
type Op string

// The operations that Between writes and Apply knows.
const (
	Add     Op = "add"
	Remove  Op = "remove"
	Replace Op = "replace"
	Move    Op = "move"
)

// Operation is one step of a Patch. Its places are JSON Pointers (RFC 6901).
type Operation struct {
	Op    Op          `json:"op"`
	From  string      `json:"from"` // for Move
	Path  string      `json:"path"`
	Value jsonv.Value `json:"value"` // for Add and Replace
}

// MarshalJSON writes only the members that the operation has. A value of null is one of them.
func (o Operation) MarshalJSON() ([]byte, error) { return o.encoded().MarshalJSON() }

func (o Operation) encoded() jsonv.Value {
	op, path := jsonv.Pair("op", jsonv.String(string(o.Op))), jsonv.Pair("path", jsonv.String(o.Path))
	switch o.Op {
	case Remove:
		return jsonv.Object(op, path)
	case Move:
		return jsonv.Object(op, jsonv.Pair("from", jsonv.String(o.From)), path)
	default:
		return jsonv.Object(op, path, jsonv.Pair("value", o.Value))
	}
}

func escape(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

func unescape(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}
