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
}

func (r *reader) openclaw() (services []service) {
	dir := r.folder("OPENCLAW_STATE_DIR", ".openclaw")
	o := &openclaw{path: cmp.Or(r.expandHome(r.getenv("OPENCLAW_CONFIG_PATH")), filepath.Join(dir, "openclaw.json"))}
	o.file = r.json(o.path)
	dotenv := r.dotenv(filepath.Join(dir, ".env"))
	o.getenv = func(name string) string {
		return cmp.Or(r.getenv(name), dotenv[name], setting(o.file, "env", "vars", name), setting(o.file, "env", name))
	}
	for _, id := range o.file.Get("models", "providers").Keys() {
		services = append(services, o.service(id))
	}
	selected := o.file.Get("agents", "defaults", "model")
	return withModel(services, o.expand(&service{}, cmp.Or(setting(selected), setting(selected, "primary"))), o.service)
}

func (o *openclaw) service(id string) (s service) {
	block := o.file.Get("models", "providers", id)
	builtIn, _ := vendor(id, o.getenv)
	s.Name, s.Protocol = id, cmp.Or(builtIn.Protocol, chat)
	if api := setting(block, "api"); api != "" {
		s.Protocol, s.unusable = openclawProtocol(api)
	}
	for _, entry := range block.Get("models").Items() {
		m := model{id: setting(entry, "id")}
		if api := setting(entry, "api"); api != "" {
			m.protocol, m.unusable = openclawProtocol(api)
		}
		if m.id != "" {
			s.models = append(s.models, m)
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
	s.locate(o.expand(&s, setting(block, "baseUrl")), o.getenv, o.path)
	return s
}

func openclawProtocol(api string) (string, error) {
	protocol := map[string]string{"openai-completions": chat, "openai-responses": responses, "anthropic-messages": anthropic, "google-generative-ai": gemini}[api]
	switch {
	case strings.HasPrefix(api, "bedrock"):
		return "", errSignIn(bedrockSigning)
	case protocol == "":
		return "", fmt.Errorf("scn does not speak the api %s", api)
	}
	return protocol, nil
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
