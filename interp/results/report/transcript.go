package report

import (
	"fmt"
	"math"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/interp/term"
	"scn/interp/verdict"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// transcripts lays out the parts of one trial after another.
type transcripts struct {
	*page
	system string // the system prompt that was last shown in full
}

func (p *transcripts) heading(t *record.Trial) {
	standing := map[verdict.Outcome]summary.Standing{verdict.Pass: summary.Passed, verdict.Fail: summary.FellShort, verdict.Error: summary.Incomplete}[t.Outcome]
	route := summary.Route{Model: t.Model, Provider: t.Provider, Protocol: t.Protocol, Stream: t.Stream, Scripted: t.Scripted}
	p.Write(p.Dim(strings.Repeat("─", p.Columns())) + "\n")
	p.Line(p.Bold(p.paint(standing, strings.ToUpper(string(t.Outcome))))+"  ",
		fmt.Sprintf("%s, repeat %d, on %s", p.Bold(term.Line(t.Name())), t.Repeat, term.Line(route.String())))

	var facts []string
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
	if len(facts) > 0 {
		p.Line(strings.Repeat(" ", len(t.Outcome)+2), p.Dim(strings.Join(facts, " · ")))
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
	if plan != nil {
		p.setting(plan)
	}
	for _, attempt := range t.Abandoned {
		p.aside("first tried on " + layout.Brief(attempt.Provider))
		p.turns(attempt.Turns, "server")
		p.say("error", p.Warn(layout.Brief(attempt.Error)))
		p.aside("abandoned, and started again")
	}
	witness := "server"
	if t.Stop == trace.StopCrash {
		witness = "process"
	}
	p.turns(t.Turns, witness)
	if t.Stop != "" && t.Stop != trace.StopReply {
		p.aside("stopped: " + layout.Brief(string(t.Stop)))
	}
	if t.Stderr != "" {
		p.say("stderr", term.Clean(t.Stderr))
	}
}

func (p *transcripts) setting(plan *record.Plan) {
	if plan.System != p.system && plan.System != "" {
		p.say("system", term.Clean(plan.System))
	} else if plan.System != "" {
		p.say("system", p.Dim("(as above)"))
	}
	p.system = plan.System
	if len(plan.History) > 0 {
		p.aside("history, sent as if it had happened")
		p.turns(plan.History, "server")
		p.aside("the trial starts here")
	}
}

func (p *transcripts) aside(text string) { p.Line("", p.Dim("["+text+"]")) }

// turns gives each turn's Detail to witness, who said how it ended.
func (p *transcripts) turns(turns []trace.Turn, witness string) {
	for i := range turns {
		turn := &turns[i]
		if turn.User != "" {
			p.say("user", term.Clean(turn.User))
		}
		if len(turn.Approves) > 0 {
			p.aside("this approves " + layout.Brief(strings.Join(turn.Approves, ", ")))
		}
		if turn.Reasoning != "" {
			p.say("thinks", term.Clean(turn.Reasoning))
		}
		if turn.Text != "" {
			p.say("model", term.Clean(turn.Text))
		} else if len(turn.Calls) == 0 {
			p.say("model", p.Dim("(no text)"))
		}
		// All the calls of a reply come first: the model made them before it saw any result.
		for _, call := range turn.Calls {
			p.say("calls", p.Bold(term.Line(call.Name))+" "+term.Clean(call.RawArgs))
		}
		for j := range turn.Calls {
			p.say("result", p.result(&turn.Calls[j]))
		}
		if turn.Detail != "" {
			p.say(witness, term.Clean(turn.Detail))
		}
	}
}

func (p *transcripts) result(call *trace.Call) string {
	var tags string
	tag := func(what, which string) {
		if which != "" {
			tags += p.Warn("["+what+": "+term.Line(which)+"]") + " "
		}
	}
	tag("injected", call.Injected)
	tag("rejected", string(call.Rejected))
	tag("id", string(call.IDFault))
	// An oversized result would bury the conversation. The wire has all of it.
	const longest = 4000
	result := call.Result
	if len(result) > longest {
		return tags + term.Clean(strings.ToValidUTF8(result[:longest], "")) + p.Dim(fmt.Sprintf("… (%d bytes in all)", len(result)))
	}
	return tags + term.Clean(result)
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
		p.Write(p.Bold("> POST "+term.Line(e.URL)) + "\n")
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
		switch result.Status {
		case checks.Pass:
			passed = append(passed, term.Line(result.Name))
		case checks.Fail:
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
		p.Line(p.Warn("error: "), term.Line(*t.Error))
	}
	for _, note := range t.Notes {
		p.Line(p.Dim("note: "), term.Line(note))
	}
}
