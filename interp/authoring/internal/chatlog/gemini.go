package chatlog

import (
	"fmt"
	"strings"

	"scn/stdlib/jsonv"
)

// gemini reads generateContent, whose fields may be in camel or snake case.
func (r *reader) gemini(body jsonv.Value) {
	r.place = "the system prompt"
	r.system(strings.Join(r.parts(first(body, "systemInstruction", "system_instruction")), "\n"))
	for i, content := range listOf(body.Get("contents")) {
		r.place = fmt.Sprintf("contents[%d]", i)
		if content.Get("role").Text() == "model" {
			r.modelContent(content)
		} else {
			r.userContent(content)
		}
	}
}

func (r *reader) modelContent(content jsonv.Value) {
	r.reply(strings.Join(r.parts(content), "")) // a streamed reply is kept as its pieces
	for _, part := range listOf(content.Get("parts")) {
		if call := first(part, "functionCall", "function_call"); !call.IsNull() {
			r.call(call.Get("id"), call.Get("name"), call.Get("args"))
		}
	}
}

func (r *reader) userContent(content jsonv.Value) {
	for _, part := range listOf(content.Get("parts")) {
		result := first(part, "functionResponse", "function_response")
		if result.IsNull() {
			continue
		}
		response := result.Get("response")
		failed := !response.Get("error").IsNull()
		if response.Len() == 1 && (failed || response.Has("output")) { // the protocol's own wrapping
			response = response.Items()[0]
		}
		if result.Get("parts").Len() > 0 {
			r.leaveOut("the media of a result")
		}
		r.result(result.Get("id"), result.Get("name"), response.Plain(), failed)
	}
	before := len(r.Notes)
	text := strings.Join(r.parts(content), "\n")
	r.userOrStandIn(text, len(r.Notes) > before)
}

// parts returns the texts of a content, without its thoughts.
func (r *reader) parts(content jsonv.Value) (texts []string) {
	if content.Kind() == jsonv.KindString {
		return []string{content.Text()}
	}
	for _, part := range listOf(content.Get("parts")) {
		if part.Get("thought").IsTrue() {
			continue
		}
		for key, value := range part.Without("thought", "thoughtSignature", "thought_signature", "functionCall", "function_call", "functionResponse", "function_response").Members() {
			switch {
			case value.IsNull(): // as an SDK dumps the fields that are not set
			case key == "text":
				texts = append(texts, value.Text())
			default:
				r.leaveOut(key)
			}
		}
	}
	return texts
}
