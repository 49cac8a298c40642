package gemini

import (
	"strings"

	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
)

// The fields of a request may be in camel or snake case.

func callIn(part jsonv.Value) jsonv.Value {
	return transcript.First(part, "functionCall", "function_call")
}

func resultIn(part jsonv.Value) jsonv.Value {
	return transcript.First(part, "functionResponse", "function_response")
}

func generationConfig(body jsonv.Value) jsonv.Value {
	return transcript.First(body, "generationConfig", "generation_config")
}

// Fields implements transcript.Reader.
func (Protocol) Fields() transcript.Fields {
	return transcript.Fields{Messages: "contents", System: []string{"systemInstruction", "system_instruction"}, Tools: []string{"tools"}}
}

// ReadSystem implements transcript.Reader.
func (p Protocol) ReadSystem(b *transcript.Builder, body jsonv.Value) {
	b.AddSystem(lines(b, transcript.First(body, p.Fields().System...)))
}

// ReadMessage implements transcript.Reader.
func (Protocol) ReadMessage(b *transcript.Builder, content jsonv.Value) bool {
	if !content.Has("parts") || content.Has("content") {
		return false
	}
	switch content.Get("role").Text() {
	case "model", "assistant":
		readModel(b, content)
	case "system":
		b.AddSystem(lines(b, content))
	case "", "user", "function", "tool":
		readUser(b, content)
	default:
		return false
	}
	return true
}

func readModel(b *transcript.Builder, content jsonv.Value) {
	b.AddReply(strings.Join(texts(b, content), "")) // a streamed reply is kept as its pieces
	for _, part := range transcript.List(content.Get("parts")) {
		if call := callIn(part); !call.IsNull() {
			b.AddCall(call.Get("id").Text(), call.Get("name").Text(), call.Get("args"))
		}
	}
}

func readUser(b *transcript.Builder, content jsonv.Value) {
	for _, part := range transcript.List(content.Get("parts")) {
		if !callIn(part).IsNull() {
			b.Gapf(`has a call, but not the role "model"`)
		}
		result := resultIn(part)
		if result.IsNull() {
			continue
		}
		response := result.Get("response")
		failed := !response.Get("error").IsNull()
		if response.Len() == 1 && (failed || response.Has("output")) { // the protocol's own wrapping
			response = response.Items()[0]
		}
		if result.Get("parts").Len() > 0 {
			b.LeaveOut("the media of a result")
		}
		b.AddResult(result.Get("id").Text(), result.Get("name").Text(), response.Plain(), failed)
	}
	b.AddUser(content, lines)
}

func lines(b *transcript.Builder, content jsonv.Value) string {
	return strings.Join(texts(b, content), "\n")
}

// texts returns the texts of a content, without its thoughts. The SDKs take its parts for a content, and a string for a part.
func texts(b *transcript.Builder, content jsonv.Value) (found []string) {
	if content.Has("parts") || content.Has("role") {
		content = content.Get("parts")
	}
	for _, part := range transcript.List(content) {
		if part.Kind() == jsonv.KindString {
			found = append(found, part.Text())
		}
		if part.Get("thought").IsTrue() {
			continue
		}
		for key, value := range part.Without("thought", "thoughtSignature", "thought_signature", "functionCall", "function_call", "functionResponse", "function_response").Members() {
			switch {
			case value.IsNull(): // as an SDK dumps the fields that are not set
			case key == "text":
				found = append(found, value.Text())
			case value.Kind() == jsonv.KindString: // media and code are objects
				b.Gapf("has a part with %q, which scn does not know", jsonv.Abridge(key))
			case key == "toolCall" || key == "tool_call" || key == "toolResponse" || key == "tool_response":
				b.LeaveOut("the use of a built-in tool")
			default:
				b.LeaveOut(key)
			}
		}
	}
	return found
}

// Replies implements transcript.Reader. A list is the pieces of a stream, each of which has the form of a response.
func (Protocol) Replies(response jsonv.Value) (replies [][]jsonv.Value) {
	var parts [][]jsonv.Value
	for _, piece := range transcript.List(response) {
		for i, candidate := range piece.Get("candidates").Items() {
			if i == len(parts) {
				parts = append(parts, nil)
			}
			parts[i] = append(parts[i], transcript.List(candidate.Get("content", "parts"))...)
		}
	}
	for _, own := range parts {
		replies = append(replies, []jsonv.Value{jsonv.Object(jsonv.Pair("role", jsonv.String("model")), jsonv.Pair("parts", jsonv.Array(own...)))})
	}
	return replies
}

// ReadSettings implements transcript.Reader.
func (Protocol) ReadSettings(b *transcript.Builder, body jsonv.Value) {
	generation := generationConfig(body)
	b.Set(transcript.Settings{
		Temperature:  generation.Get("temperature"),
		MaxTokens:    transcript.First(generation, "maxOutputTokens", "max_output_tokens"),
		ToolChoice:   readChoice(transcript.First(body, "toolConfig", "tool_config")),
		AnswerSchema: transcript.First(generation, "responseJsonSchema", "response_json_schema"),
	})
	b.LeaveOutParams(generation, "topP", "top_p", "topK", "top_k", "seed", "stopSequences", "stop_sequences", "frequencyPenalty", "frequency_penalty",
		"presencePenalty", "presence_penalty", "thinkingConfig", "thinking_config", "responseSchema", "response_schema")
	b.LeaveOutParams(body, "safetySettings", "safety_settings", "cachedContent", "cached_content")
}

func readChoice(config jsonv.Value) string {
	calling := transcript.First(config, "functionCallingConfig", "function_calling_config")
	allowed := transcript.First(calling, "allowedFunctionNames", "allowed_function_names")
	switch mode := strings.ToLower(calling.Get("mode").Text()); {
	case mode == "any" && allowed.Len() == 1:
		return allowed.Items()[0].Text()
	case mode == "any":
		return "required"
	case mode == "auto" || mode == "none":
		return mode
	}
	return ""
}
