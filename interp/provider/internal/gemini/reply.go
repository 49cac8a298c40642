package gemini

import (
	"cmp"
	"fmt"
	"math"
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
	blocked      bool // the prompt was blocked before the model ran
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
	var text, call gjson.Result
	thought, plain := false, true
	for key, value := range wire.Members(piece) {
		switch key {
		case "text":
			text = value
			d.turn.ExpectText(key, value)
		case "functionCall":
			call, plain = value, false
			d.turn.Expect(key, value, value.IsObject())
		case "thought":
			thought = value.Bool()
		default:
			plain = false
		}
	}
	d.turn.Hear(text)
	if n := len(d.parts); n > 0 && isNamelessArgs(call) && d.parts[n-1].Get("functionCall").IsObject() {
		d.completeCall(d.parts[n-1], piece)
	} else if plain && n > 0 && d.parts[n-1].plain && d.parts[n-1].thought == thought {
		d.parts[n-1].Extend("text", text)
	} else if !plain || text.Str != "" {
		d.parts = append(d.parts, &part{*wire.ObjectOf(piece), thought, plain})
		d.turn.Spoke = true
	}
}

func isNamelessArgs(call gjson.Result) bool {
	return call.Get("args").IsObject() && call.Get("name").Str == "" && call.Get("id").Str == ""
}

// completeCall gives a call the arguments that some gateways send in a part after its name.
func (d *decoder) completeCall(named *part, piece gjson.Result) {
	call := wire.ObjectOf(named.Get("functionCall"))
	if len(call.Get("args").Map()) > 0 {
		d.turn.Misread("tool call") // it has arguments already, so these may be another call's
	}
	d.turn.Note("the server sent a call's arguments apart from its name")
	call.Set("args", piece.Get("functionCall.args").Raw)
	for key, value := range wire.Members(piece) {
		named.Set(key, value.Raw)
	}
	named.Set("functionCall", call.JSON())
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
	echo := wire.Writer{Bytes: t.Echo}
	d.readParts(&echo)
	t.Paused = t.RawFinish == "CONTINUATION" && t.ResumeToken != ""
	if t.Silent() && !t.Paused {
		writeText(&echo, wire.EmptyTurn)
	}
	t.Echo = echo.Bytes
	d.count()
	switch {
	case t.RawFinish != "":
	case !d.whole:
		return wire.Cut()
	case !d.sawCandidate:
		return wire.Foreign("candidates")
	}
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
	if mayBeRounded(object.Get("args")) {
		t.Note("Gemini's API carries a call's numbers as doubles, so it may have rounded one of 2^53 or more")
	}
	return object.JSON()
}

// mayBeRounded reports whether args hold a number beyond the integers that a double can tell apart. An odd one came through no double.
func mayBeRounded(args gjson.Result) (found bool) {
	args.ForEach(func(_, value gjson.Result) bool {
		found = math.Abs(value.Num) >= 1<<53 && value.Int()%2 == 0 || value.Type == gjson.JSON && mayBeRounded(value)
		return !found
	})
	return found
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
		return t.OtherFinish()
	}
	return nil
}

func (d *decoder) count() {
	var usage trace.Usage
	var total int64
	for key, value := range wire.Members(d.usage) {
		switch key {
		case "promptTokenCount", "toolUsePromptTokenCount":
			usage.Input += value.Int()
		case "cachedContentTokenCount":
			usage.Cached = value.Int()
		case "candidatesTokenCount":
			usage.Output = value.Int()
		case "totalTokenCount":
			total = value.Int()
		case "thoughtsTokenCount":
			usage.Reasoning = value.Int()
		}
	}
	if total != usage.Input+usage.Output { // if they are equal, a gateway has counted the thoughts in the output already
		usage.Output += usage.Reasoning
	}
	d.turn.Count(usage)
}
