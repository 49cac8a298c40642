package grounding

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// genuine returns the part of a result that came from the tool and reached the model.
func genuine(call *trace.Call) jsonv.Value {
	if call.Injected == "" {
		return call.ResultValue()
	}
	if call.Injected == faults.Truncated && (!call.IsText || strings.IndexAny(call.Genuine, "{[") == 0) {
		value, _ := surviving(jsontext.NewDecoder(strings.NewReader(call.Genuine)), len(call.Genuine))
		return value
	}
	if call.Injected == faults.Truncated { // its last word or figure may have gone on
		return jsonv.String(strings.TrimRightFunc(call.Genuine, func(r rune) bool {
			return inWord(r) || strings.ContainsRune("-_.,:/@，百千万億", r)
		}))
	}
	return (&trace.Call{Result: call.Genuine, IsText: call.IsText}).ResultValue()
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

// copiesIn returns a call's copies. Those that the first release recorded as words are looked for in its result.
func copiesIn(call *trace.Call, result jsonv.Value) []trace.Copy {
	if len(call.CopiedWords) == 0 {
		return call.Copies
	}
	var copies []trace.Copy
	for i, value := range slices.Collect(result.Scalars()) {
		c := trace.Copy{Scalar: i, Rest: Fold(value.Text())}
		for _, words := range call.CopiedWords {
			if have, wanted := newScalar(value), newScalar(jsonv.String(words)); have.holds(&wanted) {
				c.Rest, c.From = strings.ReplaceAll(c.Rest, wanted.folded, string(trace.Blank)), append(c.From, wanted.value)
			}
		}
		if c.From != nil {
			copies = append(copies, c)
		}
	}
	return copies
}
