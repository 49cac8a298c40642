package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"scn/interp/internal/secret"
	"scn/interp/provider/protocols"
	"scn/interp/provider/script"
	"scn/interp/provider/transport"
	"scn/stdlib/suggest"
)

const (
	scriptPrefix = script.Name
	agentPrefix  = "agent"
	// gatewayKeyEnv holds the key for --base-url, which never gets a vendor's.
	gatewayKeyEnv = "SCN_API_KEY"
)

// Selection is what a command line asks for.
type Selection struct {
	Models      []string
	AgentModels []string // in place of each agent's own
	BaseURL     string
	APIKeyEnv   string
	Protocols   []string // empty for each provider's own
	Streams     []bool   // likewise
	Timeout     Setting[time.Duration]
	Retries     Setting[int]
}

// Setting is a flag's value. Unless the user gave the flag, a provider's own setting takes its place.
type Setting[T any] struct {
	Value T
	Given bool
}

func (s Setting[T]) over(own *T) T {
	if own != nil && !s.Given {
		return *own
	}
	return s.Value
}

// Target is one model in one streaming mode, or a script, or an agent with either or neither.
type Target struct {
	Name string // as the user gave it
	// One of Providers and Script is set, unless it is an agent whose model scn does not see.
	Providers []Provider // the first, then those to fail over to; each has its key
	Script    string
	Agent     *Agent

	Model transport.Model
	Price *Price // may be nil
}

// HasModel reports whether scn knows what plays the target's model. Only for an agent may it not.
func (t *Target) HasModel() bool { return t.Providers != nil || t.Script != "" }

// Declared lists every model that the file names: its models list, then its model blocks.
func (c *Config) Declared() []string { return unique(slices.Concat(c.defaults, c.declared)) }

// Resolve returns a target for each model, protocol and streaming mode. With no
// model named anywhere there are none. A missing key is an error.
func (c *Config) Resolve(s Selection) ([]Target, error) {
	targets, err := c.Targets(s)
	for i := 0; err == nil && i < len(targets); i++ {
		err = c.Prepare(&targets[i], s)
	}
	if err != nil {
		return nil, err
	}
	return targets, nil
}

// Targets is Resolve without Prepare.
func (c *Config) Targets(s Selection) (targets []Target, err error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	names := s.Models
	if len(names) == 0 {
		names = c.defaults
	}
	for _, name := range unique(names) {
		target, err := c.choose(name, s)
		more := []Target{target}
		switch {
		case err != nil:
		case target.Agent != nil: // which chooses its own protocol, and whether to stream
			more, err = c.withModels(target, s)
		case target.Providers != nil:
			more = s.axes(target)
		}
		if err != nil {
			return nil, err
		}
		targets = append(targets, more...)
	}
	if len(s.AgentModels) > 0 && !slices.ContainsFunc(targets, func(t Target) bool { return t.Agent != nil }) {
		return nil, errors.New("--agent-model needs an agent: add --model agent/NAME")
	}
	return targets, nil
}

func (s Selection) validate() error {
	for _, name := range s.Protocols {
		if _, err := protocols.Lookup(name); err != nil {
			return err
		}
	}
	switch {
	case s.BaseURL != "" && len(s.Models)+len(s.AgentModels) == 0:
		return errors.New("--base-url needs the id of a model there: add --model ID")
	case s.APIKeyEnv != "" && s.BaseURL == "":
		return errors.New("--api-key-env goes with --base-url; a provider in scn.hcl has api_key_env")
	case s.APIKeyEnv != "" && !variableName.MatchString(s.APIKeyEnv):
		return errors.New("--api-key-env takes the name of an environment variable, not the key itself")
	case slices.Contains(s.Models, ""):
		return errors.New("--model is empty")
	case slices.Contains(s.AgentModels, ""):
		return errors.New("--agent-model is empty")
	}
	return nil
}

// axes repeats a target for each selected protocol and streaming mode.
func (s Selection) axes(target Target) (targets []Target) {
	chosen := unique(s.Protocols)
	if len(chosen) == 0 {
		chosen = []string{""}
	}
	routes, streams := target.Providers, s.Streams
	if len(streams) == 0 {
		streams = []bool{routes[0].Name != "ollama"} // whose streams hide a model's malformed call
	}
	for _, protocol := range chosen {
		target.Providers = slices.Clone(routes)
		for i := range routes {
			target.Providers[i].Protocol = cmp.Or(protocol, routes[i].Protocol)
		}
		for _, stream := range streams {
			target.Model.Stream, target.Providers = stream, slices.Clone(target.Providers)
			targets = append(targets, target)
		}
	}
	return targets
}

