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

	var s service
	s.Name, s.Protocol, s.BaseURL, s.Headers = "claude", anthropic, vendorURL(anthropic, env), map[string]string{}
	for line := range strings.Lines(env("ANTHROPIC_CUSTOM_HEADERS")) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			s.Headers[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	for _, cloud := range []string{"Bedrock", "Vertex", "Foundry"} {
		if isOn(env("CLAUDE_CODE_USE_" + strings.ToUpper(cloud))) {
			s.cannotUse("the cloud credentials of " + cloud)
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
	return []service{s}
}

// claudeModel resolves the app's aliases, which the API does not know.
func (r *reader) claudeModel(name string, env func(string) string) string {
	name = strings.TrimSuffix(name, "[1m]")
	if !slices.Contains([]string{"", "default", "best", "fable", "opus", "opusplan", "sonnet", "haiku"}, name) {
		return name
	}
	if id := env("ANTHROPIC_DEFAULT_" + strings.ToUpper(strings.TrimSuffix(name, "plan")) + "_MODEL"); id != "" {
		return strings.TrimSuffix(id, "[1m]")
	}
	if name != "" {
		r.notice(aliasNotice, name)
	}
	return env("ANTHROPIC_DEFAULT_HAIKU_MODEL")
}
