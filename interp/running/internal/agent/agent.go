// Package agent plays a plan with a user's own program in place of the loop.
// The program is given the prompts, and calls the plan's mocks over MCP.
package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/running/config"
	"scn/interp/running/internal/process"
	"scn/lang"
	"scn/stdlib/trace"
)

// The provider and the protocol of an agent's trials.
const (
	Provider = "agent"
	Protocol = "mcp"
)

// exitTemporary is the code with which an agent says that its own endpoint failed. It is EX_TEMPFAIL of sysexits.h.
const exitTemporary = 75

// The causes for which scn ends an agent.
var (
	errTooManyCalls = errors.New("too many calls")
	errLongReply    = errors.New("too long a reply")
	errTimeout      = errors.New("timeout")
)

// Program is an agent that can be started. Any number of trials may share it.
type Program struct {
	config.Agent
	path     string
	scrubber *secret.Scrubber
}

// Find looks for an agent's program: in PATH, or from the agent's folder if it is named by a path.
func Find(declared config.Agent, scrubber *secret.Scrubber) (*Program, error) {
	path, err := process.Find(declared.Command[0], declared.Dir)
	if err != nil {
		return nil, err
	}
	return &Program{declared, path, scrubber}, nil
}

// Play runs one trial, and returns with it the scrubbed end of the agent's
// standard error. After an error the trace holds what was seen, and has no Stop.
func (p *Program) Play(ctx context.Context, plan *lang.Plan, log *provider.Log) (_ trace.Trace, stderr string, _ error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout, errTimeout)
		defer cancel()
	}
	tools := newTools(plan, end)
	server, err := serve(ctx, tools)
	if err != nil {
		return trace.Trace{TurnsUnknown: true}, "", fmt.Errorf("cannot serve the tools on loopback: %w", err)
	}
	command := exec.Command(p.path, p.Command[1:]...)
	command.Dir, command.Stdin = p.Dir, strings.NewReader(plan.User)
	command.Env = append(command.Environ(), "SCN_MCP_URL="+server.url, "SCN_SYSTEM="+plan.System)
	reply, diagnostics := &head{overflow: func() { end(errLongReply) }}, &tail{}
	err = process.Run(ctx, command, reply, diagnostics)
	server.close()

	stderr = diagnostics.text(p.scrubber)
	seen := tools.finish(reply.text(p.scrubber))
	if cause := context.Cause(ctx); cause != nil && (err != nil || !errors.Is(cause, errTimeout)) {
		err = cause
	}
	seen.Stop, err = p.ending(err, stderr)
	if seen.Stop == trace.StopCrash {
		seen.Turns[len(seen.Turns)-1].Detail, err = err.Error(), nil
	}
	if err == nil && len(plan.Tools) > 0 && !tools.used.Load() {
		seen.Stop, err = "", unwired(seen.Turns[len(seen.Turns)-1].Detail)
	}
	if unsent := unsent(plan); len(unsent) > 0 {
		log.Note("an agent chooses its own settings, so these were not passed on: " + strings.Join(unsent, ", "))
	}
	return seen, stderr, err
}

// ending tells the agent's faults, which are scored, from the trouble around it, which is an error.
// With StopCrash, the error only says how it crashed.
func (p *Program) ending(err error, stderr string) (trace.Stop, error) {
	exit, crashed := errors.AsType[*exec.ExitError](err)
	_, unstarted := errors.AsType[*os.PathError](err)
	switch {
	case err == nil:
		return trace.StopReply, nil
	case errors.Is(err, errTooManyCalls):
		return trace.StopTurnLimit, nil
	case errors.Is(err, errLongReply):
		return trace.StopTokenLimit, nil
	case errors.Is(err, errTimeout):
		return "", trouble("timeout: the agent had not ended after %s; if it is only slow, raise --timeout", p.Timeout)
	case crashed && exit.ExitCode() == exitTemporary:
		return "", trouble("the agent reported a temporary failure (%v)%s", exit, lastWords(stderr))
	case crashed:
		return trace.StopCrash, fmt.Errorf("%w%s", exit, lastWords(stderr))
	case unstarted:
		return "", trouble("cannot start the agent: %v", err)
	}
	return "", err
}

func trouble(format string, args ...any) error {
	return &provider.Error{Kind: provider.KindAgent, Message: fmt.Sprintf(format, args...)}
}

// unwired is the error of an agent that never came for the tools. Whatever it did, it did with others that scn cannot see.
func unwired(crash string) error {
	const problem = "the agent neither listed nor called the tools at SCN_MCP_URL"
	if crash != "" {
		return trouble("%s, and crashed: %s", problem, crash)
	}
	return trouble("%s; give it an MCP client for that address", problem)
}

// Credentials returns the secrets that an agent is given: in its command, and in the environment that it inherits.
func Credentials(declared *config.Agent) []string {
	return slices.Concat(secret.CredentialsAmong(declared.Command), secret.CredentialsAmong(os.Environ()))
}

// lastWords is the last line of a crash, which is where most runtimes name the cause.
func lastWords(stderr string) string {
	stderr = strings.TrimSpace(stderr)
	if stderr == "" {
		return ""
	}
	return fmt.Sprintf(": %.300s", strings.TrimSpace(stderr[strings.LastIndexByte(stderr, '\n')+1:]))
}
