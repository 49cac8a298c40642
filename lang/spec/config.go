package spec

// ConfigFile describes scn.hcl.
func ConfigFile() *Block {
	command := required("command", "list of strings", "The program and its arguments. No shell is involved.")
	env := attr("env", "object", "Environment variables, on top of those that the program inherits.")
	watch := attr("watch", "list of paths", "The files and folders that make up the program. `--reuse` takes the program's trials only if these are listed and unchanged.")
	return &Block{
		Attrs: []Attr{
			attr("models", "list of strings", "The models to run when `--model` is not given."),
			attr("judge", "string", "The model that grades, when `--judge` is not given."),
			attr("user_model", "string", "The model that plays a `simulated_user`, when `--user-model` is not given."),
			attr("readable", "list of paths", "Files and folders that any scenario may read, in addition to its own folder. Paths are relative to `scn.hcl`."),
		},
		Blocks: []*Block{
			{Name: "provider", Label: "NAME", Doc: "An endpoint, for `--model NAME/ID`. With no `base_url`, it adjusts the built-in provider of that name.", Attrs: []Attr{
				attr("protocol", "string", "`openai-chat` (the default), `openai-responses`, `anthropic` or `gemini`."),
				attr("base_url", "string", "The endpoint's address. Required unless the provider is built in."),
				attr("api_key_env", "string", "The environment variable that holds its key. Without it or `api_key_command`, no key is sent."),
				attr("api_key_command", "list of strings", "A program that prints a token, and its arguments. No shell is involved. It is run again when the token is refused."),
				attr("auth_header", "string", "The header for the key, if not the protocol's own. `Authorization` sends it as a bearer token."),
				attr("headers", "object", "More headers to send."),
				attr("query", "object", "Query parameters to send."),
				attr("timeout", "duration", "The deadline of one request, such as `\"90s\"`, unless `--timeout` is given."),
				attr("retries", "number", "How often a request is tried again, unless `--retries` is given."),
				attr("jobs", "number", "The most requests in flight."),
				attr("requests_per_minute", "number", "The most requests started in a minute."),
				attr("token_limit_field", "string", "The field that carries the token limit on `openai-chat`: `max_tokens` (the default) or `max_completion_tokens`."),
				attr("failover", "list of strings", "Backup providers, in order. After an endpoint error, the trial starts again on the next one."),
			}},
			{Name: "model", Label: "NAME", Doc: "A model with its settings, for `--model NAME`.", Instead: insteadInModel(), Attrs: []Attr{
				required("provider", "string", "A provider of this file, or a built-in one."),
				required("id", "string", "The provider's name for the model."),
				attr("price", "object", "The prices of a million tokens: `input`, `output`, and optionally `cached` and `cache_write`, which default to `input`."),
				attr("params", "object", "Fields to merge into the body of each request. `null` removes a field."),
			}},
			{Name: "agent", Label: "NAME", Doc: "Your own program, for `--model agent/NAME`.", Attrs: []Attr{
				command,
				attr("model", "string", "The model that the agent uses, with `scn` between the two. `--agent-model` overrides it."),
				watch,
				attr("runs", "list of strings", "With `model`, the names of the tools that may really run in the agent. A `*` in a name matches any text."),
				env,
				attr("url", "string", "Makes the program a service, to which each message is posted. It must hold `{port}`."),
				attr("request", "object", "The body to post, in place of a chat request. Its strings may hold `{message}` and `{conversation}`."),
				attr("reply", "string", "The path to the reply in the JSON that the service answers with, such as `output.text`."),
			}},
			{Name: "server", Label: "NAME", Doc: "An MCP server on standard input and output, for `--server NAME`.", Attrs: []Attr{
				command,
				watch,
				attr("fixture", "path", "A folder that is copied for each trial, as the server's working directory."),
				env,
			}},
		},
		Instead: insteadInConfig(),
	}
}
