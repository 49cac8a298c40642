package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/judge"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/simulate"
	"scn/interp/term"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// maxShown is the most bytes of a tool's result, a slip or a state. More would bury the conversation, and the record has all of it.
const maxShown = 4000

// transcripts lays out the parts of one trial after another.
type transcripts struct {
	*page
	system  string   // the system prompt that was last shown in full
	grading *Grading // of the trial at hand
}

func (p *transcripts) heading(t *record.Trial) {
	standing := map[verdict.Outcome]summary.Standing{verdict.Pass: summary.Passed, verdict.Fail: summary.FellShort, verdict.Error: summary.Incomplete}[t.Outcome]
	route := summary.RouteOf(t)
	p.Write(p.Dim(strings.Repeat("─", p.Columns())) + "\n")
	p.Line(p.Bold(p.paint(standing, strings.ToUpper(string(t.Outcome))))+"  ",
		fmt.Sprintf("%s, repeat %d, on %s", p.Bold(term.Line(t.Name())), t.Repeat, term.Line(route.String())))

	var facts []string
	if t.ReusedFrom != nil {
		facts = append(facts, "reused")
	}
	if t.ServedModel != "" && !t.Scripted {
		facts = append(facts, "served by "+layout.Brief(t.ServedModel))
	}
	if !t.TurnsUnknown {
		facts = append(facts, layout.Count(len(t.Turns), "turn"))
	}
	if u := t.TotalUsage; u != nil {
		facts = append(facts, fmt.Sprintf("%d tokens in, %d out", u.Input, u.Output))
	}
	if millis, ok := t.Time(); ok {
		facts = append(facts, layout.Duration(float64(millis)))
	}
	if t.Cost != nil {
		facts = append(facts, "cost "+layout.Money(*t.Cost))
	}
	for _, line := range append([]string{strings.Join(facts, " · ")}, Bills(t)...) {
		if line != "" {
			p.Line(strings.Repeat(" ", len(t.Outcome)+2), p.Dim(layout.Brief(line)))
		}
	}
	p.Paragraph()
}

// say writes clean text beside its speaker. Nothing else starts at the margin,
// so a model cannot pass its words off as another's. Piped text is not
// wrapped, so that it can be searched.
func (p *transcripts) say(speaker, text string) {
	style := p.Style
	if style.Piped {
		style.Width = math.MaxInt32
	}
	p.Write(style.Hang(p.Dim(fmt.Sprintf("%-9s", speaker)), strings.TrimRight(text, "\n")) + "\n")
}

func (p *transcripts) conversation(t *record.Trial, plan *record.Plan) {
	p.setting(t.System(plan.System), plan.History)
	for _, attempt := range t.Abandoned {
		p.aside("first tried on " + layout.Brief(attempt.Provider))
		p.turns(attempt.Turns, scene{witness: "server"})
		p.say("error", p.Warn(layout.Brief(attempt.Error)))
		p.aside("abandoned, and started again")
	}
	own := scene{witness: "server", marks: p.grading.Marks}
	if t.Stop == trace.StopCrash {
		own.witness = "process"
	}
	if t.Simulation != nil {
		own.slips = t.Simulation.Slips
	} else if slices.ContainsFunc(t.Turns, func(turn trace.Turn) bool { return turn.Simulated }) {
		p.aside("the script speaks for the simulated user")
	}
	p.turns(t.Turns, own)
	switch t.Stop {
	case "", trace.StopReply:
	case trace.StopUserLimit:
		p.aside("stopped: max_turns was reached, and the simulated user had more to say")
	default:
		p.aside("stopped: " + layout.Brief(string(t.Stop)))
	}
	if t.Stderr != "" {
		p.say("stderr", term.Clean(t.Stderr))
	}
	p.state(t)
}

func (p *transcripts) setting(system string, history []trace.Turn) {
	marks := p.grading.Marks[judge.Spot{Part: judge.System}]
	if system == p.system && system != "" && marks == nil {
		p.say("system", p.Dim("(as above)"))
	} else if system != "" {
		p.say("system", p.marked(system, marks, math.MaxInt))
	}
	p.system = system
	if len(history) > 0 {
		p.aside("history, sent as if it had happened")
		p.turns(history, scene{witness: "server", history: true, marks: p.grading.Marks})
		p.aside("the trial starts here")
	}
}

