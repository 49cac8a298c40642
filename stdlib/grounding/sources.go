// Package grounding decides whether a model was shown a value or made it up.
package grounding

import (
	"slices"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Sources is everything in one trial that can ground a value, in the order
// in which the model saw it. It is not for concurrent use.
type Sources struct {
	list []*source
	// stored has, by its folded text, each argument of a call that changed the state. Any later key may be a copy of it.
	stored map[string]argument
	// These decide which of a simulated user's values are only the model's own, said back to it.
	replies      []scalar
	instructions scalar
	// written has, for each turn of an agent's model, its words and its arguments, which the agent may show it again.
	written [][]scalar
	sides   []side
}

// side is an agent's side request. A value in its reply that its prompt lacks is the model's own.
type side struct {
	seenBy int // the turn whose new sources pass the reply on
	prompt []scalar
	reply  scalar
}

type source struct {
	name    string
	origin  Origin
	args    jsonv.Value // of the call that gave a result
	tool    string      // set for a successful result
	seenBy  int         // the first turn that could have used it
	value   jsonv.Value // a scalar with the tag n is copies[n-1]
	copies  []*copied
	scalars []scalar
	whole   map[string]bool // the folded text of each scalar that is no copy, which spares most searches a scan
}

// argument is a scalar that the model first wrote in a call at a turn.
type argument struct {
	value jsonv.Value
	turn  int
}

// copied is a scalar that holds the model's own arguments. It is as good a source as they were.
type copied struct {
	rest  scalar // what it says apart from them
	from  []jsonv.Value
	shown *bool // whether the model had been shown all of from; nil until needed
}

// Collect gathers the sources of a trial. The instructions are the simulated user's, if there is one.
func Collect(system string, history []trace.Turn, instructions string, t *trace.Trace) *Sources {
	s := &Sources{stored: map[string]argument{}, instructions: newScalar(jsonv.String(instructions))}
	prompt := &source{name: "the system prompt", value: jsonv.String(t.System(system))}
	if t.HasAgentsPrompt() {
		prompt.origin = Handled
	}
	s.add(prompt)
	for i := range history {
		turn := &history[i]
		s.add(&source{name: "the history", origin: Speech, value: jsonv.Strings(turn.User, turn.Text)})
		for j := range turn.Calls {
			s.add(&source{name: "the history", value: turn.Calls[j].Args})
			s.addResult("the history", &turn.Calls[j], 0)
		}
	}
	for i := range t.Turns {
		turn := &t.Turns[i]
		if turn.User != "" && !turn.AtLimit {
			src := &source{name: "the user's message", origin: Speech, seenBy: i, value: jsonv.String(turn.User)}
			if turn.Simulated {
				src.origin = SimulatedSpeech
			}
			s.add(src)
		}
		if t.HasAgentsPrompt() {
			s.add(&source{name: "the agent's messages", origin: Relayed, seenBy: i, value: jsonv.Strings(t.Added(i)...)})
			s.written = append(s.written, scalarsOf(turn.Written()))
			for _, asked := range turn.Sides {
				s.sides = append(s.sides, side{i, scalarsOf(jsonv.Strings(asked.Prompt...)), newScalar(jsonv.String(asked.Reply))})
			}
		}
		s.replies = append(s.replies, newScalar(jsonv.String(turn.Text)))
		for j := range turn.Calls {
			call := &turn.Calls[j]
			if call.ChangedState {
				addArguments(s.stored, call.Args, i)
			}
			s.addResult(call.Name, call, i+1)
		}
	}
	return s
}

func addArguments(known map[string]argument, args jsonv.Value, turn int) {
	for value := range args.Scalars() {
		if folded := Fold(value.Text()); known[folded].value.IsNull() {
			known[folded] = argument{value, turn}
		}
	}
}

func (s *Sources) addResult(name string, call *trace.Call, seenBy int) {
	if call.Failed && !call.OwnError || !call.Valid() {
		return
	}
	src := &source{name: name, args: call.Args, seenBy: seenBy, value: genuine(call)}
	if call.Real {
		src.origin = Handled
	}
	if !call.Failed {
		src.tool = call.Name
	}
	src.tagCopies(copiesIn(call, src.value))
	s.add(src)
}

func (src *source) tagCopies(copies []trace.Copy) {
	if len(copies) == 0 {
		return
	}
	index := -1
	var tag func(string, jsonv.Value) jsonv.Value
	tag = func(_ string, v jsonv.Value) jsonv.Value {
		if !v.IsScalar() {
			return v.Map(tag)
		}
		index++
		next := len(src.copies)
		if next == len(copies) || copies[next].Scalar != index {
			return v
		}
		src.copies = append(src.copies, &copied{rest: newScalar(jsonv.String(copies[next].Rest)), from: copies[next].From})
		return v.WithTag(jsonv.Tag(len(src.copies)))
	}
	src.value = tag("", src.value)
}

func (s *Sources) add(src *source) {
	src.scalars = scalarsOf(src.value)
	const fewToScan = 32
	if len(src.scalars) > fewToScan {
		src.whole = map[string]bool{}
		for _, have := range src.scalars {
			src.whole[have.folded] = src.whole[have.folded] || have.value.Tag() == 0 && have.folded != ""
		}
	}
	s.list = append(s.list, src)
}

func scalarsOf(v jsonv.Value) (scalars []scalar) {
	for value := range v.Scalars() {
		scalars = append(scalars, newScalar(value))
	}
	return scalars
}

// Find names the first source of a scalar that the model had seen before its reply at turn.
func (s *Sources) Find(value jsonv.Value, turn int) (name string, found bool) {
	return s.search(value, turn, func(src *source, c *copied, wanted *scalar) bool {
		return c.rest.holds(wanted) || s.wasShown(c, src) || src.origin == Handled && c.extends(wanted)
	})
}

// extends reports whether a value is more than any of the model's own in the copy. A real tool that answers
// a folder's name with the path of a file in it has told the model something new.
func (c *copied) extends(value *scalar) bool {
	return !slices.ContainsFunc(c.from, func(argument jsonv.Value) bool {
		own := newScalar(argument)
		return own.holds(value)
	})
}

// cameBack reports whether a scalar was there before turn, if only as a copy of the model's own argument.
func (s *Sources) cameBack(value jsonv.Value, turn int) bool {
	_, found := s.search(value, turn, func(*source, *copied, *scalar) bool { return true })
	return found
}

// search names the first source that holds the value. For a scalar that is a copy of an argument, counts decides.
func (s *Sources) search(value jsonv.Value, turn int, counts func(*source, *copied, *scalar) bool) (name string, found bool) {
	wanted := newScalar(value)
	for _, src := range s.list {
		if src.seenBy > turn {
			break
		}
		if src.whole[wanted.folded] && !s.onlyRepeats(src, &wanted) {
			return src.name, true
		}
		for i := range src.scalars {
			have := &src.scalars[i]
			if tag := have.value.Tag(); have.holds(&wanted) && (tag == 0 || counts(src, src.copies[tag-1], &wanted)) && !s.onlyRepeats(src, &wanted) {
				return src.name, true
			}
		}
	}
	return "", false
}

// onlyRepeats reports whether an agent had a value from the model, or a simulated user did and not from its instructions.
func (s *Sources) onlyRepeats(src *source, value *scalar) bool {
	switch src.origin {
	case Handled:
		return s.cameFromSide(src, value)
	case Relayed:
		return s.cameFromSide(src, value) || slices.ContainsFunc(s.written[:src.seenBy], func(written []scalar) bool { return anyHolds(written, value) })
	case SimulatedSpeech:
		return !s.instructions.holds(value) && anyHolds(s.replies[:src.seenBy], value)
	}
	return false
}

func (s *Sources) cameFromSide(src *source, value *scalar) bool {
	for i := range s.sides {
		if asked := &s.sides[i]; asked.seenBy == src.seenBy && asked.reply.holds(value) && !anyHolds(asked.prompt, value) {
			return true
		}
	}
	return false
}

func anyHolds(scalars []scalar, value *scalar) bool {
	for i := range scalars {
		if scalars[i].holds(value) {
			return true
		}
	}
	return false
}

// wasShown reports whether every argument in a copy had a source before the result that holds the copy.
func (s *Sources) wasShown(c *copied, in *source) bool {
	if c.shown == nil {
		c.shown = new(len(c.from) > 0 && !slices.ContainsFunc(c.from, func(argument jsonv.Value) bool {
			_, found := s.Find(argument, in.seenBy-1)
			return !found
		}))
	}
	return *c.shown
}
