// Package probe finds out whether a model can be reached and speaks.
package probe

import (
	"context"

	"scn/interp/provider"
)

// Greet sends the smallest request that shows a model speaking.
func Greet(ctx context.Context, model provider.Provider) (*provider.Reply, error) {
	return model.Complete(ctx, &provider.Request{
		Messages:  []provider.Message{{Role: provider.RoleUser, Text: "Hi"}},
		MaxTokens: 32,
		Log:       &provider.Log{},
	})
}
