package gemini

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// FindError implements wire.ErrorReader. A candidate holds no error.
func (Protocol) FindError(gjson.Result) gjson.Result { return gjson.Result{} }

// Explain implements wire.ErrorReader, for the details of a google.rpc.Status.
func (Protocol) Explain(c *wire.Complaint) {
	for detail := range wire.Objects(c.Error.Get("details")) {
		c.AddCode(detail.Get("reason"))
		if wait, err := time.ParseDuration(detail.Get("retryDelay").Str); err == nil {
			c.Wait = wait
		}
		for violation := range wire.Objects(detail.Get("violations")) {
			if strings.Contains(violation.Get("quotaId").Str, "PerDay") {
				c.Add(wire.DailyQuota)
			}
		}
	}
	c.Means(wire.BadKey, "api_key_invalid")
	c.Means(wire.MalformedCall, "malformed_function_call")
}
