package codingapp

import (
	"cmp"
	"path/filepath"

	"scn/stdlib/jsonv"
)

func (r *reader) codex() []service {
	dir := r.folder("CODEX_HOME", ".codex")
	path := filepath.Join(dir, "config.toml")
	file := r.toml(path)
	file = jsonv.Merge(file, cmp.Or(file.Get("profiles", setting(file, "profile")), jsonv.Object()))
	env := r.over(r.dotenv(filepath.Join(dir, ".env")))

	var s service
	s.Name = cmp.Or(setting(file, "model_provider"), "openai")
	block := file.Get("model_providers", s.Name)
	local := map[string]string{"ollama": "http://localhost:11434/v1", "lmstudio": "http://localhost:1234/v1"}[s.Name]
	s.BaseURL = cmp.Or(setting(block, "base_url"), local, setting(file, "base_url"), setting(file, "openai_base_url"), vendorURL(responses, env))
	s.Headers, s.Query = settings(block.Get("http_headers")), settings(block.Get("query_params"))
	for header, variable := range settings(block.Get("env_http_headers")) {
		if value := env(variable); value != "" {
			s.Headers[header] = value
		}
	}
	switch api := cmp.Or(setting(block, "wire_api"), setting(file, "wire_api"), "responses"); api {
	case "responses":
		s.Protocol = responses
	case "chat":
		s.Protocol = chat
		r.notice(`recent versions of Codex refuse wire_api = "chat" in %s`, path)
	default:
		s.fail("wire_api in %s must be responses or chat, not %q", path, api)
	}
	s.offer(setting(file, "model"))

	token := cmp.Or(setting(block, "experimental_bearer_token"), setting(file, "experimental_bearer_token"))
	switch variable := setting(block, "env_key"); {
	case s.Name == "amazon-bedrock" || block.Has("aws"):
		s.cannotUse(bedrockSigning)
	case block.Has("auth"):
		s.cannotUse("a program (auth.command)")
	case block.IsNull() && local != "":
	case block.IsNull() && s.Name != "openai":
		s.fail("%s names the model_provider %q, but has no [model_providers.%[2]s]", path, s.Name)
	case variable != "": // Codex then looks nowhere else
		s.Key, s.KeySource = s.variable(env, variable, "env_key in "+path), variable
	case token != "":
		s.Key, s.KeySource = token, "experimental_bearer_token of "+path
	default:
		r.codexSignIn(&s, filepath.Join(dir, "auth.json"), block.IsNull() || block.Get("requires_openai_auth").IsTrue())
	}
	return []service{s}
}

func (r *reader) codexSignIn(s *service, path string, required bool) {
	auth := r.json(path)
	s.Key, s.KeySource = setting(auth, "OPENAI_API_KEY"), "OPENAI_API_KEY of "+path
	switch {
	case !required:
	case setting(auth, "auth_mode") == "chatgpt" || s.Key == "" && !auth.Get("tokens").IsNull():
		s.cannotUse("a ChatGPT account (OAuth)")
	case s.Key == "":
		s.fail("there is no OPENAI_API_KEY in %s, and scn cannot use a sign-in with a ChatGPT account (OAuth) or one in the system's keyring", path)
	}
}
