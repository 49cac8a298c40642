package openaichat

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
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
		case "usage":
			d.readUsage(value)
		case "choices":
			for choice := range wire.Objects(value) {
				wasFirst := d.readChoice(choice)
				if wasFirst {
					break
				}
			}
		}
	}
}

// readChoice reads the first of the choices, and reports whether this was it.
func (d *decoder) readChoice(choice gjson.Result) bool {
	var delta, whole, finish, native, usage gjson.Result
	for key, value := range wire.Members(choice) {
		switch key {
		case "index":
			if value.Int() > 0 && d.turn.Settings.Has("n") {
				return false
			}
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
	return true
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
	if usage.Get("prompt_tokens").Int() > 0 && usage.Get("completion_tokens").Type == gjson.Number {
		d.usage = usage
	}
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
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
	t.Text, t.Reasoning, t.Detail = d.message.read()
	w := wire.Writer{Bytes: make([]byte, 0, 256+len(t.Text)+len(t.Reasoning))}
	w.Raw(`{"role":"assistant"`)
	d.calls.finish(&w)
	d.message.write(&w)
	t.Echo = w.Raw("}").Bytes
	d.count()
	return d.finish()
}

func (d *decoder) finish() *wire.Unusable {
	t := d.turn
	switch reason := strings.ToLower(t.RawFinish); {
	case strings.EqualFold(d.nativeFinish, malformedUpstream) || strings.Contains(reason, malformedUpstream):
		t.Finish, t.Detail = provider.MalformedCall, cmp.Or(d.nativeFinish, t.RawFinish)
	case reason == "error" || reason == "network_error" || reason == "insufficient_system_resource" || reason == "abort":
		return wire.Aborted("the finish reason " + reason)
	case d.sawMessage && (reason == "length" || reason == "max_tokens" || reason == "model_length" || reason == "model_context_window_exceeded"):
		t.Finish = provider.Truncated
	case t.Detail != "" || strings.HasPrefix(reason, "content_filter") || reason == "sensitive" || reason == "refusal":
		t.Finish = provider.Refused
	case !d.sawMessage:
		return wire.Foreign("message")
	case d.callsWereCut():
		t.Finish = provider.Truncated
		t.Note("the server reported a normal end, but the call used up the token limit")
	case reason == "tool_calls" || reason == "function_call" || d.message.members.Get("function_call").Get("name").Str != "":
		return t.ExpectCalls()
	case reason != "stop":
		return t.OddFinish()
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
	d.turn.CountWithTotal(usage, total)
}
