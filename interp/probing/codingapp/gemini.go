package codingapp

import (
	"cmp"
	"path/filepath"
	"strings"
)

func (r *reader) gemini() []service {
	home := r.folder("GEMINI_CLI_HOME")
	path := geminiDotenv(home)
	own, file := r.dotenv(path), r.json(filepath.Join(home, ".gemini", "settings.json"))
	env := r.over(own)
	for _, name := range []string{"GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GEMINI_MODEL"} {
		if outer := r.getenv(name); outer != "" && own[name] != "" && outer != own[name] {
			r.notice("%s is taken from %s, but an app started from this shell would use the shell's, which differs", name, path)
		}
	}

	s := service{sdk: sdk{protocol: gemini, version: cmp.Or(env("GOOGLE_GENAI_API_VERSION"), "v1beta")}}
	s.Name, s.Headers = "gemini", geminiHeaders(env("GEMINI_CLI_CUSTOM_HEADERS"))
	s.setBaseURL(own["GOOGLE_GEMINI_BASE_URL"], "GOOGLE_GEMINI_BASE_URL in "+path)
	s.locateBy("GOOGLE_GEMINI_BASE_URL", env)
	if env("GEMINI_API_KEY_AUTH_MECHANISM") == "bearer" {
		s.AuthHeader = "Authorization"
	}
	switch cmp.Or(setting(file, "security", "auth", "selectedType"), geminiSignIn(env)) {
	case "oauth-personal":
		s.cannotUse("a Google account (OAuth)")
	case "vertex-ai":
		s.cannotUse("the cloud credentials of Vertex")
	case "compute-default-credentials", "cloud-shell":
		s.cannotUse("the cloud credentials of this machine")
	}
	r.findKey(&s, own, path, "GEMINI_API_KEY", "GOOGLE_API_KEY")
	if s.Key == "" {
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

// geminiDotenv returns the one .env file that the app loads: its own if that exists, else the home folder's.
func geminiDotenv(home string) string {
	own, shared := filepath.Join(home, ".gemini", ".env"), filepath.Join(home, ".env")
	if !isFile(own) && isFile(shared) {
		return shared
	}
	return own
}

// geminiSignIn is the sign-in that the app takes when its settings select none.
func geminiSignIn(env func(string) string) string {
	switch {
	case isOn(env("GOOGLE_GENAI_USE_GCA")):
		return "oauth-personal"
	case isOn(env("GOOGLE_GENAI_USE_VERTEXAI")):
		return "vertex-ai"
	case env("GOOGLE_GEMINI_BASE_URL") == "" && env("GEMINI_API_KEY") == "" && (isOn(env("CLOUD_SHELL")) || isOn(env("GEMINI_CLI_USE_COMPUTE_ADC"))):
		return "compute-default-credentials"
	}
	return "gemini-api-key"
}

// geminiHeaders reads "A: 1, B: 2, 3". A comma that no "NAME:" follows is part of a value.
func geminiHeaders(list string) map[string]string {
	var lines []string
	for piece := range strings.SplitSeq(list, ",") {
		if len(lines) == 0 || strings.Index(piece, ":") > 0 {
			lines = append(lines, piece)
		} else {
			lines[len(lines)-1] += "," + piece
		}
	}
	return parseHeaders(lines)
}
