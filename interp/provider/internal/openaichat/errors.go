package openaichat

import (
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// FindError implements wire.ErrorReader.
func (Protocol) FindError(document gjson.Result) gjson.Result { return document.Get("choices.0.error") }

// Explain implements wire.ErrorReader, for the codes of OpenAI and Azure on both of their protocols.
func (Protocol) Explain(c *wire.Complaint) {
	if strings.EqualFold(c.Document.Get("choices.0.native_finish_reason").Str, malformedUpstream) {
		c.Add(wire.MalformedCall)
	}
	c.Means(wire.UnknownModel, "model_not_found", "deploymentnotfound")
	c.Means(wire.NoCredit, "insufficient_quota", "credit_balance_exhausted", "billing_hard_limit_reached", "usage_limit_reached",
		"organization_spend_limit_exceeded", "project_spend_limit_exceeded", "organization_usage_limit_exceeded")
	c.Means(wire.ContextFull, "context_length_exceeded")
	c.Means(wire.Filtered, "content_filter", "content_policy_violation")
	c.Means(wire.Unauthenticated, "invalid_api_key")
	c.Means(wire.RateLimited, "rate_limit_exceeded", "slow_down", "too_many_requests")
	c.Means(wire.Overloaded, "server_is_overloaded", "server_error")
	c.Means(wire.InvalidRequest, "invalid_request_error")
}

// malformedUpstream is Gemini's finish reason, as gateways pass it on.
const malformedUpstream = "malformed_function_call"
