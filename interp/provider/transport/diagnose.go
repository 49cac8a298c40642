package transport

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/wire"
)

// Codes are trusted first. These match the servers that have only words.
var (
	saysBadCall = regexp.MustCompile(`(?i)failed to parse tool call|error parsing tool call|failed to parse input at pos|` +
		`model produced output that does not match|MALFORMED_FUNCTION_CALL`)
	saysTokenLimit = regexp.MustCompile(`(?i)max_tokens or model output limit was reached`)
	saysNoCredit   = regexp.MustCompile(`(?i)credit balance is too low|reached your specified .*usage limits|insufficient (account )?balance`)
	saysBadKey     = regexp.MustCompile(`(?i)api key not valid|(incorrect|invalid) api key`)
	saysModerated  = regexp.MustCompile(`(?i)moderat|flagged|content[ _](management )?(policy|filter)|guardrail|safety|usage (policy|guidelines)`)
	saysTooLong    = regexp.MustCompile(`(?i)context[ _](length|window|size)|prompt is too long|input token count.*exceeds|no user query found`)
	saysNoModel    = regexp.MustCompile(`(?i)(unknown|invalid|no such) model(:| name| id|$)|not a valid model|model identifier is invalid|no endpoints found for|` +
		"^(the )?model( ?[`'\"][^`'\"]+[`'\"]| \\S+)? (does not exist|not exist|(is |was )?not found)")
	saysWrongAPI = regexp.MustCompile(`(?i)unexpected endpoint|only supported in v1/|not a chat model`)
	namesModel   = regexp.MustCompile(`(?i)\bmodels?\b`)
	modelPath    = regexp.MustCompile(`/models/\S+`)
)

// refusal explains a response whose status is not a success.
func (a *attempt) refusal() *failure {
	if a.status/100 == 3 {
		target, _, _ := strings.Cut(a.response.Get("Location"), "?")
		message := fmt.Sprintf("%s redirects (HTTP %d) to %s", a.to.shown, a.status, target)
		return fail(provider.KindRoute, message, "scn did not follow, so that the key stays with its host; if you trust that address, make it the base URL")
	}
	return a.diagnose(complaintFrom(a.body.text()))
}

// diagnose decides whose fault a server's error is, and what can be done.
func (a *attempt) diagnose(c complaint) *failure {
	message := fmt.Sprintf("HTTP %d: %s", a.status, cmp.Or(c.message, http.StatusText(a.status)))
	if a.status/100 == 2 {
		message = "error inside " + message
	} else {
		c.status = a.status
	}
	f := a.classify(c)
	f.Message = message
	if f.Kind == provider.KindRoute {
		f.Message = a.to.shown + " answered " + message
	}
	f.wait = cmp.Or(waitIn(a.response), c.wait)
	if advice := a.response.Get("X-Should-Retry"); advice != "" && !f.Kind.Fatal() {
		f.transient = advice == "true"
	}
	if crashed := c.status == http.StatusInternalServerError; !a.inPieces && (crashed || f.Kind == provider.KindBadRequest) {
		f.rejection = &wire.Rejection{Crashed: crashed, Param: c.param, Message: c.message}
	}
	switch {
	case c.is("tool_use_failed", "malformed_function_call", "output_parse_failed"):
		f.turn, f.rejection = a.asReply(provider.MalformedCall, c), nil
	case len(a.turn.Request.Tools) > 0 && saysBadCall.MatchString(c.message):
		// llama.cpp says the same of a call in the history, so the rejection stays and remedies go first.
		f.turn = a.asReply(provider.MalformedCall, c)
	case saysTokenLimit.MatchString(c.message):
		f.turn, f.rejection = a.asReply(provider.Truncated, c), nil
	}
	return f
}

// asReply turns an error that describes the model's output into the turn that it was.
func (a *attempt) asReply(finish provider.Finish, c complaint) *wire.Turn {
	detail := c.message
	if c.generation != "" {
		detail += "; the model wrote: " + c.generation
	}
	a.turn.Finish, a.turn.Detail = finish, oneLine(a.client.scrubber.Diagnostic(detail))
	return a.turn
}

func (a *attempt) classify(c complaint) *failure {
	blamesRequest := c.status/100 == 4 && c.status != http.StatusTooManyRequests
	switch {
	case c.is("in_flight_budget_exhausted"):
		return rateLimited()
	case c.is(dailyQuota):
		return fail(provider.KindNoCredit, "", "the daily quota is used up; raise it, or wait until it resets")
	case c.status == http.StatusPaymentRequired || blamesRequest && saysNoCredit.MatchString(c.message) || c.is(
		"insufficient_quota", "credit_balance_exhausted", "billing_error", "exceeded_current_quota_error", "budget_exceeded",
		"organization_spend_limit_exceeded", "project_spend_limit_exceeded", "organization_usage_limit_exceeded",
		"enforced_spend_limit_reached", "contract_spend_limit_reached"):
		return fail(provider.KindNoCredit, "", "add credit to the account, or raise its spending limit")
	case c.is("model_not_found", "deploymentnotfound") || blamesRequest && saysNoModel.MatchString(c.message):
		return a.unknownModel()
	case c.status == http.StatusUnauthorized || c.is("api_key_invalid") || blamesRequest && saysBadKey.MatchString(c.message):
		return a.badKey()
	case c.status == http.StatusTooManyRequests:
		return rateLimited()
	case c.is("context_length_exceeded", "exceed_context_size_error") || saysTooLong.MatchString(c.message):
		return fail(provider.KindBadRequest, "", "the conversation does not fit the context window; raise the server's context length, or shorten the scenario or its max_tokens")
	case blamesRequest && (c.is("content_filter", "content_policy_violation") || saysModerated.MatchString(c.message)):
		return fail(provider.KindBadRequest, "", "a filter blocked this request before the model saw it; reword the scenario, or change the filter")
	case saysWrongAPI.MatchString(c.message):
		return fail(provider.KindRoute, "", checkRoute)
	}
	return a.classifyByStatus(c)
}

