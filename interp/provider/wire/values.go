package wire

import (
	"scn/stdlib/jsonv"
)

// One makes an object with a single member.
func One(key string, value jsonv.Value) jsonv.Value { return jsonv.Object(jsonv.Pair(key, value)) }

// Typed makes an object whose first member is its "type".
func Typed(kind string, members ...jsonv.Member) jsonv.Value {
	return jsonv.Object(append([]jsonv.Member{jsonv.Pair("type", jsonv.String(kind))}, members...)...)
}

// Str makes a member whose value is a string.
func Str(key, text string) jsonv.Member { return jsonv.Pair(key, jsonv.String(text)) }

// Num makes a member whose value is a whole number.
func Num[N int | int64](key string, n N) jsonv.Member { return jsonv.Pair(key, jsonv.Int(n)) }
