package codingapp

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scn/interp/probing/probe"
	"scn/interp/provider/transport"
	"scn/interp/running/config"
)

const bedrockSigning = "Bedrock's signed requests"

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// service is a provider as an app uses it.
type service struct {
	transport.Endpoint
	sdk           sdk
	baseURLSource string // where the user set the base URL; "" if it is the vendor's own
	takesQuery    bool   // the app can take a query out of the base URL
	models        []model
	incidental    bool // the app holds a key for it, but its settings do not mention it
	unusable      error
}

// sdk is the code through which an app calls a model.
type sdk struct {
	protocol string
	version  string // the path segment that it puts after the base URL, or ""
	unusable error
}

type model struct {
	id  string
	sdk sdk // zero if it is the service's
}

// subject is what a probe needs to call one of the service's models as the app would.
func (s *service) subject(m model) probe.Subject {
	through := cmp.Or(m.sdk, s.sdk)
	subject := probe.Subject{
		Name:     m.id,
		Provider: config.Provider{Endpoint: s.Endpoint, Protocol: through.protocol},
		Model:    transport.Model{ID: m.id},
		Unusable: cmp.Or(s.unusable, through.unusable),
	}
	if s.baseURLSource != "" {
		subject.Addressing = &probe.Addressing{Setting: s.baseURLSource, Version: through.version}
	}
	if m.id == "" {
		subject.Unusable = cmp.Or(subject.Unusable, fmt.Errorf("the app's settings name no model of %s; add --model %[1]s/ID", s.Name))
	}
	return subject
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

func indexOf(services []service, name string) int {
	return slices.IndexFunc(services, func(s service) bool { return s.Name == name })
}

// withModel adds the model that an app's PROVIDER/ID setting selects, and its provider if that is not there.
func withModel(services []service, selected string, describe func(id string) service) []service {
	id, model, ok := strings.Cut(selected, "/")
	if !ok {
		return services
	}
	i := indexOf(services, id)
	if i < 0 {
		i, services = len(services), append(services, describe(id))
	}
	services[i].offer(model)
	return services
}
