package openaichat

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/internal/ollama"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

// decoder reads a whole reply as a stream of one chunk.
type decoder struct {
	turn    *wire.Turn
	message message
	calls   calls

	whole        bool
	sawChoice    bool
	sawMessage   bool
	nativeFinish string // the upstream's reason, as OpenRouter passes it on
	usage        gjson.Result
}

// NewDecoder implements wire.Protocol.
func (Protocol) NewDecoder(turn *wire.Turn) wire.Decoder {
	return &decoder{turn: turn, message: message{turn: turn}, calls: calls{turn: turn}}
}

func (d *decoder) Body(body gjson.Result) {
	d.whole = true
	d.Event(body)
}

func (d *decoder) Event(chunk gjson.Result) {
	for key, value := range wire.Members(chunk) {
		switch key {
		case "model":
			d.turn.Served(value)
		case "provider":
			d.turn.ServedBy(value)
		case "system_fingerprint":
			if value.Str == ollama.Fingerprint {
				d.turn.Software = ollama.Name
			}
		case "usage":
			d.readUsage(value)
		case "choices":
			d.readChoices(value)
		}
	}
}

// readChoices reads the choices of a chunk. Unless several were asked for,
// they are parts of one reply: some gateways give the calls a choice of their own.
func (d *decoder) readChoices(choices gjson.Result) {
	several, first := d.turn.Settings.Get("n").Float() > 1, true
	for choice := range wire.Objects(choices) {
		switch {
		case several && (!first || choice.Get("index").Int() > 0):
			continue
		case first:
			d.readChoice(choice)
		default:
			d.readLaterChoice(choice)
		}
		first = false
	}
}

func (d *decoder) readChoice(choice gjson.Result) {
	var delta, whole, finish, native, usage gjson.Result
	for key, value := range wire.Members(choice) {
		switch key {
		case "delta":
			delta = value
		case "message":
			whole = value
		case "finish_reason":
			finish = value
		case "native_finish_reason":
			native = value
		case "usage":
			usage = value
		}
	}
	d.sawChoice = true
	d.turn.RawFinish, d.nativeFinish = cmp.Or(finish.Str, d.turn.RawFinish), cmp.Or(native.Str, d.nativeFinish)
	if usage.Exists() {
		d.turn.Note("the server put usage inside the choice")
		d.readUsage(usage)
	}
	if whole.IsObject() && (d.whole || !delta.Exists() && !d.turn.Spoke) {
		d.readMessage(whole, true)
	} else if delta.IsObject() {
		d.readMessage(delta, false)
	}
}

// readLaterChoice takes the calls of a choice after the first, and its text if there has been none.
func (d *decoder) readLaterChoice(choice gjson.Result) {
	message, whole := choice.Get("delta"), false
	if !message.Exists() {
		message, whole = choice.Get("message"), true
	}
	if d.turn.RawFinish == "" || d.turn.RawFinish == "stop" || d.turn.RawFinish == "tool_calls" {
		d.turn.RawFinish = cmp.Or(choice.Get("finish_reason").Str, d.turn.RawFinish)
	}
	for fragment := range d.turn.ExpectObjects("tool_calls", message.Get("tool_calls")) {
		d.turn.Note("the server put a call in a second choice")
		d.calls.add(fragment, whole)
	}
	if d.message.content.Empty() && len(d.message.parts) == 0 {
		d.message.addContent(message.Get("content"), whole)
	}
}

func (d *decoder) readMessage(message gjson.Result, whole bool) {
	d.sawMessage = true
	for key, value := range wire.Members(message) {
		if key != "tool_calls" {
			d.message.add(key, value, whole)
			continue
		}
		for fragment := range d.turn.ExpectObjects(key, value) {
			d.calls.add(fragment, whole)
		}
	}
}

