package record

import (
	"maps"
	"slices"
	"strings"

	"scn/interp/internal/secret"
)

// MaskedVars names the variables from whose values a secret was removed.
// Checks that were compiled with what is left would look for something else.
func (m *Manifest) MaskedVars() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.Vars)), func(name string) bool {
		return !strings.Contains(m.Vars[name], secret.Mask)
	})
}

// SecretsIn returns what vars have where the run's own variables are masked.
// Only the record may know that these are secrets, since no key need be set or fetched offline.
func (m *Manifest) SecretsIn(vars map[string]string) (secrets []string) {
	for _, name := range m.MaskedVars() {
		around := strings.Split(m.Vars[name], secret.Mask)
		secrets = append(secrets, strings.TrimSuffix(strings.TrimPrefix(vars[name], around[0]), around[len(around)-1]))
	}
	return secrets
}