func (p *transcripts) aside(text string) { p.Line("", p.Dim("["+text+"]")) }

// scene is what goes with a list of turns.
type scene struct {
	witness string // who gave each turn's Detail
	history bool
	marks   map[judge.Spot][]judge.Mark
	slips   []simulate.Slip
}

func (p *transcripts) turns(turns []trace.Turn, s scene) {
	slipsBefore := func(turn int) {
		for ; len(s.slips) > 0 && s.slips[0].Turn <= turn; s.slips = s.slips[1:] {
			p.say("slip", p.Warn("[never sent to the model: "+layout.Brief(s.slips[0].Problem)+"]")+"\n"+p.marked(s.slips[0].Reply, nil, maxShown))
		}
	}
	played := &trace.Trace{Turns: turns}
	for i := range turns {
		slipsBefore(i)
		p.turn(played, i, s.witness, func(call int, part judge.Part) []judge.Mark {
			return s.marks[judge.Spot{History: s.history, Turn: i, Call: call, Part: part}]
		})
	}
	slipsBefore(math.MaxInt)
}

func (p *transcripts) turn(played *trace.Trace, index int, witness string, marks func(call int, part judge.Part) []judge.Mark) {
	turn := &played.Turns[index]
	if turn.User != "" {
		speaker := "user"
		if turn.Simulated {
			speaker = "sim user"
		}
		p.say(speaker, p.marked(turn.User, marks(0, judge.User), math.MaxInt))
	}
	if len(turn.Approves) > 0 {
		p.aside("this approves " + layout.Brief(strings.Join(turn.Approves, ", ")))
	}
	p.briefing(played, index)
	if turn.Reasoning != "" {
		p.say("thinks", p.marked(turn.Reasoning, nil, math.MaxInt))
	}
	switch {
	case turn.ModelText != "":
		p.say("model", p.marked(turn.ModelText, marks(0, judge.Beside), math.MaxInt))
	case turn.IsAnswer && turn.Text != "":
	case turn.Text != "":
		p.say("model", p.marked(turn.Text, marks(0, judge.Words), math.MaxInt))
	case len(turn.Calls) == 0:
		p.say("model", p.Dim("(no text)"))
	}
	// All the calls of a reply come first: the model made them before it saw any result.
	for i, call := range turn.Calls {
		name := strings.ReplaceAll(p.marked(call.Name, marks(i, judge.Tool), math.MaxInt), "\n", `\n`)
		p.say("calls", p.Bold(name)+" "+p.marked(call.RawArgs, marks(i, judge.Arguments), math.MaxInt))
	}
	for i := range turn.Calls {
		call := &turn.Calls[i]
		p.say("result", p.tags(call)+p.marked(call.Result, marks(i, judge.Result), maxShown))
	}
	if turn.IsAnswer && turn.Text != "" {
		p.say("agent", p.marked(turn.Text, marks(0, judge.Words), math.MaxInt))
	}
	if turn.Detail != "" {
		p.say(witness, term.Clean(turn.Detail))
	}
}

// briefing shows what an agent put before its model.
func (p *transcripts) briefing(played *trace.Trace, turn int) {
	const mostNamed = 20
	for _, text := range played.Added(turn) {
		p.say("added", p.marked(text, nil, maxShown))
	}
	if names := group.Names(played.Turns[turn].Tools, func(t trace.Tool) string { return t.Name }); len(names) > 0 && played.HasAgentsPrompt() {
		p.say("tools", p.Dim(term.Line(layout.List(names, mostNamed))))
	}
}

func (p *transcripts) tags(call *trace.Call) (tags string) {
	tag := func(what, which string) {
		if which != "" {
			tags += p.Warn("["+what+": "+term.Line(which)+"]") + " "
		}
	}
	if call.Real {
		tags = p.Dim("[real]") + " "
	}
	tag("injected", call.Injected)
	tag("rejected", string(call.Rejected))
	tag("id", string(call.IDFault))
	return tags
}

// marked cleans a text, and brackets what the judge quoted. The text's own
// brackets of that shape become escapes, so that it cannot forge a mark.
func (p *transcripts) marked(text string, marks []judge.Mark, limit int) string {
	var out strings.Builder
	for _, piece := range Excerpt(text, marks, limit) {
		clean := strings.ReplaceAll(strings.ReplaceAll(term.Clean(piece.Text), "⟦", `\u27e6`), "⟧", `\u27e7`)
		switch {
		case piece.Gap:
			clean = p.Dim(clean)
		case piece.Quotes != nil:
			clean = p.Marked("⟦"+clean+"⟧") + p.Dim(strings.ReplaceAll(fmt.Sprint(piece.Quotes), " ", ","))
		}
		out.WriteString(clean)
	}
	return out.String()
}

