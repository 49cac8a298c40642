package responses

import (
	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// FindError implements wire.ErrorReader.
func (Protocol) FindError(document gjson.Result) gjson.Result { return document.Get("response.error") }

// Explain implements wire.ErrorReader, for the codes that Chat Completions lacks.
func (Protocol) Explain(c *wire.Complaint) {
	c.Means(wire.InvalidRequest, "invalid_prompt", "bio_policy")
	c.Means(wire.Refusal, "misalignment_policy_violation") // OpenAI stopped the conversation over what the model did
}