func (d *decoder) readUsage(usage gjson.Result) {
	d.turn.Charge(usage)
	if usage.Get("prompt_tokens").Int() > 0 && usage.Get("completion_tokens").Type == gjson.Number {
		d.usage = usage
	}
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
	t.Text, t.Reasoning, t.Detail = d.message.read()
	w := wire.Writer{Bytes: make([]byte, 0, 256+len(t.Text)+len(t.Reasoning))}
	w.Raw(`{"role":"assistant"`)
	d.calls.finish(&w)
	d.message.write(&w)
	t.Echo = w.Raw("}").Bytes
	d.count()
	switch {
	case !d.sawChoice && d.whole:
		return wire.Foreign("choices")
	case t.RawFinish == "" && !d.whole && !t.Ended:
		return wire.Cut()
	case t.RawFinish == "" && !t.Spoke:
		return wire.Blank()
	case !d.whole && !t.Ended:
		t.Note("the stream ended without [DONE]")
	}
	return d.finish()
}

func (d *decoder) finish() *wire.Unusable {
	t := d.turn
	reason := strings.ToLower(t.RawFinish)
	if strings.Contains(reason, malformedUpstream) { // Gemini's compatible endpoint puts other words around it
		reason = malformedUpstream
	}
	refused := t.Detail != "" || strings.HasPrefix(reason, "content_filter")
	endsBadly := t.EndsBadly(reason) || t.EndsBadly(d.nativeFinish)
	switch {
	case endsBadly && (d.sawMessage || t.Finish != provider.Truncated):
	case wire.IsAbort(reason):
		return wire.Aborted("the finish reason " + reason)
	case refused:
		t.Finish = provider.Refused
	case !d.sawMessage:
		return wire.Foreign("message")
	case d.callsWereCut():
		t.Finish = provider.Truncated
		t.Note("the server reported a normal end, but the call used up the token limit")
	case reason == "tool_calls" || reason == "function_call" || d.message.members.Get("function_call").Get("name").Str != "":
		return t.ExpectCalls()
	case reason != "stop":
		return t.OtherFinish()
	case len(t.Calls) > 0 && t.Request.ToolChoice.Mode != provider.ChoiceRequired: // to a forced call, OpenAI itself says stop
		t.Note("the server gave the finish reason stop to a reply with calls")
	}
	return nil
}

// callsWereCut detects the truncation that vLLM reports as tool_calls.
func (d *decoder) callsWereCut() bool {
	t := d.turn
	limit := max(t.Settings.Get(olderTokenLimit).Float(), t.Settings.Get(newerTokenLimit).Float())
	if len(t.Calls) == 0 || limit == 0 {
		return false
	}
	// Far past the limit, the server has ignored it, and a whole call stands.
	used, args := d.usage.Get("completion_tokens").Float(), wire.ArgsAsString(t.Calls[len(t.Calls)-1].Args)
	return used == limit || used > limit && (args == "{}" || !wire.IsObject(args))
}

func (d *decoder) count() {
	var usage trace.Usage
	var total int64
	for key, value := range wire.Members(d.usage) {
		switch key {
		case "prompt_tokens":
			usage.Input = value.Int()
		case "completion_tokens":
			usage.Output = value.Int()
		case "total_tokens":
			total = value.Int()
		case "prompt_tokens_details":
			usage.Cached = max(usage.Cached, value.Get("cached_tokens").Int())
			usage.CacheWrite = max(usage.CacheWrite, value.Get("cache_write_tokens").Int())
		case "num_cached_tokens", "prompt_cache_hit_tokens", "cached_tokens": // Mistral, DeepSeek, Kimi
			usage.Cached = max(usage.Cached, value.Int())
		case "cache_creation_input_tokens": // LiteLLM
			usage.CacheWrite = max(usage.CacheWrite, value.Int())
		case "completion_tokens_details":
			usage.Reasoning = value.Get("reasoning_tokens").Int()
		}
	}
	if d.usage.Get("market_cost").Exists() { // Vercel's gateway leaves reasoning out of its total too
		total = 0
	}
	d.turn.CountWithTotal(usage, total)
}
