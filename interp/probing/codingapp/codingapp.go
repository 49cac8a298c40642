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
	"scn/interp/provider/transport"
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

// Read returns what an app uses, and notices about its settings. Any models
// given replace the app's own; PROVIDER/ID picks one of its providers.
func Read(app string, models []string, getenv func(string) string) (subjects []probe.Subject, notices []string, err error) {
	read := readers()[app]
	if read == nil {
		return nil, nil, fmt.Errorf("there is no app %q.%s", app, suggest.Hint(app, Names()))
	}
	r := &reader{getenv: getenv}
	services := read(r)
	if r.err != nil {
		return nil, nil, r.err
	}
	if len(services) == 0 {
		return nil, nil, fmt.Errorf("%s has no provider set up in %s", app, strings.Join(r.tried, " or "))
	}
	for _, s := range services {
		for _, m := range s.chosen(models, services) {
			subject := probe.Subject{Name: m.id, Provider: s.Provider, Model: transport.Model{ID: m.id}, Unusable: cmp.Or(s.unusable, m.unusable)}
			subject.Provider.Protocol = cmp.Or(m.protocol, s.Protocol)
			subjects = append(subjects, subject)
		}
	}
	return subjects, r.notices, nil
}

// chosen returns the service's models to probe. An id that no service offers is tried on all.
func (s *service) chosen(names []string, all []service) (models []model) {
	if len(names) == 0 && len(s.models) == 0 {
		return []model{{id: cheapModel(s.Protocol)}}
	}
	if len(names) == 0 {
		return s.models
	}
	for _, id := range names {
		prefix, rest, _ := strings.Cut(id, "/")
		switch {
		case slices.ContainsFunc(all, func(other service) bool { return other.offers(id) }):
			if !s.offers(id) {
				continue
			}
		case rest != "" && slices.ContainsFunc(all, func(other service) bool { return other.Name == prefix }):
			if id = rest; s.Name != prefix {
				continue
			}
		}
		next := model{id: id}
		if i := slices.IndexFunc(s.models, func(m model) bool { return m.id == id }); i >= 0 {
			next = s.models[i]
		}
		if !slices.Contains(models, next) {
			models = append(models, next)
		}
	}
	return models
}

func cheapModel(protocol string) string {
	return cmp.Or(map[string]string{anthropic: "claude-haiku-4-5", gemini: "gemini-3.5-flash-lite"}[protocol], "gpt-5.4-mini")
}
