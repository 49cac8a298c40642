package grounding

import (
	"iter"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Origin is the kind of a source.
type Origin uint8

// The kinds of source.
const (
	Data            Origin = iota // the system prompt, a call of the history, or a result
	Speech                        // a user's message, or the words of the history
	SimulatedSpeech               // a simulated user's message; it may be repeating the model's words
	Handled                       // an agent's system prompt or a real result; it may be repeating the model's reply to a side request
	Relayed                       // what an agent added to a request; it may be repeating such a reply, or any turn of the model's
)

// NewAt yields the sources that the model first saw just before its reply at turn,
// for a reader that wants them whole. The echoes of made-up arguments are blanked out.
func (s *Sources) NewAt(turn int) iter.Seq2[Origin, jsonv.Value] {
	return func(yield func(Origin, jsonv.Value) bool) {
		for _, src := range s.list {
			if src.seenBy == turn && !yield(src.origin, s.withoutEchoes(src)) {
				return
			}
		}
	}
}

// withoutEchoes leaves of each copy what it says apart from a made-up argument.
// The trace does not say which keys are copies, so a key is taken for one if it equals an argument of its call, or a stored one.
func (s *Sources) withoutEchoes(src *source) jsonv.Value {
	own := map[string]argument{}
	addArguments(own, src.args, src.seenBy-1)
	if len(own)+len(src.copies)+len(s.stored) == 0 {
		return src.value
	}
	isMadeUp := func(key string) bool {
		folded := Fold(key)
		written, isCopy := s.stored[folded]
		if !isCopy || written.turn >= src.seenBy {
			written, isCopy = own[folded]
		}
		if !isCopy {
			return false
		}
		_, found := s.Find(written.value, written.turn)
		return !found
	}
	var clean func(string, jsonv.Value) jsonv.Value
	clean = func(_ string, v jsonv.Value) jsonv.Value {
		if v.IsScalar() && v.Tag() != 0 && !s.wasShown(src.copies[v.Tag()-1], src) {
			return src.copies[v.Tag()-1].rest.value
		}
		if v = v.Map(clean); !slices.ContainsFunc(v.Keys(), isMadeUp) {
			return v
		}
		var members []jsonv.Member
		for key, item := range v.Members() {
			if isMadeUp(key) {
				key = strings.Repeat(string(trace.Blank), len(members)+1) // keys must differ
			}
			members = append(members, jsonv.Pair(key, item))
		}
		return jsonv.Object(members...)
	}
	return clean("", src.value)
}
