package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// EmptyTurn is sent back in place of a turn in which the model said nothing.
// Services reject an empty message, and chat templates reject a missing one.
const EmptyTurn = "(empty reply)"

// Turn is a reply while it is being read. A Decoder appends to its Text,
// Reasoning, Calls and Echo, which begin with what a paused turn already held.
type Turn struct {
	provider.Reply

	Request  *provider.Request
	Settings jsonv.Value // as sent
	Notes    []string    // the server's deviations, and hints

	Heard    Text // every piece of the model's output, in the order of arrival
	InPieces bool // the reply came as a series of events
	Spoke    bool // a token has arrived
	Ended    bool // the stream has said that nothing follows

	Paused      bool   // the server wants another request, to go on with this turn
	ResumeToken string // what that request must quote, if anything

	ids     map[string]bool // true for this turn's ids, false for earlier ones
	madeIDs int
	misread string // the first field that could not be read
}

// NewTurn begins the turn that answers d.
func NewTurn(d *Draft) *Turn {
	t := &Turn{Request: &d.Request, Settings: d.Settings}
	if before := d.Paused; before != nil {
		t.Text, t.Reasoning, t.ServedModel = before.Text, before.Reasoning, before.ServedModel
		t.Calls, t.Echo = slices.Clip(before.Calls), slices.Clip(before.Echo)
	}
	return t
}

// Note records, once, how the server departed from its protocol.
func (t *Turn) Note(text string) {
	if !slices.Contains(t.Notes, text) {
		t.Notes = append(t.Notes, text)
	}
}

// Hear records a piece of the model's output, unless it is empty.
func (t *Turn) Hear(piece gjson.Result) {
	if piece.Str != "" {
		t.Spoke = true
		t.Heard.Add(piece)
	}
}

// Served records the model that the server names, unless it names none.
func (t *Turn) Served(model gjson.Result) {
	if model.Str != "" && model.Str != t.ServedModel {
		t.ServedModel = strings.Clone(model.Str) // or it would pin the whole body in memory
	}
}

// Count records usage. Zeros are how gateways say that they do not know:
// no prompt is free, and nor is a reply that holds anything.
func (t *Turn) Count(usage trace.Usage) {
	known := usage.Input > 0 && (usage.Output > 0 || t.Silent())
	if known && min(usage.Cached, usage.CacheWrite, usage.Output, usage.Reasoning) >= 0 {
		t.Usage = &usage
	}
}

// CountWithTotal is Count for OpenAI's protocols, on which some servers leave
// reasoning out of the output, against the rule.
func (t *Turn) CountWithTotal(usage trace.Usage, total int64) {
	const note = "the server left reasoning out of its count of output tokens, so it was added"
	if total > usage.Input+usage.Output {
		usage.Output = total - usage.Input
		t.Note(note)
	} else if usage.Reasoning > usage.Output {
		usage.Output += usage.Reasoning
		t.Note(note)
	}
	t.Count(usage)
}

// Silent reports whether the turn has neither calls nor text.
func (t *Turn) Silent() bool { return len(t.Calls) == 0 && strings.TrimSpace(t.Text) == "" }

// ExpectCalls is for a reply whose finish reason announces calls. If it holds
// nothing at all, the server has lost them.
func (t *Turn) ExpectCalls() *Unusable {
	if t.Silent() && !leaksCall(t.Reasoning) {
		return &Unusable{Reason: "the server announced a tool call but sent none", Transient: true}
	}
	if len(t.Calls) == 0 {
		t.Note("the server announced a tool call but sent only text")
	}
	return nil
}

// OddFinish is for a finish reason that is missing, or that the protocol does
// not define. It counts as a normal end, if anything else shows that a model ran.
func (t *Turn) OddFinish() *Unusable {
	switch empty := t.Silent() && t.Reasoning == "" && t.Detail == ""; {
	case empty && (t.RawFinish == "" || t.Usage == nil):
		return Blank()
	case t.RawFinish == "":
		t.Note("the server gave no finish reason")
	default:
		t.Note("the server gave a finish reason outside the protocol, which was read as a normal end")
	}
	return nil
}

// Conclude does what is left once the whole turn has been read, on any protocol.
func (t *Turn) Conclude() *provider.Reply {
	if rest, ok := strings.CutPrefix(strings.TrimSpace(t.Text), "<think>"); ok {
		thought, answer, _ := strings.Cut(rest, "</think>") // left open, it holds no answer yet
		t.Reasoning, t.Text = t.Reasoning+thought, strings.TrimSpace(answer)
		t.Note("a leading <think> block was read as reasoning")
	}
	t.hintAtParser()
	t.hintAtCutPrompt()
	reply := t.Reply
	return &reply
}
