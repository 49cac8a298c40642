// Package codingapp reads which providers, keys and models a coding app is set
// up to use. It reads the user's own files and never a project's, which a
// stranger may have written. It changes nothing, and starts no program.
package codingapp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scn/interp/probing/probe"
	"scn/stdlib/suggest"
)

// The protocols, as the apps' settings are mapped to them.
const (
	chat      = "openai-chat"
	responses = "openai-responses"
	anthropic = "anthropic"
	gemini    = "gemini"
)

const aliasNotice = "only the app knows which model %q stands for; give its id with --model to probe that one"

func readers() map[string]func(*reader) []service {
	return map[string]func(*reader) []service{
		"claude": (*reader).claude, "codex": (*reader).codex, "gemini": (*reader).gemini,
		"opencode": (*reader).opencode, "openclaw": (*reader).openclaw,
	}
}

// Names lists the apps.
func Names() []string { return slices.Sorted(maps.Keys(readers())) }

// Read returns what an app uses, and notices about its settings. The app is one of
// Names, or codex/PROFILE. Any models given replace the app's own; PROVIDER/ID picks one of its providers.
func Read(app string, models []string, getenv func(string) string) (subjects []probe.Subject, notices []string, err error) {
	r := &reader{getenv: getenv}
	if profile, ok := strings.CutPrefix(app, "codex/"); ok {
		app, r.profile = "codex", profile
	}
	read := readers()[app]
	if read == nil {
		return nil, nil, fmt.Errorf("there is no app %q.%s", app, suggest.Hint(app, Names()))
	}
	services := read(r)
	if r.err != nil {
		return nil, nil, r.err
	}
	if len(services) == 0 {
		return nil, nil, fmt.Errorf("%s has no provider set up in %s", app, strings.Join(r.tried, " or "))
	}
	for _, s := range services {
		for _, m := range s.chosen(models, services) {
			subject := s.subject(m)
			if s.incidental && subject.Unusable != nil {
				r.notice("%s is not probed: %v", s.Name, subject.Unusable)
			} else {
				subjects = append(subjects, subject)
			}
		}
	}
	if len(subjects) == 0 {
		return nil, r.notices, fmt.Errorf("%s has no provider that can be probed", app)
	}
	return subjects, r.notices, nil
}

// chosen returns the service's models to probe, given the names from --model.
func (s *service) chosen(names []string, all []service) (models []model) {
	if len(names) == 0 && len(s.models) == 0 {
		return []model{{id: s.cheapModel()}}
	}
	if len(names) == 0 {
		return s.models
	}
	for _, name := range names {
		id := s.idFor(name, all)
		next := model{id: id}
		if i := slices.IndexFunc(s.models, func(m model) bool { return m.id == id }); i >= 0 {
			next = s.models[i]
		}
		if id != "" && !slices.Contains(models, next) {
			models = append(models, next)
		}
	}
	return models
}

// idFor returns the id that a name from --model has at this service, or "" if the name
// is meant for another. A name that no service offers, and that starts with none's name, is meant for all.
func (s *service) idFor(name string, all []service) string {
	prefix, id, _ := strings.Cut(name, "/")
	switch {
	case s.offers(name):
		return name
	case slices.ContainsFunc(all, func(other service) bool { return other.offers(name) }):
		return ""
	case id == "" || indexOf(all, prefix) < 0:
		return name
	case prefix == s.Name:
		return id
	}
	return ""
}

// cheapModel guesses a model for a service of which the app names none. It is ""
// at a vendor such as DeepSeek, which has none of these and would be reported as down.
func (s *service) cheapModel() string {
	owner := protocolVendor(s.sdk.protocol)
	if s.baseURLSource == "" && s.BaseURL != vendor(owner, func(string) string { return "" }).BaseURL {
		return ""
	}
	return cmp.Or(map[string]string{"anthropic": "claude-haiku-4-5", "gemini": "gemini-3.5-flash-lite"}[owner], "gpt-5.4-mini")
}
