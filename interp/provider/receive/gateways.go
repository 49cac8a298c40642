package receive

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// explainGateways reads the errors of the servers that speak several protocols, and own none.
func explainGateways(c *wire.Complaint) {
	// OpenRouter
	if upstream := c.Error.Get("metadata.raw").String(); upstream != "" {
		c.Message += ": " + upstream
	}
	c.AddCode(c.Error.Get("metadata.reason"))
	c.AddCode(c.Error.Get("metadata.error_type"))    // on Chat Completions
	c.AddCode(c.Error.Get("error_type"))             // on Messages
	c.AddCode(c.Document.Get("error_type"))          // on Responses
	c.AddCode(c.Document.Get("response.error_type")) // and in its streams
	c.Means(wire.Refusal, "refusal")
	c.Means(wire.OutputCut, "max_tokens_exceeded")
	c.Means(wire.Unauthenticated, "authentication")
	c.Means(wire.NoCredit, "payment_required")
	c.Means(wire.TooManyInFlight, "in_flight_budget_exhausted")

	// Groq
	c.Generation = c.Error.Get("failed_generation").Str
	c.Means(wire.MalformedCall, "tool_use_failed", "output_parse_failed", "json_validate_failed")
	if c.Generation != "" {
		c.Add(wire.MalformedCall)
	}

	// Z.ai sends an empty balance and a used-up plan with the status of a rate limit.
	c.Means(wire.NoCredit, "1113", "1308", "1309", "1310", "1311", "1313", "1314", "1315", "1316", "1317", "1318", "1319", "1320", "1321")

	c.Means(wire.NoCredit, "budget_exceeded")              // LiteLLM
	c.Means(wire.NoCredit, "exceeded_current_quota_error") // Moonshot
	c.Means(wire.ContextFull, "exceed_context_size_error") // llama.cpp
}

// groqStreamError is where Groq says why it stopped a stream early.
const groqStreamError = "x_groq.error"

// miniMaxComplaint returns the error that MiniMax reports under a successful status, or nil.
func miniMaxComplaint(document gjson.Result) *wire.Complaint {
	if !strings.Contains(document.Raw, `"base_resp"`) {
		return nil
	}
	code := document.Get("base_resp.status_code").Int()
	if code == 0 {
		return nil
	}
	statuses := map[int64]int{1000: 500, 1001: 504, 1002: 429, 1004: 401, 1008: 402, 1013: 500, 2013: 400, 2049: 401}
	return &wire.Complaint{Message: cmp.Or(document.Get("base_resp.status_msg").Str, document.Raw), Status: statuses[code]}
}