func (a *attempt) classifyByStatus(c complaint) *failure {
	hint := hintFor(c.message)
	switch {
	case c.status == http.StatusForbidden && isPage(a.body.text()):
		return fail(provider.KindBadRequest, "", "a firewall or proxy blocked this request; check its rules, and the base URL")
	case c.status == http.StatusForbidden:
		return a.badKey()
	case c.status == http.StatusNotFound && hint == "":
		// Gemini's path names the model, and a server may quote the path that it lacks.
		if !isPage(a.body.text()) && namesModel.MatchString(modelPath.ReplaceAllString(c.message, "")) {
			return a.unknownModel()
		}
		return fail(provider.KindRoute, "", checkRoute)
	case c.status == http.StatusMethodNotAllowed:
		return fail(provider.KindRoute, "", checkRoute)
	case c.status == http.StatusProxyAuthRequired:
		return fail(provider.KindConnection, "", "put the proxy's credentials in HTTPS_PROXY or HTTP_PROXY")
	case c.status == http.StatusRequestTimeout || c.status == http.StatusConflict || c.status >= 500 && !strings.Contains(c.message, "--jinja") || c.status == 0 && a.inPieces:
		return fail(provider.KindServer, "", "the server is in trouble; try again later, or raise --retries").retried()
	case c.status == 0:
		return fail(provider.KindBadReply, "", hint)
	}
	return fail(provider.KindBadRequest, "", hint)
}

func rateLimited() *failure {
	return fail(provider.KindRateLimit, "", "this is a rate limit; lower --jobs or the provider's requests_per_minute, or raise --retries").retried()
}

func (a *attempt) unknownModel() *failure {
	return fail(provider.KindUnknownModel, "", fmt.Sprintf("check the model id %q, and that this key may use it", a.model.ID))
}

func (a *attempt) badKey() *failure {
	e := a.client.endpoint
	if e.Key == "" {
		return fail(provider.KindAuth, "", "no key was sent; set "+e.keySource())
	}
	return fail(provider.KindAuth, "", fmt.Sprintf("check that the key in %s is valid for %s and may use this model", e.keySource(), a.to.url.Host))
}

// hintFor returns the remedy for a rejection whose cause is well known, or "".
func hintFor(message string) string {
	const lostReasoning = "the model's reasoning did not come back as it was sent; a gateway on the way may drop or change it"
	message = strings.ToLower(message)
	for _, known := range [][2]string{
		{"function tools with reasoning_effort", `use the openai-responses protocol, or set params = { reasoning_effort = "none" } on the model`},
		{"enable-auto-tool-choice", "start vLLM with --enable-auto-tool-choice and the model's --tool-call-parser"},
		{"--jinja", "start llama-server with --jinja"},
		{"does not support tools", "choose a model that can call tools"},
		{"no endpoints found that", "no upstream of this model takes the request's settings; choose another model, or drop the setting"},
		{"item with id", "the server returned no encrypted reasoning, and keeps none; set params = { store = true } on the model"},
		{"thought_signature", lostReasoning},
		{"`signature`", lostReasoning},
		{"reasoning_content", lostReasoning},
		{"required 'reasoning' item", lostReasoning},
		{"tool_choice", "this model may not take a forced tool_choice, at least while it thinks; remove it from the scenario, or switch thinking off in the model's params"},
		{"must be followed by tool messages", lostResults},
		{"without `tool_result`", lostResults},
		{"without tool_result", lostResults},
		{"no tool output found", lostResults},
		{"response_format", noNativeAnswer},
		{"response mime type", noNativeAnswer},
		{"output_config.format", noNativeAnswer},
		{"defer_loading", "this server lacks Anthropic's deferred loading; use another protocol for scenarios with deferred tools"},
		{"invalid schema", "the server does not take this schema; simplify it, or remove strict"},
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
	lostResults     = "scn answers every call, so a gateway on the way has probably dropped or reordered the results"
	noNativeAnswer  = "this model may lack structured output, at least beside tools; remove native from the answer block"
	checkReasoning  = "each model takes its own reasoning settings; check those in the model's params"
	checkTokenLimit = "set a max_tokens that this model takes, in the scenario or the model's params"
)
