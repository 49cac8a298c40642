package grounding

import (
	"slices"
	"strconv"
	"strings"

	"scn/stdlib/jsonv"
)

// Returned reports whether a successful call of tool had returned value at path
// before turn, and lists what it had returned there. A path runs through every item of a list.
func (s *Sources) Returned(tool string, path []string, value jsonv.Value, turn int) (found bool, returned []jsonv.Value) {
	var genuine []jsonv.Value
	for _, src := range s.list {
		if src.tool != tool || src.seenBy > turn {
			continue
		}
		for _, candidate := range Follow(src.value, path) {
			returned = append(returned, candidate)
			if !s.holdsMadeUp(src, candidate, turn) {
				genuine = append(genuine, candidate)
			}
		}
	}
	return among(value, genuine), returned
}

// holdsMadeUp reports whether a part of a result holds a copy of something that the model was never shown.
func (s *Sources) holdsMadeUp(src *source, part jsonv.Value, turn int) bool {
	if !part.HasTags() {
		return false
	}
	for value := range part.Scalars() {
		if value.Tag() == 0 || s.wasShown(src.copies[value.Tag()-1], src) {
			continue
		}
		if _, found := s.Find(value, turn); !found {
			return true
		}
	}
	return false
}

// among accepts a candidate itself, one item of a candidate, or a list whose items are all candidates.
func among(value jsonv.Value, candidates []jsonv.Value) bool {
	isCandidate := func(v jsonv.Value) bool {
		return slices.ContainsFunc(candidates, v.Equal) || // usual, and much cheaper
			slices.ContainsFunc(candidates, func(candidate jsonv.Value) bool { return alike(v, candidate) || isDateOf(v, candidate) })
	}
	if isCandidate(value) {
		return true
	}
	if value.Kind() == jsonv.KindArray {
		return value.Len() > 0 && !slices.ContainsFunc(value.Items(), func(item jsonv.Value) bool { return !isCandidate(item) })
	}
	return slices.ContainsFunc(candidates, func(candidate jsonv.Value) bool {
		return candidate.Kind() == jsonv.KindArray && among(value, candidate.Items())
	})
}

// alike compares whole values, apart from letter case. A number equals the string that spells it.
func alike(a, b jsonv.Value) bool {
	if a.IsScalar() && b.IsScalar() {
		x, y := newScalar(a), newScalar(b)
		return a.Equal(b) || x.equals(&y)
	}
	return folded(a).Equal(folded(b))
}

func isDateOf(date, moment jsonv.Value) bool {
	found := timestamp.FindStringSubmatch(Fold(moment.Text()))
	return found != nil && found[1] == date.Text() && strings.HasPrefix(moment.Text(), found[1])
}

func folded(v jsonv.Value) jsonv.Value {
	if v.Kind() == jsonv.KindString {
		return jsonv.String(Fold(v.Text()))
	}
	return v.Map(func(_ string, item jsonv.Value) jsonv.Value { return folded(item) })
}

// Follow returns the values at a path of keys. In a list, a number takes one
// item and a key applies to all. A step of "*" takes every item of a list or object.
func Follow(value jsonv.Value, path []string) (found []jsonv.Value) {
	if len(path) == 0 {
		return []jsonv.Value{value}
	}
	if next, ok := value.Lookup(path[0]); ok && path[0] != "*" {
		return Follow(next, path[1:])
	}
	if path[0] == "*" {
		path = path[1:]
	} else if value.Kind() != jsonv.KindArray {
		return nil
	} else if i, err := strconv.Atoi(path[0]); err == nil {
		if i < 0 || i >= value.Len() {
			return nil
		}
		return Follow(value.Items()[i], path[1:])
	}
	for _, item := range value.Items() {
		found = append(found, Follow(item, path)...)
	}
	return found
}
