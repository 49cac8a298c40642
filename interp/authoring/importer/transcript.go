package importer

import (
	"fmt"
	"slices"

	"scn/interp/authoring/internal/chatlog"
	"scn/interp/authoring/internal/hclout"
	"scn/interp/provider/transcript"
	"scn/lang"
	"scn/lang/schema"
	"scn/lang/tooldefs"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// replay is a log on its way to becoming a scenario.
type replay struct {
	*transcript.Transcript
	notes
	tools   []*tool
	byName  map[string]*tool // by the name in the log, and by that in the scenario
	history []trace.Turn
	logged  []trace.Turn // the turns after the history, as they were
	wanted  []trace.Turn // the same, without the calls that scn would reject

	loggedCalls string // the name of the local that lists the wanted calls
	// unprovable is set if a trial rejected a call by a schema that the record lacks, so that no script can repeat the mistake.
	unprovable bool
}

// newReplay readies a conversation. Its first until replies, with what came before and the results of their calls, are the history.
func newReplay(log *chatlog.Conversation, until int) (*replay, error) {
	if most := len(log.Turns) - log.History - 1; until < 0 || until > most {
		return nil, fmt.Errorf("--until must be from 0 to %d for this log, which leaves the model a turn to play", most)
	}
	r := &replay{Transcript: log.Transcript, loggedCalls: "logged_calls"}
	for _, note := range log.Notes {
		r.addf("%s", note)
	}
	r.adoptTools()
	r.judgeCalls()
	r.divide(log.History + until)
	return r, nil
}

func (r *replay) adoptTools() {
	r.skipped(r.Tools.Skipped)
	definitions := r.Tools.Tools
	if len(definitions) == 0 {
		seen := map[string]bool{}
		for _, call := range callsOf(r.Turns) {
			if !seen[call.Name] && call.Rejected != trace.UnknownTool {
				seen[call.Name] = true
				definitions = append(definitions, tooldefs.Definition{Name: call.Name, Schema: jsonv.Object(jsonv.Pair("type", jsonv.String("object")))})
				r.addf("The log defines no tools, so those that it calls have no description and take any arguments.")
			}
		}
	}
	r.tools, r.byName = adopt(definitions, &r.notes), map[string]*tool{}
	for _, t := range r.tools {
		r.byName[t.sourceName], r.byName[t.Name] = t, t
		if t.Deferred {
			t.Deferred = false
			r.addf("Deferred tools are offered from the start, since a provider's own search cannot be replayed.")
		}
	}
}

// judgeCalls decides each call as a trial would, and gives a valid one the Args that a check would see.
func (r *replay) judgeCalls() {
	for turn, call := range (&trace.Trace{Turns: r.Turns}).Calls() {
		if call.Rejected == trace.NotRun {
			call.Result, call.Rejected = resultToDo, ""
			r.addf("The log has no result for %s in turn %d. Fill in its TODO.", jsonv.Abridge(call.Name), turn+1)
		}
		t := r.byName[call.Name]
		if t == nil {
			call.Rejected, call.Problem = trace.UnknownTool, "the log does not define that tool"
			continue
		}
		args, err := jsonv.Parse(call.RawArgs)
		call.Name, call.Args = t.Name, args
		if err == nil {
			call.Args, err = t.compiled.Read(args, t.Strict)
		}
		if err != nil {
			call.Rejected, call.Problem = trace.InvalidArgs, err.Error()
		}
		r.unprovable = r.unprovable || err == nil && !call.Valid()
	}
}

func (r *replay) divide(until int) {
	sendable := func(call trace.Call) bool { return call.Args.Kind() == jsonv.KindObject }
	r.history, r.logged = r.keep(r.Turns[:until], 0, "the history", sendable), slices.Clone(r.Turns[until:])
	if last := len(r.history) - 1; last >= 0 && !transcript.Replied(r.history[last]) {
		r.logged[0].User, r.history = transcript.Join(r.history[last].User, r.logged[0].User), r.history[:last]
	}
	for i := 1; i < len(r.logged); i++ {
		if r.logged[i].User != "" && len(r.logged[i-1].Calls) > 0 {
			r.addf("The user's message %s is left out: it came straight after a tool's result, which only a history can show. --until %d keeps it.",
				jsonv.String(r.logged[i].User).Brief(), until+i)
			r.logged[i].User = ""
		}
	}
	r.wanted = r.keep(r.logged, until, "the mocks and the reference script", func(call trace.Call) bool { return call.Valid() })
}

// keep returns turns with only some of their calls. A reply that loses them
// all goes too, and hands its user's message on to the next turn.
func (r *replay) keep(turns []trace.Turn, before int, where string, keeps func(trace.Call) bool) (kept []trace.Turn) {
	waiting := ""
	for i, turn := range turns {
		calls := turn.Calls
		turn.User, turn.Calls, waiting = transcript.Join(waiting, turn.User), nil, ""
		for _, call := range calls {
			if keeps(call) {
				turn.Calls = append(turn.Calls, call)
			} else {
				r.addf("The call to %s in turn %d is left out of %s: %s.", jsonv.Abridge(call.Name), before+i+1, where, call.Problem)
			}
		}
		if len(calls) > 0 && len(turn.Calls) == 0 {
			waiting = turn.User
		} else {
			kept = append(kept, turn)
		}
	}
	if waiting != "" {
		kept = append(kept, trace.Turn{User: waiting})
	}
	return kept
}

func callsOf(turns []trace.Turn) (calls []trace.Call) {
	for _, turn := range turns {
		calls = append(calls, turn.Calls...)
	}
	return calls
}

func (r *replay) write(file *hclout.Block, name string) {
	r.writeLoggedCalls(file)
	scenario := file.Gap().Block("scenario", name).Text("demo", "reference")
	scenario.Gap().Text("system", r.System).Text("user", r.logged[0].User)
	r.writeSettings(scenario.Gap())
	if len(r.history) > 0 {
		history := scenario.Gap().Block("history")
		for _, turn := range r.history {
			if turn.User != "" {
				history.Block("user").Text("text", turn.User)
			}
			for i, block := range writeReply(history, turn) {
				writeOutcome(block, "result", turn.Calls[i])
			}
		}
	}
	for _, turn := range r.logged[1:] {
		if turn.User != "" {
			scenario.Gap().Block("followup").Text("text", turn.User)
		}
	}
	for _, t := range r.tools {
		r.writeMocks(t.declare(scenario), t)
	}
	asksForAnswer := r.writeAnswer(scenario)
	r.writeChecks(scenario)
	r.writeToDo(scenario, asksForAnswer)
	writeScript(scenario.Gap().Block("script", "reference"), r.wanted)
	r.writeMistakes(scenario)
}

func (r *replay) writeSettings(scenario *hclout.Block) {
	const spareTurns = 2
	if !r.Temperature.IsNull() {
		scenario.Set("temperature", r.Temperature)
	}
	if limit, _ := r.MaxTokens.Int(); limit > 0 { // local servers take -1 for no limit
		scenario.Set("max_tokens", r.MaxTokens)
	}
	if turns := len(r.logged) + spareTurns; turns > lang.DefaultMaxTurns {
		scenario.Set("max_turns", jsonv.Int(max(len(r.logged), min(turns, lang.MostTurns))))
	}
	if r.ParallelCalls.Kind() == jsonv.KindBool {
		scenario.Set("parallel_calls", r.ParallelCalls)
	}
	if len(r.tools) > 0 {
		scenario.Text("tool_choice", r.toolChoice())
	}
}

// toolChoice keeps a choice that was made for the last request only if it suits the scenario's first.
func (r *replay) toolChoice() string {
	choice, opening := r.ToolChoice, r.wanted[0]
	suits := !transcript.Replied(opening)
	switch t := r.byName[choice]; {
	case choice == "" || choice == "auto":
		suits = true
	case choice == "none":
		suits = len(callsOf(r.wanted)) == 0
	case choice == "required":
		suits = suits || len(opening.Calls) > 0
	case t != nil:
		choice = t.Name
		suits = suits || len(opening.Calls) > 0 && opening.Calls[0].Name == choice
	default:
		suits = false
	}
	if !suits {
		r.addf("The tool_choice %q is left out: it held for the last request, and does not suit the first.", jsonv.Abridge(choice))
		return ""
	}
	return choice
}

// writeAnswer asks for structured output only if the log has a reply with which the reference script can pass.
func (r *replay) writeAnswer(scenario *hclout.Block) (written bool) {
	if r.AnswerSchema.IsNull() {
		return false
	}
	compiled, _ := schema.Compile(r.AnswerSchema)
	answer, err := jsonv.Parse(r.wanted[len(r.wanted)-1].Text)
	if compiled != nil && err == nil && r.AnswerSchema.Kind() == jsonv.KindObject {
		native := fitsStrict(compiled, "answer", &r.notes)
		if _, err := compiled.Read(answer, native); err == nil {
			writeSchema(scenario.Gap().Block("answer").Flag("native", native), "field", r.AnswerSchema)
			return true
		}
	}
	r.addf("The schema for the reply is left out, since the log has no final reply that fits it. An answer block would ask for it.")
	return false
}

// writeMistakes keeps the rejected calls in a script of their own, which shows that the checklist catches them.
func (r *replay) writeMistakes(scenario *hclout.Block) {
	var fails []string
	for _, call := range callsOf(r.logged) {
		if check := checks.Reporting(call.Rejected); !call.Valid() && !slices.Contains(fails, check) {
			fails = append(fails, check)
		}
	}
	if len(fails) > 0 && !r.unprovable {
		writeScript(scenario.Gap().Block("script", "as_logged").Set("fails", jsonv.Strings(append(fails, trajectoryCheck)...)), r.logged)
	}
}
