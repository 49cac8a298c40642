package codingapp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scn/interp/provider/wire"
	"scn/lang/syntax"
	"scn/stdlib/jsonv"
)

var opencodeReference = regexp.MustCompile(`\{(env|file):([^}]+)\}`)

// opencode reads the settings of both major versions: "provider" with "npm"
// and "options", and "providers" with "package" and "settings".
type opencode struct {
	*reader
	path            string // of the last file with settings
	providers, auth jsonv.Value
}

func (r *reader) opencode() (services []service) {
	dir := filepath.Join(r.folder("XDG_CONFIG_HOME", ".config"), "opencode")
	paths := []string{filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc")}
	if extra := r.getenv("OPENCODE_CONFIG"); extra != "" {
		paths = append(paths, r.expandHome(extra))
	}
	o, file := &opencode{reader: r, path: paths[0]}, jsonv.Object()
	for _, path := range paths {
		if more := r.json(path); more.Len() > 0 {
			o.path, file = path, wire.Patch(file, more)
		}
	}
	o.providers = jsonv.Merge(cmp.Or(file.Get("provider"), jsonv.Object()), cmp.Or(file.Get("providers"), jsonv.Object()))
	o.auth = r.json(filepath.Join(r.folder("XDG_DATA_HOME", ".local", "share"), "opencode", "auth.json"))

	for _, id := range o.providers.Keys() {
		services = append(services, o.service(id))
	}
	services = withModel(services, o.expand(&service{}, setting(file, "model")), o.service)
	return slices.DeleteFunc(services, func(s service) bool {
		listed := func(list string) bool { return slices.ContainsFunc(file.Get(list).Items(), jsonv.String(s.Name).Equal) }
		return listed("disabled_providers") || file.Has("enabled_providers") && !listed("enabled_providers")
	})
}

func (o *opencode) service(id string) (s service) {
	block := o.providers.Get(id)
	options := cmp.Or(block.Get("options"), block.Get("settings"))
	builtIn, _ := vendor(id, o.getenv)
	s.Name, s.Protocol = id, cmp.Or(builtIn.Protocol, chat)
	if id == "amazon-bedrock" {
		s.cannotUse(bedrockSigning)
	}
	if name := cmp.Or(setting(block, "npm"), setting(block, "package")); name != "" {
		protocol, err := opencodeProtocol(name)
		s.Protocol, s.unusable = protocol, cmp.Or(s.unusable, err)
	}
	for name, entry := range block.Get("models").Members() {
		m := model{id: cmp.Or(setting(entry, "modelID"), setting(entry, "id"), name)}
		if name := cmp.Or(setting(entry, "provider", "npm"), setting(entry, "package")); name != "" {
			m.protocol, m.unusable = opencodeProtocol(name)
		}
		s.models = append(s.models, m)
	}
	s.Headers = settings(cmp.Or(options.Get("headers"), block.Get("headers")))
	for name, value := range s.Headers {
		s.Headers[name] = o.expand(&s, value)
	}

	s.Key, s.KeySource = o.expand(&s, setting(options, "apiKey")), fmt.Sprintf("the apiKey of %s in %s", id, o.path)
	if s.Key == "" && setting(o.auth, id, "type") == "oauth" {
		s.cannotUse("an account (OAuth)")
	}
	if stored := setting(o.auth, id, "key"); s.Key == "" && stored != "" {
		s.Key, s.KeySource = stored, "the app's auth.json"
	}
	for _, variable := range block.Get("env").Items() {
		s.Key = cmp.Or(s.Key, o.getenv(variable.Text()))
	}
	s.locate(o.expand(&s, setting(options, "baseURL")), o.getenv, o.path)
	return s
}

func opencodeProtocol(name string) (string, error) {
	switch short := name[strings.LastIndexByte(name, '/')+1:]; {
	case strings.Contains(name, "bedrock"):
		return "", errSignIn(bedrockSigning)
	case strings.Contains(name, "vertex"):
		return "", errSignIn("the cloud credentials of Vertex")
	case short == "openai" || short == "responses":
		return responses, nil
	case short == "anthropic":
		return anthropic, nil
	case short == "google":
		return gemini, nil
	case short == "openai-compatible" || short == "chat" || name == "@openrouter/ai-sdk-provider":
		return chat, nil
	}
	return "", fmt.Errorf("scn does not know which protocol the package %s speaks", name)
}

// expand replaces {env:NAME} and {file:PATH}.
func (o *opencode) expand(s *service, text string) string {
	return opencodeReference.ReplaceAllStringFunc(text, func(reference string) string {
		parts := opencodeReference.FindStringSubmatch(reference)
		if parts[1] == "env" {
			return s.variable(o.getenv, parts[2], "an {env:…} in "+o.path)
		}
		path := o.expandHome(parts[2])
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(o.path), path)
		}
		content, err := syntax.ReadText(path, syntax.MaxSourceSize)
		if err != nil {
			s.fail("cannot read %s, which %s names: %w", path, o.path, err)
		}
		return strings.TrimSpace(content)
	})
}
