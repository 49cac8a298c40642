package responses

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

// decoder builds the turn from finished items. Deltas show that the model has begun, and stand in for lost arguments.
type decoder struct {
	turn     *wire.Turn
	whole    bool
	response gjson.Result // the whole body, or that of the terminal event
	status   string       // as the terminal event's type gives it
	done     []doneItem

	spare      spareArgs
	begunCalls int
	begunText  bool
}

type doneItem struct {
	index int64
	raw   string
}

// NewDecoder implements wire.Protocol.
func (Protocol) NewDecoder(turn *wire.Turn) wire.Decoder { return &decoder{turn: turn} }

func (d *decoder) Body(body gjson.Result) { d.whole, d.response = true, body }

func (d *decoder) Event(event gjson.Result) {
	switch kind := strings.TrimPrefix(event.Get("type").Str, "response."); kind {
	case "output_item.added":
		if event.Get("item.type").Str == "function_call" {
			d.begunCalls++
			d.spare.name(event, d.spare.begin(event))
			d.turn.Spoke = true
		}
	case "output_item.done":
		if item := event.Get("item"); item.IsObject() {
			d.done = append(d.done, doneItem{event.Get("output_index").Int(), item.Raw})
			d.turn.Spoke = true
			if item.Get("type").Str == "function_call" {
				d.spare.name(event, d.spare.of(event))
			}
		}
	case "function_call_arguments.delta":
		d.spare.of(event).deltas.Add(d.turn, event.Get("delta"))
	case "function_call_arguments.done":
		d.spare.of(event).whole = event.Get("arguments").Str
	case "completed", "incomplete", "failed":
		d.response, d.status, d.turn.Ended = event.Get("response"), kind, true
	default:
		if strings.HasSuffix(kind, ".delta") {
			delta := event.Get("delta")
			d.turn.Hear(delta)
			d.begunText = d.begunText || kind == "output_text.delta" && strings.TrimSpace(delta.Str) != ""
		}
	}
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
	var output, usage gjson.Result
	var reason string
	for key, value := range wire.Members(d.response) {
		switch key {
		case "model":
			t.Served(value)
		case "provider":
			t.ServedBy(value)
		case "status":
			t.RawFinish = value.Str
		case "incomplete_details":
			reason = value.Get("reason").Str
		case "output":
			output = value
		case "usage":
			usage = value
		}
	}
	if d.status != "completed" || t.RawFinish == "" {
		t.RawFinish = cmp.Or(d.status, t.RawFinish)
	}
	saidAnything := d.readItems(d.items(output))
	d.count(usage)

	switch status := t.RawFinish; {
	case !d.whole && d.status == "":
		return wire.Cut()
	case !output.IsArray() && !t.Spoke && reason == "" && (d.whole || status == "completed"):
		return wire.Foreign("output")
	case status == "incomplete":
		t.RawFinish = cmp.Or(reason, status)
		return d.incomplete(reason)
	case slices.Contains([]string{"failed", "cancelled", "queued", "in_progress"}, status):
		return wire.Aborted("the status " + status)
	case len(t.Calls) < d.begunCalls || d.begunText && !saidAnything:
		return &wire.Unusable{Reason: "the stream began an item that it never finished", Transient: true}
	case status != "completed":
		return t.OtherFinish()
	}
	return nil
}

func (d *decoder) incomplete(reason string) *wire.Unusable {
	switch endsBadly := d.turn.EndsBadly(reason); {
	case endsBadly:
	case wire.IsAbort(reason):
		return wire.Aborted("the reason " + reason)
	case reason == "":
		d.turn.End(provider.Truncated, "")
	default: // such as reasoning_deadline_exceeded or max_messages
		d.turn.End(provider.Truncated, "the server's reason was "+reason)
	}
	return nil
}

