package codingapp

import (
	"cmp"
	"fmt"
	"path/filepath"

	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

func (r *reader) codex() []service {
	dir := r.folder("CODEX_HOME", ".codex")
	file, path := r.codexSettings(dir)
	env := r.over(r.dotenv(filepath.Join(dir, ".env")))

	s := service{sdk: sdk{protocol: responses}}
	s.Name = cmp.Or(setting(file, "model_provider"), "openai")
	block := file.Get("model_providers", s.Name)
	local := map[string]string{"ollama": "http://localhost:11434/v1", "lmstudio": "http://localhost:1234/v1"}[s.Name]
	s.setBaseURL(setting(block, "base_url"), "the base_url of "+s.Name+" in "+path)
	s.BaseURL = cmp.Or(s.BaseURL, local)
	for _, name := range []string{"base_url", "openai_base_url"} {
		s.setBaseURL(setting(file, name), name+" in "+path)
	}
	s.locateBy("OPENAI_BASE_URL", env)
	s.Headers, s.Query = settings(block.Get("http_headers")), settings(block.Get("query_params"))
	for header, variable := range settings(block.Get("env_http_headers")) {
		if value := env(variable); value != "" {
			s.Headers[header] = value
		}
	}
	switch api := cmp.Or(setting(block, "wire_api"), setting(file, "wire_api"), "responses"); api {
	case "responses":
	case "chat":
		s.sdk.protocol = chat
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
	case block.IsNull() && local != "": // a built-in local server takes no key
	case block.IsNull() && s.Name != "openai":
		s.fail("%s names the model_provider %q, but has no [model_providers.%[2]s]", path, s.Name)
	case variable != "": // with env_key, Codex takes the key from that variable or not at all
		s.Key, s.KeySource = s.variable(env, variable, "env_key in "+path), variable
	case token != "":
		s.Key, s.KeySource = token, "experimental_bearer_token of "+path
	default:
		r.codexSignIn(&s, filepath.Join(dir, "auth.json"), block.IsNull() || block.Get("requires_openai_auth").IsTrue())
	}
	return []service{s}
}

// codexSettings returns config.toml with the chosen profile's file laid over it, and a name for the two.
func (r *reader) codexSettings(dir string) (file jsonv.Value, source string) {
	const moveProfile = "since 0.134, Codex refuses to start with %s in %s; move that profile's settings to %s.config.toml beside it, and probe them with --app codex/%[3]s"
	path := filepath.Join(dir, "config.toml")
	file = r.toml(path)
	if name := setting(file, "profile"); name != "" {
		r.err = cmp.Or(r.err, fmt.Errorf(moveProfile, fmt.Sprintf("profile = %q", name), path, name))
	}
	if r.profile == "" {
		return file, path
	}
	if file.Get("profiles").Has(r.profile) {
		r.err = cmp.Or(r.err, fmt.Errorf(moveProfile, "[profiles."+r.profile+"]", path, r.profile))
	}
	profilePath := filepath.Join(dir, r.profile+".config.toml")
	if !isFile(profilePath) {
		r.err = cmp.Or(r.err, fmt.Errorf("there is no profile %q, since there is no file %s", r.profile, profilePath))
	}
	return patch.Merge(file, r.toml(profilePath)), profilePath + " or config.toml"
}

// codexSignIn takes the key from auth.json at path. If the provider requires one, its absence fails the service.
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
