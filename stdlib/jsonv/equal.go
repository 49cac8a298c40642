package jsonv

import (
	"slices"
	"strconv"
	"strings"
)

// Equal compares by meaning: the order of keys and the spelling of numbers do not count.
// What the two share in memory takes no time.
func (v Value) Equal(other Value) bool {
	if v.shares(other) {
		return true
	}
	if v.kind != other.kind || v.Len() != other.Len() {
		return false
	}
	switch v.kind {
	case KindNumber:
		return v.text == other.text || v.Float() == other.Float() && v.Rat().Cmp(other.Rat()) == 0 // the cheap test first
	case KindArray:
		return slices.EqualFunc(v.items, other.items, Value.Equal)
	case KindObject:
		for key, mine := range v.Members() {
			if theirs, ok := other.Lookup(key); !ok || !mine.Equal(theirs) {
				return false
			}
		}
		return true
	default:
		return v.text == other.text
	}
}

// Identical reports whether two values have the same JSON, byte for byte.
// What the two share in memory takes no time.
func (v Value) Identical(other Value) bool {
	return v.shares(other) || v.kind == other.kind && v.text == other.text &&
		slices.Equal(v.Keys(), other.Keys()) && slices.EqualFunc(v.Items(), other.Items(), Value.Identical)
}

func (v Value) shares(other Value) bool { return v.node != nil && v.node == other.node }

// Fingerprint returns a text that two values share exactly when they are Equal.
func (v Value) Fingerprint() string {
	switch v.kind {
	case KindNumber:
		if n, err := strconv.ParseInt(v.text, 10, 64); err == nil { // gives what RatString would, and is much cheaper
			return strconv.FormatInt(n, 10)
		}
		return v.Rat().RatString()
	case KindArray, KindObject:
		parts := make([]string, len(v.items))
		for i, item := range v.items {
			parts[i] = item.Fingerprint()
		}
		if v.kind == KindArray {
			return "[" + strings.Join(parts, ",") + "]"
		}
		for i, key := range v.keys {
			parts[i] = strconv.Quote(key) + ":" + parts[i]
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	default:
		return v.String()
	}
}
