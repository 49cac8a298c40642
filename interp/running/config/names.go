package config

import (
	"maps"
	"slices"
)

// Names lists what --model accepts: the file's models and agents, and each PROVIDER/ that an id may follow.
func (c *Config) Names() []string {
	names := c.Declared()
	for _, agent := range slices.Sorted(maps.Keys(c.agents)) {
		names = append(names, agentPrefix+"/"+agent)
	}
	for _, provider := range slices.Sorted(maps.Keys(c.providers)) {
		names = append(names, provider+"/")
	}
	return unique(append(names, scriptPrefix+"/"))
}
