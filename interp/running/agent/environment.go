package agent

import (
	"cmp"
	"os"
	"os/exec"
	"slices"

	"scn/interp/internal/secret"
	"scn/interp/running/config"
	"scn/interp/running/internal/process"
)

// placeholderKey is what the agent has in place of any key, so that a request which goes round scn is refused.
const placeholderKey = "scn-placeholder"

// launch makes the command that starts the agent. port is empty unless it is a service.
func (t *trial) launch(port string, variables ...string) *exec.Cmd {
	var keys []string
	for _, key := range t.Withheld {
		if t.modelURL != "" && len(key) >= secret.ShortestKey {
			keys = append(keys, key, placeholderKey)
		}
	}
	marks := append([]string{config.PortMark, cmp.Or(port, config.PortMark), config.ModelURLMark, t.modelURL + "/v1"}, keys...)
	cmd := exec.Command(t.path, process.Fill(t.Command[1:], marks...)...)
	cmd.Dir = t.Dir
	cmd.Env = slices.Concat(
		process.Fill(cmd.Environ(), keys...),
		process.Fill(t.Env, marks...),
		[]string{"SCN_MCP_URL=" + t.mcpURL, "SCN_SYSTEM=" + t.plan.System, "SCN_CONVERSATION=" + t.id},
		variables)
	if t.modelURL != "" {
		cmd.Env = append(cmd.Env, redirections(t.modelURL)...)
	}
	return cmd
}

// redirections returns the variables that send the vendors' SDKs to an address. They disagree on whether
// a base URL ends in a version, which does no harm, since a request's protocol is told by the end of its path.
func redirections(address string) (variables []string) {
	set := func(value string, names ...string) {
		for _, name := range names {
			variables = append(variables, name+"="+value)
		}
	}
	set(address+"/v1", "SCN_MODEL_URL", "OPENAI_BASE_URL", "OPENAI_API_BASE")
	set(address, "ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "GROQ_BASE_URL")
	set(placeholderKey, "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GROQ_API_KEY")
	set("true", "OPENAI_AGENTS_DISABLE_TRACING") // or that SDK uploads each trial, with the placeholder as its key

	exempt := "127.0.0.1"
	if others := cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY")); others == "*" {
		exempt = others
	} else if others != "" {
		exempt += "," + others
	}
	set(exempt, "no_proxy", "NO_PROXY")
	return variables
}
