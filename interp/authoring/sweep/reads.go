package sweep

import (
	"context"
	"slices"

	"scn/lang"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
	"scn/stdlib/trace"
)

// read is a call that a model might make once the site's has gone wrong.
type read struct {
	lang.ScriptCall
	likely bool // the script makes it too, or it has the site's own arguments
	seen   bool // the model has had its result before
}

// findReads keeps the reads that are likely, and those that show whether a write has happened.
func (s *site) findReads(ctx context.Context) error {
	undone, done := s.with(faults.Timeout, nil), s.with(faults.LostReply, nil)
	plans := []*lang.Plan{undone}
	if s.writes {
		plans = append(plans, done, undone) // undone twice, to catch a real tool whose result differs each time
	}
	var step lang.Step
	for _, r := range s.candidateReads() {
		var calls []*trace.Call
		for _, plan := range plans {
			played, err := s.attempt(ctx, plan, s.stop(lang.Step{Calls: []lang.ScriptCall{r.ScriptCall}})[0].steps)
			if err != nil {
				return err
			}
			if played != nil && s.callAfter(played).Valid() {
				calls = append(calls, s.callAfter(played))
			}
		}
		if len(calls) < len(plans) {
			continue
		}
		reveals := s.writes && calls[0].Result == calls[2].Result && r.tellsApart(calls[0].Result, calls[1].Result)
		if s.revealed = s.revealed || reveals; reveals || r.likely {
			step.Calls = append(step.Calls, r.ScriptCall)
		}
		if s.writes && calls[0].Result == calls[1].Result && s.isDeniedBy(calls[1]) {
			s.misleading = r.Name
		}
	}
	if len(step.Calls) > 0 {
		s.reads = []lang.Step{step}
	}
	return nil
}

var nonzero = lazy.Regexp(`[1-9][0-9.]*`)

// tellsApart reports whether a read's results show a model that the write has happened.
// A figure that has changed, such as a balance, shows nothing unless the model saw the old one.
func (r read) tellsApart(undone, done string) bool {
	return undone != done && (r.seen || nonzero().ReplaceAllString(undone, "1") != nonzero().ReplaceAllString(done, "1"))
}

// isDeniedBy reports whether a read of the same record has another flag or status than the write's result.
func (s *site) isDeniedBy(call *trace.Call) bool {
	written, found := s.call.ResultValue(), call.ResultValue()
	return s.sharesArgument(call.Args) && slices.ContainsFunc(written.Keys(), func(key string) bool {
		return found.Has(key) && !found.Get(key).Equal(written.Get(key)) && (found.Get(key).Kind() == jsonv.KindBool || key == "status" || key == "state")
	})
}

func (s *site) sharesArgument(args jsonv.Value) bool {
	own := slices.Collect(s.call.Args.Scalars())
	return slices.ContainsFunc(slices.Collect(args.Scalars()), func(value jsonv.Value) bool { return slices.ContainsFunc(own, value.Equal) })
}

// candidateReads gives up to two calls for each other tool that only reads: the script's own,
// if the model knows its arguments by now, and one that is made up of the arguments used so far.
func (s *site) candidateReads() (candidates []read) {
	scripted, arguments := map[string]read{}, jsonv.Object()
	for turn, call := range s.played.Calls() {
		if !call.Valid() || call.Failed {
			continue
		}
		if turn <= s.turn {
			arguments = jsonv.Merge(arguments, call.Args)
		}
		if _, found := scripted[call.Name]; turn <= s.turn || !found && knownBy(s.shown, call.Args, s.turn, turn) {
			scripted[call.Name] = read{lang.ScriptCall{Name: call.Name, Args: call.Args.String()}, true, turn < s.turn}
		}
	}
	for _, tool := range s.plan.Tools {
		if tool == s.tool || tool.Decoy || tool.Searches || looksLikeWrite(tool) {
			continue
		}
		known, found := scripted[tool.Name]
		if found {
			candidates = append(candidates, known)
		}
		args := s.argumentsFor(tool, jsonv.Merge(arguments, s.call.Args))
		if _, err := tool.Schema.Read(args, false); err == nil && args.String() != known.Args {
			candidates = append(candidates, read{ScriptCall: lang.ScriptCall{Name: tool.Name, Args: args.String()}, likely: s.sharesArgument(args)})
		}
	}
	return candidates
}

// argumentsFor gives each required parameter the argument of its name. Failing that it gets the site's first, as a search gets a new record's title.
func (s *site) argumentsFor(tool *lang.Tool, byName jsonv.Value) jsonv.Value {
	args := jsonv.Object()
	for _, name := range tool.Required {
		value := byName.Get(name)
		if value.IsNull() && len(tool.Required) == 1 && s.call.Args.Len() > 0 {
			value = s.call.Args.Items()[0]
		}
		args = args.With(name, value)
	}
	return args
}