// state shows the change or, from a record that lacks it, the final state.
func (p *transcripts) state(t *record.Trial) {
	const mostChanges, longestValue = 20, 200
	changes := StateChanges(t, mostChanges, longestValue)
	for i, change := range changes {
		changes[i] = term.Line(change)
	}
	if len(changes) > 0 {
		p.say("state", strings.Join(changes, "\n"))
	} else if t.StatePatch == nil && HasState(t) {
		p.say("state", p.Dim("[at the end] ")+p.marked(t.State.String(), nil, maxShown))
	}
}

// wire does not wrap the bodies, so that they can be copied.
func (p *transcripts) wire(exchanges []provider.Exchange) {
	if len(exchanges) == 0 {
		p.aside("no request was recorded")
	}
	body := func(text []byte) {
		if len(text) > 0 {
			p.Write(strings.TrimRight(term.Clean(string(text)), "\n") + "\n")
		}
	}
	for _, e := range exchanges {
		p.Paragraph()
		request := "> POST " + term.Line(e.URL)
		if e.Role != role.Model {
			request += " (" + RoleName(e.Role) + ")"
		}
		p.Write(p.Bold(request) + "\n")
		body(e.Request)
		status := "no response"
		if e.Status != 0 {
			status = fmt.Sprint(e.Status)
		}
		p.Write(p.Bold(fmt.Sprintf("< %s after %s", status, layout.Duration(float64(e.Elapsed)))) + "\n")
		body(e.Response)
		if e.Error != "" {
			p.Line(p.Warn("! "), term.Line(e.Error))
		}
	}
}

func (p *transcripts) findings(t *record.Trial) {
	p.Paragraph()
	var passed []string
	for _, result := range t.Checks {
		switch grades := p.grading.Checks[result.Name]; {
		case len(grades) > 0:
			p.judged(result, grades)
		case result.Status == checks.Pass:
			passed = append(passed, term.Line(result.Name))
		case result.Status == checks.Fail:
			p.Line(p.Bad("✗ "), p.Bold(term.Line(result.Name)))
			p.Reasons("  ", result)
		default:
			p.Line(p.Dim("- "), p.Dim(strings.TrimSuffix(term.Line(result.Name)+" is blocked: "+layout.Brief(result.Detail), ": ")))
		}
	}
	if len(passed) > 0 {
		p.Line(p.Good("✓ "), p.Dim(strings.Join(passed, ", ")))
	}
	if t.Trouble != nil {
		p.Line(p.Warn("broke off: "), term.Line(t.Trouble.Error))
	}
	if t.Error != nil {
		p.Line(p.Warn(ErrorTitle(summary.ProblemOf(t).Role)+": "), term.Line(*t.Error))
	}
	for _, note := range t.Notes {
		p.Line(p.Dim("note: "), term.Line(note))
	}
}

// judged gives every grade of a check, since a pass is a judge's word too.
func (p *transcripts) judged(result checks.Result, grades []Grade) {
	name := p.Bold(term.Line(result.Name))
	switch result.Status {
	case checks.Pass:
		p.Line(p.Good("✓ "), name)
	case checks.Fail:
		p.Line(p.Bad("✗ "), name)
	default:
		p.Line(p.Warn("- "), name+" is blocked")
	}
	p.Source("  ", result)
	if result.Message != "" && result.Status == checks.Fail {
		p.Line("  ", p.Bad(layout.Brief(layout.Expression(result.Message))))
	}
	for _, grade := range grades {
		p.grade("  ", grade, term.Line)
	}
}

// variant says how a sweep changed the checklist of one trial.
func (p *transcripts) variant(t *record.Trial, plan *record.Plan) {
	if t.MissedFault {
		p.Line(p.Dim("note: "), "the trial never met the variant's fault, so it was held to every check")
	} else if len(plan.Unfair) > 0 {
		p.Line(p.Dim("left out: "), term.Line(strings.Join(plan.Unfair, ", ")))
	}
}
