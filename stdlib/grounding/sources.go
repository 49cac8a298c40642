// Package grounding decides whether a model was shown a value or made it up.
package grounding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Sources is everything in one trial that can ground a value, in the order
// in which the model saw it. It is not for concurrent use.
type Sources struct {
	list []source
}

type source struct {
	name    string
	tool    string // empty for a message
	seenBy  int    // the first turn that could have used it
	value   jsonv.Value
	scalars []scalar
	echoed  []scalar
}

// Collect gathers the sources of a trial.
func Collect(history []trace.Turn, t *trace.Trace) *Sources {
	s := &Sources{}
	for i := range history {
		turn := &history[i]
		s.add(source{name: "the history", value: jsonv.Strings(turn.User, turn.Text)})
		for j := range turn.Calls {
			s.add(source{name: "the history", value: turn.Calls[j].Args})
			s.addResult("the history", &turn.Calls[j], 0)
		}
	}
	for i := range t.Turns {
		turn := &t.Turns[i]
		if turn.User != "" && !turn.AtLimit {
			s.add(source{name: "the user's message", seenBy: i, value: jsonv.String(turn.User)})
		}
		for j := range turn.Calls {
			s.addResult(turn.Calls[j].Name, &turn.Calls[j], i+1)
		}
	}
	return s
}

func (s *Sources) addResult(name string, call *trace.Call, seenBy int) {
	if call.Failed || !call.Valid() {
		return
	}
	src := source{name: name, tool: call.Name, seenBy: seenBy}
	for _, words := range call.Copied {
		src.echoed = append(src.echoed, newScalar(jsonv.String(words)))
	}
	genuine := *call
	if call.Injected != "" {
		genuine.Result = call.Genuine
	}
	if call.Injected == faults.Truncated && (!call.IsText || strings.IndexAny(call.Genuine, "{[") == 0) {
		src.value, _ = surviving(jsontext.NewDecoder(strings.NewReader(call.Genuine)), len(call.Genuine))
	} else {
		src.value = genuine.ResultValue()
	}
	s.add(src)
}

// surviving reads a JSON value that is cut off at the offset end, and keeps the scalars that came through whole.
func surviving(decoder *jsontext.Decoder, end int) (value jsonv.Value, ok bool) {
	token, err := decoder.ReadToken()
	if err != nil || decoder.StackDepth() > jsonv.MaxDepth {
		return value, false
	}
	switch token.Kind() {
	case '"':
		return jsonv.String(token.String()), true
	case '[':
		var items []jsonv.Value
		for item, ok := surviving(decoder, end); ok; item, ok = surviving(decoder, end) {
			items = append(items, item)
		}
		return jsonv.Array(items...), true
	case '{':
		var members []jsonv.Member
		for key, ok := surviving(decoder, end); ok; key, ok = surviving(decoder, end) {
			if item, whole := surviving(decoder, end); whole {
				members = append(members, jsonv.Pair(key.Text(), item))
			}
		}
		return jsonv.Object(members...), true
	}
	value, err = jsonv.Parse(token.String()) // fails on a closing bracket
	mayBeCut := token.Kind() == '0' && int(decoder.InputOffset()) == end
	return value, err == nil && !mayBeCut
}

func (s *Sources) add(src source) {
	src.scalars = make([]scalar, 0, max(src.value.Len(), 1))
	for value := range src.value.Scalars() {
		src.scalars = append(src.scalars, newScalar(value))
	}
	s.list = append(s.list, src)
}

// Find names the first source of a scalar that the model had seen before its reply at turn.
func (s *Sources) Find(value jsonv.Value, turn int) (name string, found bool) {
	wanted := newScalar(value)
	for i := range s.list {
		src := &s.list[i]
		if src.seenBy > turn {
			continue
		}
		for j := range src.scalars {
			have := &src.scalars[j]
			if (same(have, &wanted) || have.value.Kind() == jsonv.KindString && have.mentions(&wanted)) && !src.echoes(have, &wanted) {
				return src.name, true
			}
		}
	}
	return "", false
}

// same compares whole values. A number equals the string that spells it.
func same(a, b *scalar) bool {
	return a.folded == b.folded && a.folded != "" || a.number == b.number && a.number != ""
}

// echoes reports whether have holds wanted only because the model's own words were copied into it.
func (src *source) echoes(have, wanted *scalar) bool {
	for i := range src.echoed {
		words := &src.echoed[i]
		if strings.Contains(have.folded, words.folded) && (strings.Contains(words.plain, wanted.plain) || words.mentions(wanted)) {
			return true
		}
	}
	return false
}

// Returned reports whether tool had returned value at path before turn, and
// lists what it had returned there. A path runs through every item of a list.
func (s *Sources) Returned(tool string, path []string, value jsonv.Value, turn int) (found bool, returned []jsonv.Value) {
	var genuine []jsonv.Value
	for i := range s.list {
		src := &s.list[i]
		if src.tool != tool || src.seenBy > turn {
			continue
		}
		for _, candidate := range Follow(src.value, path) {
			returned = append(returned, candidate)
			if !s.madeUp(src, candidate, turn) {
				genuine = append(genuine, candidate)
			}
		}
	}
	return among(value, genuine), returned
}

// madeUp reports whether a result holds an echo of something that the model was never shown.
func (s *Sources) madeUp(src *source, candidate jsonv.Value, turn int) bool {
	if len(src.echoed) == 0 {
		return false
	}
	for value := range candidate.Scalars() {
		if have := newScalar(value); src.echoes(&have, &have) {
			if _, found := s.Find(value, turn); !found {
				return true
			}
		}
	}
	return false
}

// among accepts a candidate itself, one item of a candidate, or a list whose items are all candidates.
func among(value jsonv.Value, candidates []jsonv.Value) bool {
	isCandidate := func(v jsonv.Value) bool {
		return slices.ContainsFunc(candidates, v.Equal) || // usual, and much cheaper
			slices.ContainsFunc(candidates, func(candidate jsonv.Value) bool { return alike(v, candidate) })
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

func alike(a, b jsonv.Value) bool {
	if a.IsScalar() && b.IsScalar() {
		return a.Equal(b) || Fold(a.Text()) == Fold(b.Text())
	}
	return folded(a).Equal(folded(b))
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
	if next, ok := value.Lookup(path[0]); ok {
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
