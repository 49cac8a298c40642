package codingapp

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

func (r *reader) claude() []service {
	path := filepath.Join(r.folder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json")
	file := r.json(path)
	own := settings(file.Get("env"))
	env := r.over(own)

	s := service{sdk: sdk{protocol: anthropic, version: "v1"}}
	s.Name, s.Headers = "claude", parseHeaders(strings.Split(env("ANTHROPIC_CUSTOM_HEADERS"), "\n"))
	s.setBaseURL(own["ANTHROPIC_BASE_URL"], "ANTHROPIC_BASE_URL in "+path)
	s.locateBy("ANTHROPIC_BASE_URL", env)
	for _, cloud := range []struct{ variable, name string }{
		{"CLAUDE_CODE_USE_BEDROCK", "Bedrock"},
		{"CLAUDE_CODE_USE_MANTLE", "Bedrock"},
		{"CLAUDE_CODE_USE_ANTHROPIC_AWS", "AWS"},
		{"CLAUDE_CODE_USE_VERTEX", "Vertex"},
		{"CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD", "Google Cloud"},
		{"CLAUDE_CODE_USE_FOUNDRY", "Foundry"},
	} {
		if isOn(env(cloud.variable)) {
			s.cannotUse("the cloud credentials of " + cloud.name)
		}
	}
	const token = "ANTHROPIC_AUTH_TOKEN"
	variable := r.findKey(&s, own, path, token, "ANTHROPIC_API_KEY")
	switch {
	case variable == token:
		s.AuthHeader = "Authorization"
	case variable == "" && file.Has("apiKeyHelper"):
		s.cannotUse("a program (apiKeyHelper)")
	case variable == "":
		s.fail("there is no ANTHROPIC_AUTH_TOKEN or ANTHROPIC_API_KEY in %s or the environment, and scn cannot use a sign-in with a Claude account (OAuth)", path)
	}

	s.offer(r.claudeModel(cmp.Or(env("ANTHROPIC_MODEL"), setting(file, "model")), env))
	for _, variable := range []string{
		"ANTHROPIC_DEFAULT_MODEL", "ANTHROPIC_DEFAULT_FABLE_MODEL", "ANTHROPIC_DEFAULT_OPUS_MODEL", "ANTHROPIC_DEFAULT_SONNET_MODEL",
		"ANTHROPIC_DEFAULT_HAIKU_MODEL", "ANTHROPIC_SMALL_FAST_MODEL", "ANTHROPIC_CUSTOM_MODEL_OPTION", "CLAUDE_CODE_SUBAGENT_MODEL",
	} {
		s.offer(r.claudeModel(env(variable), env))
	}
	return []service{s}
}

// claudeModel returns the id for a name, which may be an alias that only the app knows. It is "" if that cannot be told.
func (r *reader) claudeModel(name string, env func(string) string) string {
	name = strings.TrimSuffix(name, "[1m]")
	if name == "inherit" {
		return ""
	}
	if !slices.Contains([]string{"default", "best", "fable", "opus", "opusplan", "sonnet", "haiku"}, name) {
		return name
	}
	id := env("ANTHROPIC_DEFAULT_" + strings.ToUpper(strings.TrimSuffix(name, "plan")) + "_MODEL")
	if id == "" {
		r.notice(aliasNotice, name)
	}
	return strings.TrimSuffix(id, "[1m]")
}
