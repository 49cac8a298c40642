package chatlog

import (
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Settings are those of the logged request. What it did not set is null or empty.
type Settings struct {
	Temperature, MaxTokens, ParallelCalls jsonv.Value
	ToolChoice                            string // auto, none, required or a tool's name
	AnswerSchema                          jsonv.Value
}

func (r *reader) settings(body jsonv.Value) {
	generation := first(body, "generationConfig", "generation_config")
	all := jsonv.Merge(body, generation)
	r.Temperature = r.number("The temperature", all.Get("temperature"))
	r.MaxTokens = r.number("The token limit", first(all, "max_completion_tokens", "max_output_tokens", "max_tokens", "maxOutputTokens"))
	r.ParallelCalls = all.Get("parallel_tool_calls")
	if disabled := all.Get("tool_choice", "disable_parallel_tool_use"); !disabled.IsNull() {
		r.ParallelCalls = jsonv.Bool(!disabled.IsTrue())
	}
	r.ToolChoice = toolChoice(all)

	format := jsonv.Merge(all.Get("text", "format"), all.Get("output_config", "format"), all.Get("output_format"), all.Get("response_format"), all.Get("response_format", "json_schema"))
	r.AnswerSchema = first(jsonv.Merge(format, generation), "schema", "responseJsonSchema", "response_json_schema")
	var others []string
	if format.Get("type").Text() == "json_object" {
		others = append(others, "JSON mode")
	}
	if !all.Get("output_config", "effort").IsNull() {
		others = append(others, "output_config.effort")
	}
	for name := range strings.FieldsSeq(modelSettings) {
		if !all.Get(name).IsNull() {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		r.notef("These settings are left out, and belong in a model's params in scn.hcl: %s.", strings.Join(others, ", "))
	}
}

func (r *reader) number(what string, v jsonv.Value) jsonv.Value {
	if v.Kind() != jsonv.KindNumber && !v.IsNull() {
		r.notef("%s is left out: it is %s, not a number.", what, v.Kind())
		return jsonv.Value{}
	}
	return v
}

// modelSettings change what a model does, but a scenario cannot state them.
const modelSettings = `top_p top_k topP topK seed stop stop_sequences stopSequences frequency_penalty presence_penalty frequencyPenalty presencePenalty
	logit_bias reasoning reasoning_effort thinking thinkingConfig thinking_config verbosity responseSchema response_schema safetySettings safety_settings
	cachedContent cached_content mcp_servers`

func toolChoice(body jsonv.Value) string {
	choice := first(body, "tool_choice", "function_call")
	calling := first(first(body, "toolConfig", "tool_config"), "functionCallingConfig", "function_calling_config")
	allowed := first(calling, "allowedFunctionNames", "allowed_function_names")
	mode := strings.ToLower(choice.Text() + choice.Get("type").Text() + calling.Get("mode").Text())
	switch name := choice.Get("name").Text() + choice.Get("function", "name").Text(); {
	case name != "":
		return name
	case mode == "any" && allowed.Len() == 1:
		return allowed.Items()[0].Text()
	case mode == "any":
		return "required"
	case slices.Contains([]string{"auto", "none", "required"}, mode):
		return mode
	}
	return ""
}