func (c *Config) choose(name string, s Selection) (Target, error) {
	if agent, named := strings.CutPrefix(name, agentPrefix+"/"); s.BaseURL == "" || named && c.agents[agent] != nil {
		return c.target(name)
	}
	gateway := Provider{Endpoint: transport.Endpoint{Name: "gateway", BaseURL: s.BaseURL, KeySource: gatewayKeyEnv}, Protocol: defaultProtocol}
	if address, err := url.Parse(s.BaseURL); err == nil {
		gateway.Name = cmp.Or(address.Hostname(), gateway.Name)
	}
	if variable := cmp.Or(s.APIKeyEnv, gatewayKeyEnv); s.APIKeyEnv != "" || c.key(variable) != "" { // a local server needs none
		gateway.keyEnv = []string{variable}
	}
	return Target{Name: name, Providers: []Provider{gateway}, Model: transport.Model{ID: name}}, nil
}

// target reads a model's name: NAME of a model block, PROVIDER/ID, script/NAME or agent/NAME.
func (c *Config) target(name string) (Target, error) {
	target := Target{Name: name}
	prefix, id, _ := strings.Cut(name, "/")
	if declared := c.models[name]; declared != nil {
		prefix, id = declared.provider, declared.id
		target.Price, target.Model.Params = declared.price, declared.params
	}
	target.Model.ID = id
	switch first := c.providers[prefix]; {
	case id == "":
		return target, fmt.Errorf("%q is no model of %s. Write PROVIDER/ID, as in openai/%[1]s, or add --base-url.%[3]s", name, c.Path, suggest.Hint(name, c.declared))
	case prefix == scriptPrefix:
		target.Script = id
	case prefix == agentPrefix:
		target.Agent = c.agents[id]
		if target.Agent == nil {
			return target, fmt.Errorf("%s has no agent %q.%s", c.Path, id, suggest.Hint(id, slices.Sorted(maps.Keys(c.agents))))
		}
	case first == nil:
		return target, fmt.Errorf("there is no provider %q; for a gateway, add --base-url.%s", prefix, suggest.Hint(prefix, slices.Sorted(maps.Keys(c.providers))))
	default:
		target.Providers = []Provider{*first}
		for _, next := range unique(first.failover) {
			if backup := c.providers[next]; backup != nil {
				target.Providers = append(target.Providers, *backup)
			}
		}
	}
	return target, nil
}

// Prepare gives a target's providers their deadlines, retries and keys. A missing key is an error.
func (c *Config) Prepare(target *Target, s Selection) error {
	for i := range target.Providers {
		p := &target.Providers[i]
		p.Timeout, p.Retries = s.Timeout.over(p.timeout), s.Retries.over(p.retries)
		if err := c.findKey(p); err != nil {
			return fmt.Errorf("%s: %w", target.Name, err)
		}
	}
	return nil
}

// Scrubber removes every key that the environment holds for a known provider,
// used in this run or not, the credentials in the targets' params, and all that their endpoints must keep to themselves.
func (c *Config) Scrubber(targets []Target) *secret.Scrubber {
	secrets := append(c.keys(), c.key(c.APIKeyEnv))
	for _, target := range targets {
		secrets = append(secrets, secret.CredentialsIn("", target.Model.Params)...)
	}
	scrubber, added := secret.New(unique(secrets)...), map[Address]bool{}
	for _, target := range targets {
		for _, p := range target.Providers {
			if !added[p.Address()] {
				scrubber, added[p.Address()] = p.Scrubbing(scrubber), true
			}
		}
	}
	return scrubber
}

// keys returns what the environment holds in each variable that a known provider takes its key from.
func (c *Config) keys() []string {
	keys := []string{c.key(gatewayKeyEnv)}
	for _, p := range slices.Concat(slices.Collect(maps.Values(vendors(c.getenv))), slices.Collect(maps.Values(c.providers))) {
		for _, variable := range p.keyEnv {
			keys = append(keys, c.key(variable))
		}
	}
	return keys
}

func unique(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
