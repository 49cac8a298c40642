package report

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/probe"
	"scn/interp/term"
	"scn/stdlib/trace"
)

// Probes writes a table of the results, and below it what went wrong.
func Probes(w io.Writer, results []probe.Result, style term.Style) error {
	p := &page{Style: style}
	table := term.Table{Header: []string{"model", "provider", "protocol", "status", "first token", "total"}, Right: []int{4, 5, 6}}
	tools := slices.ContainsFunc(results, func(r probe.Result) bool { return r.Tools != nil })
	if tools {
		table.Header = append(table.Header, "tools")
	}
	for _, r := range results {
		row := []string{term.Line(r.Model), term.Line(r.Provider), r.Protocol, p.status(r.Status), probeTime(r.TTFB), probeTime(r.Latency), probeTime(r.Tools)}
		table.Add(row[:len(table.Header)]...)
	}
	if style.Piped {
		style.Width = table.Width() // a status stays on the line of its model
	}
	p.write(table.Render(style))
	for _, r := range results {
		if r.Error != nil || len(r.Notes) > 0 {
			p.paragraph()
			p.line("", p.Bold(probed(r)))
			p.probeDetails(r)
		}
	}
	return p.flush(w)
}

// ProbeChange writes a result as one event of a watch.
func ProbeChange(w io.Writer, r probe.Result, style term.Style) error {
	p := &page{Style: style}
	line := p.Dim(r.At.Local().Format(time.DateTime)) + "  " + probed(r) + " is " + p.status(r.Status)
	if r.Latency != nil {
		line += ": first token " + probeTime(r.TTFB) + ", total " + probeTime(r.Latency)
	}
	p.write(line + "\n")
	p.probeDetails(r)
	return p.flush(w)
}

// ProbeLines writes a line of JSON for each result.
func ProbeLines(w io.Writer, results ...probe.Result) error {
	encoder := jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true))
	for _, r := range results {
		if err := json.MarshalEncode(encoder, r); err != nil {
			return err
		}
	}
	return nil
}

func probed(r probe.Result) string {
	return term.Line(strings.TrimSuffix(r.Model+" on "+r.Provider+" ("+r.Protocol+")", " ()"))
}

func (p *page) probeDetails(r probe.Result) {
	say := func(text string) { p.line("  ", text) }
	if p.Piped { // a message stays on one line, so that it can be searched
		say = func(text string) { p.write("  " + text + "\n") }
	}
	if r.Error != nil {
		say(term.Line(*r.Error))
	}
	for _, note := range r.Notes {
		say(p.Dim("note: ") + brief(note))
	}
}

func (p *page) status(status probe.Status) string {
	switch status {
	case probe.Healthy:
		return p.Good(string(status))
	case probe.Degraded:
		return p.Warn(string(status))
	default:
		return p.Bad(string(status))
	}
}

func probeTime(millis *trace.Millis) string {
	if millis == nil {
		return unknown
	}
	return duration(float64(*millis))
}
