package spec

// ConfigFile describes scn.hcl.
func ConfigFile() *Block {
	return &Block{
		Attrs: []Attr{
			attr("models", "list of strings", "What runs when `--model` is not given."),
			attr("judge", "string", "The model that grades, when `--judge` is not given."),
			attr("user_model", "string", "The model that plays a `simulated_user`, when `--user-model` is not given."),
			attr("readable", "list of paths", "Files and folders that any scenario may read, beside its own folder. They are relative to this file."),
		},
		Blocks: []*Block{
			{Name: "provider", Label: "NAME", Doc: "An endpoint, for `--model NAME/ID`. With no `base_url`, it adjusts the built-in provider of that name.", Attrs: []Attr{
				attr("protocol", "string", "`openai-chat` (the default), `openai-responses`, `anthropic` or `gemini`."),
				attr("base_url", "string", "Where it is. Required unless the provider is built in."),
				attr("api_key_env", "string", "The environment variable that holds its key. Without it or `api_key_command`, no key is sent."),
				attr("api_key_command", "list of strings", "A program that prints a token, and its arguments. No shell is involved. It is run again when the token is refused."),
				attr("auth_header", "string", "The header for the key, if not the protocol's own. `Authorization` sends it as a bearer token."),
				attr("headers", "object", "More headers to send."),
				attr("query", "object", "Query parameters to send."),
				attr("timeout", "duration", "The deadline of one request, such as `\"90s\"`, unless `--timeout` is given."),
				attr("retries", "number", "How often a request is tried again, unless `--retries` is given."),
				attr("jobs", "number", "The most requests in flight."),
				attr("requests_per_minute", "number", "The most requests started in a minute."),
				attr("token_limit_field", "string", "On `openai-chat`, `max_tokens` or `max_completion_tokens`."),
				attr("failover", "list of strings", "Providers on which a trial starts again, in order, after an endpoint error."),
			}},
			{Name: "model", Label: "NAME", Doc: "A model with its settings, for `--model NAME`.", Attrs: []Attr{
				required("provider", "string", "A provider of this file, or a built-in one."),
				required("id", "string", "The provider's name for the model."),
				attr("price", "object", "`input`, `output`, and perhaps `cached` and `cache_write`, for a million tokens. The last two default to `input`."),
				attr("params", "object", "Merged into each request. `null` removes a field."),
			}},
			{Name: "agent", Label: "NAME", Doc: "Your own program, for `--model agent/NAME`.", Attrs: []Attr{
				required("command", "list of strings", "The program and its arguments. No shell is involved."),
			}},
		},
		Elsewhere: map[string]string{"scenario": "Scenarios go in files of their own, not in scn.hcl."},
	}
}
