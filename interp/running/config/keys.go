package config

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"

	"scn/interp/running/internal/token"
	"scn/interp/term"
	"scn/lang/decode"
)

// longestKeyCommand is the deadline of an api_key_command, unless that of its provider's requests is shorter.
const longestKeyCommand = 30 * time.Second

// readKeySource reads where a provider block says that its key comes from.
func (p *Provider) readKeySource(r decode.Reader, header hcl.Range) {
	if !r.Has("api_key_env") && !r.Has("api_key_command") {
		return
	}
	switch r.OneOf(header, "api_key_env", "api_key_command") {
	case "api_key_env":
		variable := r.String("api_key_env")
		if variable == "" {
			return
		}
		p.keyEnv = []string{variable}
		if !variableName.MatchString(variable) {
			r.Errorf("api_key_env", "api_key_env is the name of an environment variable, not the key itself.")
		}
	case "api_key_command":
		p.keyEnv, p.keyCommand = nil, r.Strings("api_key_command")
		if p.keyCommand != nil && len(p.keyCommand) == 0 {
			r.Errorf("api_key_command", "api_key_command is a list of the program and its arguments.")
		}
	}
}

// findKey gives a provider its key from the environment, or the means to run its api_key_command.
func (c *Config) findKey(p *Provider) error {
	if len(p.keyCommand) > 0 {
		command := token.Command{Words: p.keyCommand, Dir: filepath.Dir(c.Path), Timeout: min(cmp.Or(p.Timeout, longestKeyCommand), longestKeyCommand)}
		p.RenewKey = command.Run
		return nil
	}
	for _, variable := range p.keyEnv {
		if key := c.key(variable); key != "" {
			p.Key, p.KeySource = key, variable
			return nil
		}
	}
	if len(p.keyEnv) == 1 && mayBeKey(p.keyEnv[0]) {
		return fmt.Errorf("%s needs a key, and the variable named for it is not set; give the variable's name, not the key itself", p.Name)
	}
	if len(p.keyEnv) > 0 {
		return fmt.Errorf("%s needs a key: set %s", p.Name, strings.Join(p.keyEnv, " or "))
	}
	p.KeySource = cmp.Or(p.KeySource, "api_key_env in "+c.Path)
	return nil
}

// mayBeKey tells a key that is also a valid variable name, as Groq's and Google's are, from the names that people choose.
func mayBeKey(name string) bool {
	return len(name) >= 20 && name != strings.ToUpper(name) && strings.ContainsAny(name, "0123456789")
}

func (c *Config) key(variable string) string { return strings.TrimSpace(c.getenv(variable)) }

// FetchTokens runs each api_key_command that the targets need, once, and makes its token
// their key. It is for a command that is about to send, and must precede Scrubber.
func (c *Config) FetchTokens(ctx context.Context, targets []Target) error {
	tokens := map[string]string{}
	for _, target := range targets {
		for i := range target.Providers {
			p := &target.Providers[i]
			if p.RenewKey == nil {
				continue
			}
			if tokens[p.Name] == "" {
				fetched, err := p.RenewKey(ctx)
				if err != nil {
					return fmt.Errorf("provider %s in %s: %.1000s", p.Name, c.Path, term.Line(c.Scrubber(targets).Diagnostic(err.Error())))
				}
				tokens[p.Name] = fetched
			}
			p.Key = tokens[p.Name]
		}
	}
	return nil
}
