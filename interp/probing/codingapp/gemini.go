package codingapp

import (
	"cmp"
	"path/filepath"
	"strings"
)

func (r *reader) gemini() []service {
	dir := filepath.Join(r.folder("GEMINI_CLI_HOME"), ".gemini")
	path := filepath.Join(dir, ".env")
	own, file := r.dotenv(path), r.json(filepath.Join(dir, "settings.json"))
	env := r.over(own)
	for _, name := range []string{"GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GEMINI_MODEL"} {
		if outer := r.getenv(name); outer != "" && own[name] != "" && outer != own[name] {
			r.notice("%s is taken from %s, but an app started from this shell would use the shell's, which differs", name, path)
		}
	}

	var s service
	s.Name, s.Protocol, s.BaseURL = "gemini", gemini, vendorURL(gemini, env)
	if env("GEMINI_API_KEY_AUTH_MECHANISM") == "bearer" {
		s.AuthHeader = "Authorization"
	}
	switch signIn := setting(file, "security", "auth", "selectedType"); {
	case signIn == "oauth-personal":
		s.cannotUse("a Google account (OAuth)")
	case signIn == "vertex-ai" || isOn(env("GOOGLE_GENAI_USE_VERTEXAI")):
		s.cannotUse("the cloud credentials of Vertex")
	case r.findKey(&s, own, path, "GEMINI_API_KEY", "GOOGLE_API_KEY") == "":
		s.fail("there is no GEMINI_API_KEY in %s or the environment, and scn cannot use a sign-in with a Google account (OAuth)", path)
	}
	id := cmp.Or(env("GEMINI_MODEL"), setting(file, "model", "name"))
	if strings.HasPrefix(id, "auto") || id == "pro" || id == "flash" || id == "flash-lite" {
		r.notice(aliasNotice, id)
	} else {
		s.offer(id)
	}
	return []service{s}
}
