package gemini

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

// decoder reads a whole reply as a stream of one chunk.
type decoder struct {
	turn  *wire.Turn
	parts []*part

	whole        bool
	sawCandidate bool
	blocked      bool // the prompt was, before the model ran
	usage        gjson.Result
}

type part struct {
	wire.Object
	thought bool
	plain   bool // it is unsigned text, which more of the same may join
}

// NewDecoder implements wire.Protocol.
func (Protocol) NewDecoder(turn *wire.Turn) wire.Decoder { return &decoder{turn: turn} }

func (d *decoder) Body(body gjson.Result) {
	d.whole = true
	d.Event(body)
}

func (d *decoder) Event(chunk gjson.Result) {
	for key, value := range wire.Members(chunk) {
		switch key {
		case "modelVersion":
			d.turn.Served(value)
		case "usageMetadata":
			if value.Get("promptTokenCount").Exists() {
				d.usage = value
			}
		case "promptFeedback":
			if reason := value.Get("blockReason").Str; reason != "" {
				d.blocked, d.turn.RawFinish = true, reason
				d.turn.Detail = cmp.Or(value.Get("blockReasonMessage").Str, "the prompt was blocked")
			}
		case "candidates":
			for candidate := range wire.Objects(value) {
				if candidate.Get("index").Int() == 0 {
					d.readCandidate(candidate)
					break
				}
			}
		}
	}
}

func (d *decoder) readCandidate(candidate gjson.Result) {
	d.sawCandidate = true
	for key, value := range wire.Members(candidate) {
		switch key {
		case "finishReason":
			if value.Str != "" && value.Str != "FINISH_REASON_UNSPECIFIED" {
				d.turn.RawFinish = value.Str
			}
		case "finishMessage":
			d.turn.Detail = value.Str
		case "continuationToken":
			d.turn.ResumeToken = value.Str
		case "content":
			d.turn.Expect(key, value, value.IsObject())
			for piece := range d.turn.ExpectObjects("parts", value.Get("parts")) {
				d.readPart(piece)
			}
		}
	}
}

func (d *decoder) readPart(piece gjson.Result) {
	var text gjson.Result
	thought, plain := false, true
	for key, value := range wire.Members(piece) {
		switch key {
		case "text":
			text = value
			d.turn.ExpectText(key, value)
		case "functionCall":
			plain = false
			d.turn.Expect(key, value, value.IsObject())
		case "thought":
			thought = value.Bool()
		default:
			plain = false
		}
	}
	d.turn.Hear(text)
	if n := len(d.parts); plain && n > 0 && d.parts[n-1].plain && d.parts[n-1].thought == thought {
		d.parts[n-1].Extend("text", text)
	} else if !plain || text.Str != "" {
		d.parts = append(d.parts, &part{*wire.ObjectOf(piece), thought, plain})
		d.turn.Spoke = true
	}
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
	switch {
	case t.RawFinish != "":
	case !d.whole:
		return wire.Cut()
	case !d.sawCandidate:
		return wire.Foreign("candidates")
	}
	echo := wire.Writer{Bytes: t.Echo}
	d.readParts(&echo)
	t.Paused = t.RawFinish == "CONTINUATION" && t.ResumeToken != ""
	if t.Silent() && !t.Paused {
		writeText(&echo, wire.EmptyTurn)
	}
	t.Echo = echo.Bytes
	d.count()
	return d.finish()
}

func (d *decoder) readParts(echo *wire.Writer) {
	var text, reasoning strings.Builder
	for _, p := range d.parts {
		if call := p.Get("functionCall"); call.IsObject() {
			p.Set("functionCall", d.readCall(wire.ObjectOf(call)))
		}
		if p.thought {
			reasoning.WriteString(p.Text("text"))
		} else {
			text.WriteString(p.Text("text"))
		}
		echo.Next().Object(&p.Object)
	}
	d.turn.Text += text.String()
	d.turn.Reasoning += reasoning.String()
}

// readCall adds a call to the turn, and returns it as it must go back.
func (d *decoder) readCall(object *wire.Object) string {
	t := d.turn
	id, args := object.Text("id"), object.Get("args").Raw
	t.ExpectCall(object.Get("name"), args)
	if id == "" {
		t.AddCall(fmt.Sprintf("%s%d_%d", unsentID, len(t.Request.Messages), len(t.Calls)), object.Text("name"), args, wire.PerTurn)
		object.Delete("id")
	} else {
		object.SetText("id", t.AddCall(id, object.Text("name"), args, wire.PerTurn).ID)
	}
	object.SetText("name", object.Text("name"))
	if args != "" {
		object.Set("args", wire.ArgsAsObject(args))
	}
	return object.JSON()
}

func (d *decoder) finish() *wire.Unusable {
	t := d.turn
	if d.blocked || strings.HasPrefix(t.RawFinish, "IMAGE_") {
		t.Finish = provider.Refused
		return nil
	}
	switch t.RawFinish {
	case "STOP":
		t.Detail = "" // Gemini explains even a normal end
	case "MAX_TOKENS", "CONTINUATION":
		t.Finish = provider.Truncated
	case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS", "MALFORMED_RESPONSE":
		t.Finish = provider.MalformedCall
	case "SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "ESCALATION", "MODEL_ARMOR":
		t.Finish = provider.Refused
	case "OTHER":
		return wire.Aborted("the finish reason OTHER")
	case "MISSING_THOUGHT_SIGNATURE", "PUP_LIMITED_DISABLED":
		aborted := wire.Aborted("the finish reason " + t.RawFinish)
		aborted.Transient = false
		return aborted
	default:
		return t.OddFinish()
	}
	return nil
}

func (d *decoder) count() {
	var usage trace.Usage
	for key, value := range wire.Members(d.usage) {
		switch key {
		case "promptTokenCount", "toolUsePromptTokenCount":
			usage.Input += value.Int()
		case "cachedContentTokenCount":
			usage.Cached = value.Int()
		case "candidatesTokenCount":
			usage.Output += value.Int()
		case "thoughtsTokenCount":
			usage.Reasoning = value.Int()
			usage.Output += usage.Reasoning
		}
	}
	d.turn.Count(usage)
}
