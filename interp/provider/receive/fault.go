package receive

import (
	"slices"

	"scn/interp/provider"
	"scn/interp/provider/internal/ollama"
	"scn/interp/provider/wire"
	"scn/stdlib/lazy"
)

var (
	saysBadCall = lazy.Regexp(`(?i)failed to parse tool call|error parsing tool call|failed to parse input at pos|` +
		`model produced output that does not match|MALFORMED_FUNCTION_CALL|tool call validation failed|failed to call a function`)
	// saysBadArgs is what llama.cpp says both of the model's new call and of one in the history.
	saysBadArgs    = lazy.Regexp(`(?i)failed to parse tool call arguments`)
	saysTokenLimit = lazy.Regexp(`(?i)max_tokens or model output limit was reached|token repeat limit reached`)
)

// ending is how an error ends the model's turn.
type ending struct {
	finish provider.Finish
	detail string
}

// ofModel returns the Failure for an error that describes the model's output,
// or nil. It comes before any other reading of the error, so that neither its
// status nor the model's own words in it can lead to a second draw.
func (r *reader) ofModel(c *wire.Complaint) *Failure {
	finish := r.finishIn(c)
	if finish == provider.Complete {
		return nil
	}
	r.ending = ending{finish, c.Message}
	if c.Generation != "" {
		r.ending.detail += "; the model wrote: " + c.Generation
	}
	failed := Lasting(provider.KindBadReply, "", "")
	failed.OfModel = true
	if r.Status/100 != 2 && !c.Has(wire.MalformedCall) && saysBadArgs().MatchString(c.Message) && slices.ContainsFunc(r.turn.Request.Messages, holdsBadArgs) {
		failed.Rejection = &wire.Rejection{Crashed: true}
	}
	return failed
}

// finishIn returns the end of a reply that an error stands for, or Complete if it is about something else.
func (r *reader) finishIn(c *wire.Complaint) provider.Finish {
	hasTools, begun := len(r.turn.Request.Tools) > 0, r.turn.Spoke
	switch {
	case c.Has(wire.Refusal), begun && c.Has(wire.Filtered):
		return provider.Refused
	case c.Has(wire.MalformedCall), hasTools && saysBadCall().MatchString(c.Message), hasTools && ollama.SaysBadCall(c, r.Status, r.turn.Software):
		return provider.MalformedCall
	case c.Has(wire.OutputCut), begun && c.Has(wire.ContextFull), saysTokenLimit().MatchString(c.Message):
		return provider.Truncated
	}
	return provider.Complete
}

func holdsBadArgs(m provider.Message) bool {
	return slices.ContainsFunc(m.Calls, func(call provider.Call) bool { return !wire.IsObject(wire.ArgsAsString(call.Args)) })
}
