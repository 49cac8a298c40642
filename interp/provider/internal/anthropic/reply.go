package anthropic

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

type decoder struct {
	turn    *wire.Turn
	blocks  []*block
	byIndex map[int64]*block

	whole      bool
	sawContent bool
	stopped    bool
	orphaned   bool // a delta came for a block that never began

	usage       trace.Usage // with Input as the API counts it, apart from the cache
	compacted   trace.Usage // what the server used to shorten the conversation, which usage leaves out
	outputKnown bool
}

type block struct {
	*wire.Object
	input     wire.Args
	citations wire.Writer
}

// NewDecoder implements wire.Protocol.
func (Protocol) NewDecoder(turn *wire.Turn) wire.Decoder { return &decoder{turn: turn} }

func (d *decoder) Body(body gjson.Result) {
	d.whole, d.sawContent = true, body.Get("content").Exists()
	d.readMessage(body)
}

func (d *decoder) Event(event gjson.Result) {
	switch event.Get("type").Str {
	case "content_block_delta":
		d.readDelta(d.byIndex[event.Get("index").Int()], event.Get("delta"))
	case "content_block_start":
		if d.byIndex == nil {
			d.byIndex = map[int64]*block{}
		}
		d.byIndex[event.Get("index").Int()] = d.begin(event.Get("content_block"))
	case "message_start":
		d.readMessage(event.Get("message"))
		d.outputKnown = false // the count so far is a placeholder
	case "message_delta":
		d.readMessage(event.Get("delta"))
		d.readUsage(event.Get("usage"))
	case "message_stop":
		d.stopped, d.turn.Ended = true, true
	}
}

func (d *decoder) readMessage(message gjson.Result) {
	for key, value := range wire.Members(message) {
		switch key {
		case "model":
			d.turn.Served(value)
		case "provider":
			d.turn.ServedBy(value)
		case "stop_reason":
			d.turn.RawFinish = cmp.Or(value.Str, d.turn.RawFinish)
		case "stop_details":
			d.turn.Detail = cmp.Or(value.Get("explanation").Str, value.Get("category").Str)
		case "usage":
			d.readUsage(value)
		case "content":
			for start := range d.turn.ExpectObjects("content", value) {
				d.begin(start)
			}
		}
	}
}

func (d *decoder) begin(start gjson.Result) *block {
	b := &block{Object: wire.ObjectOf(start)}
	d.blocks = append(d.blocks, b)
	switch kind := b.Text("type"); kind {
	case "":
		d.turn.Misread("content block")
	case "text", "thinking":
		text := b.Get(kind)
		d.turn.ExpectText(kind, text)
		if !d.whole {
			d.turn.Hear(text)
		}
	default:
		d.turn.Spoke = true
	}
	return b
}

func (d *decoder) readDelta(b *block, delta gjson.Result) {
	if b == nil {
		d.orphaned = true
		return
	}
	for key, piece := range wire.Members(delta) {
		switch {
		case key == "type":
		case key == "partial_json":
			d.turn.ExpectText(key, piece)
			b.input.Add(d.turn, piece)
		case key == "citation":
			b.citations.Next().Received(piece.Raw)
		case piece.Type == gjson.String: // text, thinking and signature are named as in the block
			d.turn.Hear(piece)
			b.Extend(key, piece)
		case key == "text":
			d.turn.ExpectText(key, piece)
		}
	}
}

func (d *decoder) readUsage(usage gjson.Result) {
	readCounts(usage, &d.usage)
	d.outputKnown = d.outputKnown || usage.Get("output_tokens").Type != gjson.Null
	d.turn.Charge(usage)
	if iterations := usage.Get("iterations"); iterations.IsArray() {
		d.compacted = trace.Usage{}
		for iteration := range wire.Objects(iterations) {
			if iteration.Get("type").Str == "compaction" {
				var counts trace.Usage
				readCounts(iteration, &counts)
				d.compacted.Add(counts)
			}
		}
	}
}

// readCounts overwrites the counts that usage has.
func readCounts(usage gjson.Result, counts *trace.Usage) {
	for key, value := range wire.Members(usage) {
		switch key {
		case "input_tokens":
			counts.Input = value.Int()
		case "cache_read_input_tokens":
			counts.Cached = value.Int()
		case "cache_creation_input_tokens":
			counts.CacheWrite = value.Int()
		case "output_tokens":
			counts.Output = value.Int()
		case "output_tokens_details":
			counts.Reasoning = value.Get("thinking_tokens").Int()
		}
	}
}

func (d *decoder) Close() *wire.Unusable {
	t := d.turn
	echo := wire.Writer{Bytes: t.Echo}
	d.readBlocks(&echo)
	t.Paused = t.RawFinish == "pause_turn" && len(t.Calls) == 0
	if t.Silent() && !t.Paused {
		writeText(&echo, wire.EmptyTurn)
	}
	t.Echo = echo.Bytes
	if d.outputKnown {
		d.usage.Add(d.compacted)
		d.usage.Input += d.usage.Cached + d.usage.CacheWrite
		t.Count(d.usage)
	}
	switch {
	case d.whole && !d.sawContent && t.RawFinish != "refusal" && t.RawFinish != "max_tokens":
		return wire.Foreign("content")
	case !d.whole && !d.stopped:
		return wire.Cut()
	case d.orphaned:
		return &wire.Unusable{Reason: "the stream continued a block that it never began", Transient: true}
	}
	return d.finish()
}

func (d *decoder) finish() *wire.Unusable {
	switch t := d.turn; t.RawFinish {
	case "end_turn", "stop_sequence", "pause_turn":
	case "tool_use":
		return t.ExpectCalls()
	case "max_tokens":
		t.End(provider.Truncated, "")
		if sent := int(t.Settings.Get("max_tokens").Float()); t.Request.MaxTokens == 0 && sent == defaultMaxTokens(t.Model) {
			t.Note(fmt.Sprintf("the API needs a token limit, so scn sent %d; set max_tokens to raise it", sent))
		}
	default:
		return t.OtherFinish()
	}
	return nil
}

func (d *decoder) readBlocks(echo *wire.Writer) {
	var text, reasoning strings.Builder
	for _, b := range d.blocks {
		switch b.Text("type") {
		case "text":
			said := b.Text("text")
			text.WriteString(said)
			if strings.TrimSpace(said) == "" {
				continue // the API rejects a blank block, even its own
			}
		case "thinking":
			reasoning.WriteString(b.Text("thinking"))
		case "tool_use":
			args := cmp.Or(b.input.Whole(d.turn), b.Get("input").Raw)
			d.turn.ExpectCall(b.Get("name"), args)
			call := d.turn.AddCall(b.Text("id"), b.Text("name"), args, wire.PerConversation)
			b.SetText("id", call.ID)
			b.SetText("name", call.Name)
			b.Set("input", wire.ArgsAsObject(call.Args))
		default:
			if !b.input.Empty() { // a tool that the server runs itself
				b.Set("input", wire.ArgsAsObject(b.input.Whole(d.turn)))
			}
		}
		if len(b.citations.Bytes) > 0 {
			b.Set("citations", "["+string(b.citations.Bytes)+"]")
		}
		echo.Next().Object(b.Object)
	}
	d.turn.Text += text.String()
	d.turn.Reasoning += reasoning.String()
}
