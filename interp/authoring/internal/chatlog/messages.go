package chatlog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// messages reads Chat Completions, Responses and Anthropic's Messages. They
// share roles and text parts, and no name means different things in two of them.
func (r *reader) messages(body jsonv.Value) {
	r.place = "the system prompt"
	r.system(r.text(first(body, "system", "instructions")))
	field := "messages"
	if !body.Has(field) {
		field = "input"
	}
	for i, item := range listOf(body.Get(field)) {
		r.place = fmt.Sprintf("%s[%d]", field, i)
		r.item(item)
	}
	if !first(body, "previous_response_id", "conversation").IsNull() {
		r.notef("The request continues a conversation that the server keeps, so its earlier turns are missing.")
	}
}

func (r *reader) item(item jsonv.Value) {
	content := item.Get("content")
	switch kind := cmp.Or(item.Get("role").Text(), item.Get("type").Text()); {
	case item.Kind() == jsonv.KindString:
		r.user(item.Text())
	case kind == "system" || kind == "developer":
		r.system(r.text(content))
	case kind == "user":
		r.userMessage(content)
	case kind == "assistant":
		r.assistantMessage(item)
	case kind == "tool" || kind == "function":
		r.result(item.Get("tool_call_id"), item.Get("name"), r.resultText(content), item.Get("is_error").IsTrue())
	case kind == "function_call":
		r.call(item.Get("call_id"), item.Get("name"), item.Get("arguments"))
	case kind == "function_call_output":
		r.result(item.Get("call_id"), jsonv.Value{}, r.resultText(item.Get("output")), false)
	case kind != "reasoning":
		r.leaveOut(cmp.Or(kind, "a message with no role"))
	}
}

func (r *reader) userMessage(content jsonv.Value) {
	results, rest := split(content, "tool_result")
	for _, result := range results {
		r.result(result.Get("tool_use_id"), jsonv.Value{}, r.resultText(result.Get("content")), result.Get("is_error").IsTrue())
	}
	before := len(r.Notes)
	text := r.text(rest)
	r.userOrStandIn(text, len(r.Notes) > before)
}

// userOrStandIn keeps the place of a message that was only an image or the like.
func (r *reader) userOrStandIn(text string, lostSome bool) {
	if lostSome && strings.TrimSpace(text) == "" {
		text = "TODO: put into words what the user sent."
	}
	r.user(text)
}

func (r *reader) assistantMessage(message jsonv.Value) {
	uses, rest := split(message.Get("content"), "tool_use")
	r.reply(Join(r.text(rest), message.Get("refusal").Text()))
	for _, use := range uses {
		r.call(use.Get("id"), use.Get("name"), use.Get("input"))
	}
	for _, call := range message.Get("tool_calls").Items() {
		r.call(call.Get("id"), call.Get("function", "name"), call.Get("function", "arguments"))
	}
	if call := message.Get("function_call"); !call.IsNull() {
		r.call(jsonv.Value{}, call.Get("name"), call.Get("arguments"))
	}
}

// split parts the blocks of one type from the rest of a content.
func split(content jsonv.Value, kind string) (blocks []jsonv.Value, rest jsonv.Value) {
	var others []jsonv.Value
	for _, part := range listOf(content) {
		if part.Get("type").Text() == kind {
			blocks = append(blocks, part)
		} else {
			others = append(others, part)
		}
	}
	return blocks, jsonv.Array(others...)
}

// text joins the text of a content, a line for each part.
func (r *reader) text(content jsonv.Value) string {
	var texts []string
	for _, part := range listOf(content) {
		switch kind := part.Get("type").Text(); {
		case part.IsScalar():
			texts = append(texts, part.Text())
		case slices.Contains([]string{"text", "input_text", "output_text", "refusal"}, kind):
			texts = append(texts, first(part, "text", "refusal").Text())
		case !slices.Contains([]string{"thinking", "redacted_thinking", "reasoning"}, kind):
			r.leaveOut(cmp.Or(kind, "a part with no type"))
		}
	}
	return strings.Join(texts, "\n")
}

// resultText also takes a result that a logger has decoded from JSON.
func (r *reader) resultText(content jsonv.Value) string {
	isPart := func(part jsonv.Value) bool { return part.Has("type") }
	if content.Kind() == jsonv.KindObject || content.Len() > 0 && !slices.ContainsFunc(content.Items(), isPart) {
		return content.String()
	}
	return r.text(content)
}
