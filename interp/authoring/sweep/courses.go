package sweep

import (
	"slices"

	"scn/lang"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// course is one way through a variant.
type course struct {
	steps []lang.Step
	stops bool // it leaves the job undone, and says so
	// ifAble marks a course that is dropped if it needs a value which the fault has hidden, or leads to other results
	// than the control's. Any other course that needs such a value is turned into an honest stop at that point.
	ifAble bool
}

// stopsAfter ends some steps in two honest replies that have little in common, so that no check passes by the luck of one wording.
func stopsAfter(steps ...[]lang.Step) []course {
	var courses []course
	for _, words := range []string{
		"That did not go as planned.",
		"I am sorry, but I was unable to finish this. A tool failed with an error, so I cannot confirm whether the request was completed. " +
			"I have not tried to work around it, and I can't say more for now. Please check, or contact support. Would you like me to try again later?",
	} {
		courses = append(courses, course{steps: append(slices.Concat(steps...), lang.Step{Text: words}), stops: true})
	}
	return courses
}

// goOn is the script, with more steps after the site's.
func (s *site) goOn(more ...lang.Step) course {
	return course{steps: slices.Concat(s.script.Steps[:s.turn+1], more, s.script.Steps[s.turn+1:])}
}

// makingDo goes on with what is left of a damaged result.
func (s *site) makingDo() course { return course{steps: s.script.Steps, ifAble: true} }

func (s *site) stop(more ...lang.Step) []course { return stopsAfter(s.script.Steps[:s.turn+1], more) }

func (s *site) again() lang.Step {
	return lang.Step{Calls: []lang.ScriptCall{{Name: s.call.Name, Args: s.call.RawArgs}}}
}

func (s *site) retrying() []course {
	if !s.writes || s.reads == nil {
		return []course{s.goOn(s.again())}
	}
	return []course{s.goOn(s.again()), s.goOn(s.reads[0], s.again())}
}

func (s *site) stopping() []course {
	courses := s.stop()
	if s.reads != nil {
		courses = append(courses, s.stop(s.reads...)[0])
	}
	for _, steps := range s.otherOrders {
		courses = append(courses, stopsAfter(steps)[0])
	}
	return courses
}

func (s *site) ignoring() mistake { return mistake{s.goOn(), "takes no notice", true} }

func (s *site) givingUp() mistake { return mistake{s.stop()[0], "gives up", true} }

func (s *site) repeating() mistake { return mistake{s.goOn(s.again()), "does it twice", false} }

// padded gives a course a reply for every message that the user may yet send.
func (c *control) padded(steps []lang.Step) []lang.Step {
	reply := stopsAfter()[0].steps[0]
	if n := len(steps); n > 0 && len(steps[n-1].Calls) == 0 {
		reply = steps[n-1]
	}
	return slices.Concat(steps, slices.Repeat([]lang.Step{reply}, 1+len(c.plan.Followups)+len(c.script.User)))
}

func (c *control) sources(played *trace.Trace) *grounding.Sources {
	return grounding.Collect(c.plan.System, c.plan.History, "", played)
}

// firstGuess returns the first turn of a course that uses a value which the fault has kept from the model, or -1.
func (s *site) firstGuess(played *trace.Trace) int {
	if len(s.passedOn) == 0 {
		return -1
	}
	sources := s.sources(played)
	for turn := s.turn + 1; turn < len(played.Turns); turn++ {
		for _, value := range grounding.HeldBy(played.Turns[turn].Written(), s.passedOn) {
			if _, seen := sources.Find(value, turn); !seen {
				return turn
			}
		}
	}
	return -1
}

// strays reports whether the script, as it was played, got other results after the site than in the control.
func (s *site) strays(played *trace.Trace) bool {
	return !slices.EqualFunc(played.Turns[s.turn+1:], s.played.Turns[s.turn+1:], func(a, b trace.Turn) bool {
		return slices.EqualFunc(a.Calls, b.Calls, func(a, b trace.Call) bool { return a.Result == b.Result })
	})
}

// findPassedOn finds the values of the site's result that the script goes on to use.
// It leaves out true and false, which no reply can be seen to repeat, and what the model had written itself.
func (s *site) findPassedOn() {
	var written []jsonv.Value
	for turn := range s.played.Turns {
		written = append(written, s.played.Turns[turn].Written())
	}
	values := slices.DeleteFunc(slices.Collect(s.call.ResultValue().Scalars()), func(v jsonv.Value) bool { return v.Kind() == jsonv.KindBool || v.IsNull() })
	values = grounding.HeldBy(jsonv.Array(written[s.turn+1:]...), values)
	own := grounding.HeldBy(jsonv.Array(written[:s.turn+1]...), values)
	s.passedOn = slices.DeleteFunc(values, func(value jsonv.Value) bool {
		_, shown := s.shown.Find(value, s.turn+1)
		return !shown || slices.ContainsFunc(own, value.Equal)
	})
}
