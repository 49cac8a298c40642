package codingapp

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scn/interp/running/config"
)

const bedrockSigning = "Bedrock's signed requests"

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// service is a provider as an app uses it.
type service struct {
	config.Provider
	models   []model
	unusable error
}

type model struct {
	id       string
	protocol string // if it is not the service's
	unusable error
}

// fail keeps the first reason for which the service cannot be probed.
func (s *service) fail(format string, args ...any) {
	s.unusable = cmp.Or(s.unusable, fmt.Errorf(format, args...))
}

// cannotUse fails the service for a way of signing in that takes more than a key.
func (s *service) cannotUse(signIn string) { s.unusable = cmp.Or(s.unusable, errSignIn(signIn)) }

func errSignIn(signIn string) error {
	return fmt.Errorf("the app signs in with %s, which scn cannot use; only an API key can be probed", signIn)
}

// offer adds a model, unless it is there or has no id.
func (s *service) offer(id string) {
	if id != "" && !s.offers(id) {
		s.models = append(s.models, model{id: id})
	}
}

func (s *service) offers(id string) bool {
	return slices.ContainsFunc(s.models, func(m model) bool { return m.id == id })
}

// vendor returns the built-in provider that an app means by an id, with the key that the environment has for it.
func vendor(id string, getenv func(string) string) (config.Provider, bool) {
	if id == "google" {
		id = "gemini"
	}
	return config.Vendor(id, getenv)
}

// vendorURL is where a protocol's own vendor is.
func vendorURL(protocol string, getenv func(string) string) string {
	provider, _ := vendor(map[string]string{responses: "openai", anthropic: "anthropic", gemini: "gemini"}[protocol], getenv)
	return provider.BaseURL
}

// locate sets the base URL, and fills in from the vendor of the service's name
// what the app's file at path left out. A vendor's key goes to no other address.
func (s *service) locate(baseURL string, getenv func(string) string, path string) {
	builtIn, _ := vendor(s.Name, getenv)
	s.BaseURL = cmp.Or(baseURL, builtIn.BaseURL, vendorURL(s.Protocol, getenv))
	if s.Key == "" && s.BaseURL == builtIn.BaseURL {
		s.Key, s.KeySource, s.AuthHeader = builtIn.Key, builtIn.KeySource, cmp.Or(s.AuthHeader, builtIn.AuthHeader)
	}
	switch {
	case s.BaseURL == "":
		s.fail("%s gives no base URL for %s, and scn knows none", path, s.Name)
	case s.Key == "" && baseURL == "" && s.Name != "ollama":
		s.fail("%s gives no key for %s, and scn cannot use a sign-in with an account (OAuth)", path, s.Name)
	}
}

// variable reads a variable that the service cannot do without.
func (s *service) variable(getenv func(string) string, name, namedBy string) string {
	value := strings.TrimSpace(getenv(name))
	switch {
	case value != "":
	case variableName.MatchString(name):
		s.fail("the variable %s is not set; %s needs it", name, namedBy)
	default: // people paste the key where its variable's name belongs
		s.fail("%s does not name a variable that is set", namedBy)
	}
	return value
}

// withModel adds the model that an app's PROVIDER/ID setting selects, and its provider if that is not there.
func withModel(services []service, selected string, describe func(id string) service) []service {
	id, model, ok := strings.Cut(selected, "/")
	if !ok {
		return services
	}
	i := slices.IndexFunc(services, func(s service) bool { return s.Name == id })
	if i < 0 {
		i, services = len(services), append(services, describe(id))
	}
	services[i].offer(model)
	return services
}