// items joins the items that the stream finished with those of its terminal
// event. Gateways leave some out of either, and give them new ids in between.
func (d *decoder) items(output gjson.Result) []gjson.Result {
	final := slices.Collect(d.turn.ExpectObjects("output", output))
	if len(d.done) == 0 {
		return final
	}
	identity := func(item gjson.Result) string { return item.Get("type").Str + " " + item.Get("call_id").Str }
	slices.SortStableFunc(d.done, func(a, b doneItem) int { return cmp.Compare(a.index, b.index) })
	var streamed []gjson.Result
	unmatched := map[string][]gjson.Result{}
	for _, done := range slices.Compact(d.done) {
		item := gjson.Parse(done.raw)
		streamed = append(streamed, item)
		key := identity(item)
		unmatched[key] = append(unmatched[key], item)
	}
	var unseen []gjson.Result
	for i, item := range final {
		d.spare.offer(item)
		key := identity(item)
		if twins := unmatched[key]; len(twins) > 0 {
			final[i], unmatched[key] = twins[0], twins[1:]
		} else {
			unseen = append(unseen, item)
		}
	}
	if len(final)-len(unseen) == len(streamed) {
		return final
	}
	d.turn.Note("the stream's last event lacked some of the output")
	return append(streamed, unseen...)
}

// readItems fills the turn, and reports whether it had a message with text.
func (d *decoder) readItems(items []gjson.Result) bool {
	t := d.turn
	var all, answer, commentary, reasoning, refusal strings.Builder
	var echo wire.Writer
	kept := 0 // how much of echo goes back: the API rejects reasoning that no other item follows
	for _, item := range items {
		kind := item.Get("type").Str
		switch kind {
		case "":
			t.Misread("output item")
		case "function_call":
			d.readCall(item, &echo)
			kept = len(echo.Bytes)
			continue
		case "reasoning":
			reasoning.WriteString(cmp.Or(joined(item.Get("content"), "text"), joined(item.Get("summary"), "text")))
		case "message":
			content := item.Get("content")
			text := d.messageText(content)
			refusal.WriteString(joined(content, "refusal"))
			all.WriteString(text)
			if item.Get("phase").Str == "commentary" {
				commentary.WriteString(text)
			} else {
				answer.WriteString(text)
			}
		}
		echo.Next().Received(item.Raw)
		if kind != "reasoning" {
			kept = len(echo.Bytes)
		}
	}
	t.Text, t.Reasoning, t.Detail = all.String(), reasoning.String(), refusal.String()
	if len(t.Calls) == 0 { // commentary is no final answer
		t.Text, t.Reasoning = answer.String(), t.Reasoning+commentary.String()
	}
	if t.Detail != "" {
		t.Finish = provider.Refused
	}
	echo.Bytes = echo.Bytes[:kept]
	if kept == 0 {
		writeText(&echo, wire.EmptyTurn)
	}
	t.Echo = echo.Bytes
	return all.Len() > 0
}

func (d *decoder) messageText(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var text strings.Builder
	for part := range d.turn.ExpectObjects("content", content) {
		piece := part.Get("text")
		d.turn.ExpectText("text", piece)
		text.WriteString(piece.Str)
	}
	return text.String()
}

func (d *decoder) readCall(item gjson.Result, echo *wire.Writer) {
	object := wire.ObjectOf(item)
	args := d.turn.ArgsString(object.Get("arguments")).Str
	if isBlank(args) {
		if spare := d.spare.find(d.turn, object.Text("call_id")); !isBlank(spare) {
			args = spare
			d.turn.Note("the server left a call's arguments out of its finished item")
		}
	}
	d.turn.ExpectCall(object.Get("name"), args)
	call := d.turn.AddCall(object.Text("call_id"), object.Text("name"), args, wire.PerConversation)
	object.SetText("call_id", call.ID)
	object.SetText("name", call.Name)
	object.SetText("arguments", wire.ArgsAsString(call.Args))
	echo.Next().Object(object)
}

func joined(parts gjson.Result, key string) string {
	var text strings.Builder
	for part := range wire.Objects(parts) {
		text.WriteString(part.Get(key).Str)
	}
	return text.String()
}

func (d *decoder) count(usage gjson.Result) {
	d.turn.Charge(usage)
	if output := usage.Get("output_tokens"); output.Type == gjson.Number {
		details := usage.Get("input_tokens_details")
		d.turn.CountWithTotal(trace.Usage{
			Input:      usage.Get("input_tokens").Int(),
			Cached:     details.Get("cached_tokens").Int(),
			CacheWrite: details.Get("cache_write_tokens").Int(),
			Output:     output.Int(),
			Reasoning:  usage.Get("output_tokens_details.reasoning_tokens").Int(),
		}, usage.Get("total_tokens").Int())
	}
}
