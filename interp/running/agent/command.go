package agent

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"scn/interp/running/internal/intercept"
	"scn/interp/running/internal/process"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// command is an agent that is started for each message.
type command struct{ *trial }

func (c *command) send(ctx context.Context, message string) (string, error) {
	dir, remove, err := process.TempDir("scn-history-")
	if err != nil {
		return "", err
	}
	defer remove()
	history := filepath.Join(dir, "history.json")
	if err := os.WriteFile(history, []byte(jsonv.Array(c.history...).String()), 0o600); err != nil {
		return "", err
	}
	cmd := c.launch("", "SCN_HISTORY="+history)
	cmd.Stdin = strings.NewReader(message)
	answer := &head{overflow: func() { c.end(intercept.Halt(trace.StopTokenLimit)) }}
	err = process.Run(ctx, cmd, answer, &c.stderr)
	return answer.text(c.scrubber), c.ending(err)
}

func (c *command) hangUp() {}
