// Package greeting is the smallest request that shows a model speaking. A probe
// starts with it, and a circuit breaker learns by it that a provider is back.
package greeting

import (
	"context"
	"fmt"
	"strings"
	"time"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
)

// Timeout is how long a model is given to answer, unless the user says otherwise.
const Timeout = 45 * time.Second

const greetingTokens = 32

// Send greets a model. A reply that the token limit cut
// is enough, since some servers hide the reasoning that used it up.
func Send(ctx context.Context, model provider.Provider, log *provider.Log) (*provider.Reply, error) {
	reply, err := model.Complete(ctx, &provider.Request{
		Messages:  []provider.Message{{Role: provider.RoleUser, Text: "Hi"}},
		MaxTokens: greetingTokens,
		Log:       log,
	})
	if err != nil {
		return nil, err
	}
	if reply.Finish != provider.Truncated && len(reply.Calls) == 0 && strings.TrimSpace(reply.Text+reply.Reasoning) == "" {
		return nil, &provider.Error{
			Kind:    provider.KindBadReply,
			Message: fmt.Sprintf("the server answered, but the model said nothing (finish reason %q)", reply.RawFinish),
			Hint:    "check the model id, and the log of the server or gateway",
		}
	}
	return reply, nil
}

// Terse readies a model for Send. It drops the params that would lift the
// token limit, and a budget for thinking, which must be below that limit.
func Terse(model transport.Model) transport.Model {
	for _, protocol := range protocols.All() { // a gateway takes one vendor's params over another's protocol
		model.Params = protocol.WithoutTokenLimit(model.Params)
	}
	return model
}
