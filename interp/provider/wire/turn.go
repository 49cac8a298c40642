package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

// EmptyTurn is sent back in place of a turn in which the model said nothing.
// Services reject an empty message, and chat templates reject a missing one.
const EmptyTurn = "(empty reply)"

// Turn is a reply while it is being read. A Decoder appends to its Text,
// Reasoning, Calls and Echo, which begin with what a paused turn already held.
type Turn struct {
	provider.Reply

	Request  *provider.Request
	Model    string      // the id that was asked for
	Software string      // as in Draft, unless the reply shows what the server runs
	Settings jsonv.Value // as sent
	Notes    []string    // the server's deviations, and hints

	Heard    Text // every piece of the model's output, in the order of arrival
	InPieces bool // the reply came as a series of events
	Spoke    bool // a token has arrived
	Ended    bool // the stream has said that nothing follows

	Paused      bool   // the server wants another request, to go on with this turn
	ResumeToken string // what that request must quote, if anything

	ids       map[string]bool // true for this turn's ids, false for earlier ones
	inherited int             // the bytes of Text and Reasoning that came from a paused turn
	madeIDs   int
	upstream  string // the host to which a gateway passed the request
	misread   string // the first field that could not be read
}

// NewTurn begins the turn that answers d.
func NewTurn(d *Draft) *Turn {
	t := &Turn{Request: &d.Request, Model: d.Model, Software: d.Software, Settings: d.Settings}
	if before := d.Paused; before != nil {
		t.Text, t.Reasoning, t.ServedModel = before.Text, before.Reasoning, before.ServedModel
		t.inherited = len(t.Text) + len(t.Reasoning)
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

// ServedBy records the upstream host that a gateway names. Hosts differ in how they run one model, so it becomes part of ServedModel.
func (t *Turn) ServedBy(host gjson.Result) {
	if host.Str != "" {
		t.upstream = host.Str
	}
}

// Silent reports whether the turn has neither calls nor text.
func (t *Turn) Silent() bool { return len(t.Calls) == 0 && strings.TrimSpace(t.Text) == "" }

// Begun reports whether the model had begun to answer this request.
func (t *Turn) Begun() bool { return t.Spoke || len(t.Text)+len(t.Reasoning) > t.inherited }

// Tool returns the request's tool with a name.
func (t *Turn) Tool(name string) (provider.Tool, bool) {
	for _, tool := range t.Request.Tools {
		if tool.Name == name {
			return tool, true
		}
	}
	return provider.Tool{}, false
}

// Conclude does what is left once the whole turn has been read, on any protocol.
func (t *Turn) Conclude() *provider.Reply {
	if thought, answer := t.splitThought(); answer != t.Text {
		t.Reasoning, t.Text = t.Reasoning+thought, answer
		t.Note("the start of the text was marked as reasoning, and was read as such")
	}
	if t.upstream != "" {
		t.ServedModel = strings.TrimSpace(t.ServedModel + " via " + t.upstream)
	}
	t.hintAtIgnoredSettings()
	t.hintAtParser()
	t.hintAtCutPrompt()
	reply := t.Reply
	return &reply
}
