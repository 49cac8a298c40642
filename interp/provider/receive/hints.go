package receive

import "strings"

// hintFor returns the remedy for a rejection whose cause is well known, or "".
func hintFor(message string) string {
	const lostReasoning = "the model's reasoning did not come back as it was sent; a gateway on the way may drop or change it"
	message = strings.ToLower(message)
	for _, known := range [][2]string{
		{"function tools with reasoning_effort", "use the openai-responses protocol; on openai-chat this model takes no tools while it reasons"},
		{"enable-auto-tool-choice", "start vLLM with --enable-auto-tool-choice and the model's --tool-call-parser"},
		{"--jinja", "start llama-server with --jinja"},
		{"does not support tools", "choose a model that can call tools"},
		{"no endpoints found that", "no upstream of this model takes the request's settings; choose another model, or drop the setting"},
		{"item with id", "the server returned no encrypted reasoning, and keeps none; set params = { store = true } on the model"},
		{"thought_signature", lostReasoning},
		{"`signature`", lostReasoning},
		{"reasoning_content", lostReasoning},
		{"required 'reasoning' item", lostReasoning},
		{"tool_choice", "this model may not take a forced tool_choice, as recent Claude models and many that think do not; remove it from the scenario"},
		{"must be followed by tool messages", lostResults},
		{"without `tool_result`", lostResults},
		{"without tool_result", lostResults},
		{"no tool output found", lostResults},
		{"response_format", noNativeAnswer},
		{"response mime type", noNativeAnswer},
		{"output_config.format", noNativeAnswer},
		{"defer_loading", "this server lacks Anthropic's deferred loading; use another protocol for scenarios with deferred tools"},
		{"invalid schema", simplifySchema},
		{"input_schema", simplifySchema},
		{"schema is too complex", simplifySchema},
		{"compiled grammar is too large", simplifySchema},
		{"thinking", checkReasoning},
		{"effort", checkReasoning},
		{"max_tokens", checkTokenLimit},
		{"max_completion_tokens", checkTokenLimit},
		{"max_output_tokens", checkTokenLimit},
		{"api-version", "set the api-version in the provider's query"},
		{"unknown name", "remove that field from the model's params"},
		{"http request to an https", "start the base URL with https://"},
	} {
		if strings.Contains(message, known[0]) {
			return known[1]
		}
	}
	return ""
}

const (
	simplifySchema  = "the server does not take this schema; simplify it, or remove strict"
	lostResults     = "scn answers every call, so a gateway on the way has probably dropped or reordered the results"
	noNativeAnswer  = "this model may lack structured output, at least beside tools; remove native from the answer block"
	checkReasoning  = "each model takes its own reasoning settings; check those in the model's params"
	checkTokenLimit = "set a max_tokens that this model takes, in the scenario or the model's params"
)
