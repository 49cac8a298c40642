package codingapp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"scn/stdlib/jsonv"
)

var openclawReference = regexp.MustCompile(`\$?\$\{([A-Z_][A-Z0-9_]*)\}`)

type openclaw struct {
	path   string
	file   jsonv.Value
	getenv func(string) string
	notice func(format string, args ...any)
}

func (r *reader) openclaw() (services []service) {
	dir := r.openclawDir()
	o := &openclaw{path: cmp.Or(r.expandHome(r.getenv("OPENCLAW_CONFIG_PATH")), filepath.Join(dir, "openclaw.json")), notice: r.notice}
	o.file = r.json(o.path)
	dotenv := r.dotenv(filepath.Join(dir, ".env"))
	o.getenv = func(name string) string {
		return cmp.Or(r.getenv(name), dotenv[name], setting(o.file, "env", "vars", name), setting(o.file, "env", name))
	}
	for _, id := range o.file.Get("models", "providers").Keys() {
		services = append(services, o.service(id))
	}
	selected := o.file.Get("agents", "defaults", "model")
	for _, name := range append([]jsonv.Value{selected, selected.Get("primary")}, selected.Get("fallbacks").Items()...) {
		services = withModel(services, o.resolve(o.expand(&service{}, setting(name)), services), o.service)
	}
	return services
}

func (r *reader) openclawDir() string {
	if dir := r.getenv("OPENCLAW_STATE_DIR"); dir != "" {
		return r.expandHome(dir)
	}
	name := ".openclaw"
	if profile := r.getenv("OPENCLAW_PROFILE"); profile != "" && !strings.EqualFold(profile, "default") {
		name += "-" + profile
	}
	return filepath.Join(r.folder("OPENCLAW_HOME"), name)
}

// resolve turns a model's name into PROVIDER/ID. The name may be ALIAS or
// PROVIDER/ALIAS, and may end in @PROFILE. An id that the provider lists is never an alias.
func (o *openclaw) resolve(name string, services []service) string {
	for key := range o.file.Get("auth", "profiles").Members() {
		_, profile, _ := strings.Cut(key, ":")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "@"+key), "@"+profile)
	}
	provider, id, _ := strings.Cut(name, "/")
	if i := indexOf(services, provider); name == "" || i >= 0 && services[i].offers(id) {
		return name
	}
	for full, entry := range o.file.Get("agents", "defaults", "models").Members() {
		owner, _, _ := strings.Cut(full, "/")
		if alias := setting(entry, "alias"); strings.EqualFold(name, alias) || strings.EqualFold(name, owner+"/"+alias) {
			return full
		}
	}
	return name
}

func (o *openclaw) service(id string) (s service) {
	block := o.file.Get("models", "providers", id)
	builtIn := vendor(id, o.getenv)
	s.Name, s.takesQuery = id, true
	s.setBaseURL(o.expand(&s, cmp.Or(setting(block, "baseUrl"), setting(block, "baseURL"))), fmt.Sprintf("the baseUrl of %s in %s", id, o.path))
	baseURL := cmp.Or(s.BaseURL, o.getenv("ANTHROPIC_BASE_URL"))
	usualAPI := map[string]string{"anthropic": "anthropic-messages", "google": "google-generative-ai", "ollama": "ollama"}[id]
	s.sdk = cmp.Or(o.sdk(cmp.Or(setting(block, "api"), usualAPI), baseURL), sdk{protocol: cmp.Or(builtIn.Protocol, chat)})
	s.unusable = cmp.Or(s.unusable, s.sdk.unusable)
	for _, entry := range block.Get("models").Items() {
		if id := setting(entry, "id"); id != "" {
			s.models = append(s.models, model{id: id, sdk: o.sdk(setting(entry, "api"), baseURL)})
		}
	}
	switch signIn := setting(block, "auth"); {
	case signIn == "aws-sdk" || id == "amazon-bedrock":
		s.cannotUse(bedrockSigning)
	case signIn == "oauth":
		s.cannotUse("an account (OAuth)")
	}
	s.Headers = map[string]string{}
	for name, value := range block.Get("headers").Members() {
		s.Headers[name] = o.secret(&s, value)
	}
	if block.Get("authHeader").IsTrue() {
		s.AuthHeader = "Authorization"
	}
	s.Key, s.KeySource = o.secret(&s, block.Get("apiKey")), fmt.Sprintf("the apiKey of %s in %s", id, o.path)
	if variableName.MatchString(s.Key) { // the app also takes a variable's bare name
		s.Key = cmp.Or(o.getenv(s.Key), s.Key)
	}
	for _, profile := range o.file.Get("auth", "profiles").Members() {
		if s.Key == "" && builtIn.Key == "" && setting(profile, "provider") == id {
			s.cannotUse("an auth profile (OAuth, or a key in its own store)")
		}
	}
	s.fillFromVendor(o.getenv, o.path)
	return s
}

// sdk describes a value of the setting api. It is zero for "".
func (o *openclaw) sdk(api, baseURL string) sdk {
	v1IfMissing := "v1"
	if strings.HasSuffix(strings.TrimRight(baseURL, "/"), "/v1") {
		v1IfMissing = ""
	}
	switch api {
	case "":
		return sdk{}
	case "openai-completions":
		return sdk{protocol: chat}
	case "openai-responses":
		return sdk{protocol: responses}
	case "anthropic-messages":
		return sdk{protocol: anthropic, version: v1IfMissing}
	case "google-generative-ai":
		return sdk{protocol: gemini, version: versionIfBare("v1beta", baseURL, "generativelanguage.googleapis.com")}
	case "ollama":
		o.notice("the app calls Ollama at /api/chat, which scn does not speak; the same server is probed at /v1/chat/completions")
		return sdk{protocol: chat, version: v1IfMissing}
	case "bedrock-converse-stream":
		return sdk{unusable: errSignIn(bedrockSigning)}
	}
	return sdk{unusable: fmt.Errorf("scn does not speak the api %s", api)}
}

// secret reads a text, or an object that says where the value is kept.
func (o *openclaw) secret(s *service, value jsonv.Value) string {
	switch {
	case value.Kind() != jsonv.KindObject:
		return o.expand(s, setting(value))
	case setting(value, "source") == "env":
		return s.variable(o.getenv, setting(value, "id"), "a secret in "+o.path)
	}
	s.cannotUse("a secret from a store or a program")
	return ""
}

// expand replaces ${NAME}, for which $${NAME} is the escape.
func (o *openclaw) expand(s *service, text string) string {
	return openclawReference.ReplaceAllStringFunc(text, func(reference string) string {
		if strings.HasPrefix(reference, "$$") {
			return reference[1:]
		}
		return s.variable(o.getenv, strings.Trim(reference, "${}"), o.path)
	})
}
