package anthropic

import (
	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// FindError implements wire.ErrorReader. A message holds no error.
func (Protocol) FindError(gjson.Result) gjson.Result { return gjson.Result{} }

// Explain implements wire.ErrorReader.
func (Protocol) Explain(c *wire.Complaint) {
	c.AddCode(c.Error.Get("details.error_code"))
	c.Means(wire.NoCredit, "billing_error", "enforced_spend_limit_reached", "contract_spend_limit_reached")
	c.Means(wire.Unauthenticated, "authentication_error")
	c.Means(wire.RateLimited, "rate_limit_error")
	c.Means(wire.Overloaded, "overloaded_error", "api_error", "timeout_error")
	c.Means(wire.InvalidRequest, "invalid_request_error")
}
