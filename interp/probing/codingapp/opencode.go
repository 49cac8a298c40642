package codingapp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scn/lang/syntax"
	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

var opencodeReference = regexp.MustCompile(`\{(env|file):([^}]+)\}`)

// opencode reads the settings of both major versions: "provider" with "npm"
// and "options", and "providers" with "package" and "settings".
type opencode struct {
	*reader
	source    string // the last file or variable with settings, for messages
	dir       string // the folder of the last such file
	providers jsonv.Value
	logins    jsonv.Value // auth.json
}

func (r *reader) opencode() (services []service) {
	o := &opencode{reader: r}
	file := o.readSettings()
	o.providers = jsonv.Merge(cmp.Or(file.Get("provider"), jsonv.Object()), cmp.Or(file.Get("providers"), jsonv.Object()))
	o.logins = r.parseJSON("OPENCODE_AUTH_CONTENT", r.getenv("OPENCODE_AUTH_CONTENT"))
	if o.logins.Len() == 0 {
		o.logins = r.json(filepath.Join(r.folder("XDG_DATA_HOME", ".local", "share"), "opencode", "auth.json"))
	}

	for _, id := range o.providers.Keys() {
		services = append(services, o.service(id))
	}
	for _, name := range []string{"model", "small_model"} {
		services = withModel(services, o.expand(&service{}, setting(file, name)), o.service)
	}
	for _, id := range o.logins.Keys() {
		if indexOf(services, id) < 0 {
			s := o.service(id)
			s.incidental = true
			services = append(services, s)
		}
	}
	return slices.DeleteFunc(services, func(s service) bool {
		listed := func(list string) bool { return slices.ContainsFunc(file.Get(list).Items(), jsonv.String(s.Name).Equal) }
		return listed("disabled_providers") || file.Has("enabled_providers") && !listed("enabled_providers")
	})
}

// readSettings merges the user's settings in the app's own order, in which the later wins.
func (o *opencode) readSettings() jsonv.Value {
	filesIn := func(dir string) []string {
		return []string{filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc")}
	}
	o.dir = filepath.Join(o.folder("XDG_CONFIG_HOME", ".config"), "opencode")
	o.source = filesIn(o.dir)[0]
	paths := append([]string{filepath.Join(o.dir, "config.json")}, filesIn(o.dir)...)
	if path := o.getenv("OPENCODE_CONFIG"); path != "" {
		paths = append(paths, o.expandHome(path))
	}
	paths = append(paths, filesIn(o.folder("", ".opencode"))...)
	if dir := o.getenv("OPENCODE_CONFIG_DIR"); dir != "" {
		paths = append(paths, filesIn(o.expandHome(dir))...)
	}

	merged := jsonv.Object()
	for _, path := range paths {
		if file := o.json(path); file.Len() > 0 {
			o.source, o.dir, merged = path, filepath.Dir(path), patch.Merge(merged, file)
		}
	}
	const variable = "OPENCODE_CONFIG_CONTENT"
	if inline := o.parseJSON(variable, o.getenv(variable)); inline.Len() > 0 {
		o.source, merged = variable, patch.Merge(merged, inline)
	}
	return merged
}

func (o *opencode) service(id string) (s service) {
	block := o.providers.Get(id)
	options := cmp.Or(block.Get("options"), block.Get("settings"))
	s.Name, s.sdk.protocol = id, cmp.Or(vendor(id, o.getenv).Protocol, chat)
	if id == "amazon-bedrock" {
		s.cannotUse(bedrockSigning)
	}
	s.setBaseURL(o.expand(&s, setting(options, "baseURL")), fmt.Sprintf("the baseURL of %s in %s", id, o.source))
	baseURL := cmp.Or(s.BaseURL, o.getenv("ANTHROPIC_BASE_URL")) // only the Anthropic package's version depends on it
	usualPackage := map[string]string{"anthropic": "@ai-sdk/anthropic"}[id]
	s.sdk = cmp.Or(opencodeSDK(cmp.Or(setting(block, "npm"), setting(block, "package"), usualPackage), baseURL), s.sdk)
	for name, entry := range block.Get("models").Members() {
		s.models = append(s.models, model{
			id:  cmp.Or(setting(entry, "modelID"), setting(entry, "id"), name),
			sdk: opencodeSDK(cmp.Or(setting(entry, "provider", "npm"), setting(entry, "package")), baseURL),
		})
	}
	s.Headers = settings(cmp.Or(options.Get("headers"), block.Get("headers")))
	for name, value := range s.Headers {
		s.Headers[name] = o.expand(&s, value)
	}
	o.findKey(&s, block, options)
	s.unusable = cmp.Or(s.unusable, s.sdk.unusable)
	s.fillFromVendor(o.getenv, o.source)
	return s
}

func (o *opencode) findKey(s *service, block, options jsonv.Value) {
	name := "apiKey"
	if s.sdk.protocol == anthropic && options.Has("authToken") {
		name, s.AuthHeader = "authToken", "Authorization"
	}
	if name != "apiKey" && options.Has("apiKey") {
		s.fail("the app refuses a provider with both apiKey and authToken; remove one from %s in %s", s.Name, o.source)
	}
	s.Key, s.KeySource = o.expand(s, setting(options, name)), fmt.Sprintf("the %s of %s in %s", name, s.Name, o.source)
	if s.Key == "" && setting(o.logins, s.Name, "type") == "oauth" {
		s.cannotUse("an account (OAuth)")
	}
	if stored := setting(o.logins, s.Name, "key"); s.Key == "" && stored != "" {
		s.Key, s.KeySource = stored, "the app's auth.json"
	}
	for _, variable := range block.Get("env").Items() {
		s.Key = cmp.Or(s.Key, o.getenv(variable.Text()))
	}
}

// opencodeSDK describes a package by its name. It is zero for "".
func opencodeSDK(name, baseURL string) sdk {
	switch short := name[strings.LastIndexByte(name, '/')+1:]; {
	case name == "":
		return sdk{}
	case strings.Contains(name, "bedrock"):
		return sdk{unusable: errSignIn(bedrockSigning)}
	case strings.Contains(name, "vertex"):
		return sdk{unusable: errSignIn("the cloud credentials of Vertex")}
	case short == "openai" || short == "responses":
		return sdk{protocol: responses}
	case short == "anthropic":
		return sdk{protocol: anthropic, version: versionIfBare("v1", baseURL, "api.anthropic.com")}
	case short == "google":
		return sdk{protocol: gemini}
	case short == "openai-compatible" || short == "chat" || name == "@openrouter/ai-sdk-provider":
		return sdk{protocol: chat}
	}
	return sdk{unusable: fmt.Errorf("scn does not know which protocol the package %s speaks", name)}
}

// expand replaces {env:NAME} and {file:PATH}.
func (o *opencode) expand(s *service, text string) string {
	return opencodeReference.ReplaceAllStringFunc(text, func(reference string) string {
		parts := opencodeReference.FindStringSubmatch(reference)
		if parts[1] == "env" {
			return s.variable(o.getenv, parts[2], "an {env:…} in "+o.source)
		}
		path := o.expandHome(parts[2])
		if !filepath.IsAbs(path) {
			path = filepath.Join(o.dir, path)
		}
		content, err := syntax.ReadText(path, syntax.MaxSourceSize)
		if err != nil {
			s.fail("cannot read %s, which %s names: %w", path, o.source, err)
		}
		return strings.TrimSpace(content)
	})
}
