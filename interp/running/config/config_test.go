package config_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"scn/interp/running/config"
	"scn/stdlib/trace"
)

const file = `
models = ["fast"]
provider "gateway" {
  base_url    = "http://127.0.0.1:1"
  api_key_env = "GATEWAY_KEY"
  timeout     = "5s"
  failover    = ["openai"]
}
provider "openai" { retries = 7 }
provider "deepseek" { base_url = "http://127.0.0.1:3" }
model "fast" {
  provider = "gateway"
  id       = "org/model"
  price    = { input = 2, cached = 0.5, output = 10 }
}
`

func environment(name string) string {
	return map[string]string{
		"GATEWAY_KEY": " gateway-key\n", "OPENAI_API_KEY": "openai-key", "OPENAI_BASE_URL": "http://127.0.0.1:2", "DEEPSEEK_API_KEY": "deepseek-key",
		"ANTHROPIC_AUTH_TOKEN": "token", "ANTHROPIC_BASE_URL": "http://127.0.0.1:4", "OLLAMA_HOST": "127.0.0.2",
	}[name]
}

func resolve(s config.Selection) ([]config.Target, error) {
	s.Streams, s.Retries.Value = []bool{true}, 2
	if !s.Timeout.Given {
		s.Timeout.Value = time.Minute
	}
	return config.Parse("scn.hcl", file, environment).Resolve(s)
}

func TestAKeyGoesOnlyWhereItWasMeantTo(t *testing.T) {
	for name, c := range map[string]struct {
		selection config.Selection
		want      string
	}{
		"the default": {config.Selection{},
			"org/model: openai-chat http://127.0.0.1:1 [gateway-key] 5s 2; openai-responses http://127.0.0.1:2 [openai-key] 1m0s 7;"},
		"flags win": {config.Selection{Protocols: []string{"gemini"}, Timeout: config.Setting[time.Duration]{Value: time.Second, Given: true}},
			"org/model: gemini http://127.0.0.1:1 [gateway-key] 1s 2; gemini http://127.0.0.1:2 [openai-key] 1s 7;"},
		"a vendor's name at another host": {config.Selection{Models: []string{"deepseek/a/b"}}, "a/b: openai-chat http://127.0.0.1:3 [] 1m0s 2;"},
		"a bearer token":                  {config.Selection{Models: []string{"anthropic/m"}}, "m: anthropic http://127.0.0.1:4 [Authorizationtoken] 1m0s 2;"},
		"ollama's host":                   {config.Selection{Models: []string{"ollama/m"}}, "m: openai-chat http://127.0.0.2:11434 [] 1m0s 2;"},
		"a gateway":                       {config.Selection{Models: []string{"openai/m"}, BaseURL: "http://127.0.0.1:5"}, "openai/m: openai-chat http://127.0.0.1:5 [] 1m0s 2;"},
		"an unset variable":               {config.Selection{Models: []string{"m"}, BaseURL: "http://127.0.0.1:5", APIKeyEnv: "UNSET"}, "m: 127.0.0.1 needs a key: set UNSET"},
	} {
		targets, err := resolve(c.selection)
		got := fmt.Sprint(err)
		if err == nil {
			got = targets[0].Model.ID + ":"
			for _, r := range targets[0].Providers {
				got += fmt.Sprintf(" %s %s [%s%s] %s %d;", r.Protocol, r.BaseURL, r.AuthHeader, r.Key, r.Timeout, r.Retries)
			}
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestUnusedKeysAreSecretsToo(t *testing.T) {
	scrubber := config.Parse("scn.hcl", file, environment).Scrubber(nil)
	for _, key := range []string{"gateway-key", "openai-key", "deepseek-key", "token"} {
		if scrubber.Diagnostic(key) == key {
			t.Errorf("%s is not scrubbed", key)
		}
	}
}

func TestCost(t *testing.T) {
	targets, err := resolve(config.Selection{})
	if err != nil {
		t.Fatal(err)
	}
	usage := &trace.Usage{Input: 1_000_000, Cached: 400_000, CacheWrite: 100_000, Output: 200_000}
	if cost := targets[0].Price.Cost(usage); *cost != 1+0.2+0.2+2 {
		t.Errorf("got %v", *cost)
	}
	if cost := targets[0].Price.Cost(nil); cost != nil {
		t.Errorf("a turn with unknown usage cost %v", *cost)
	}
}

func TestMistakes(t *testing.T) {
	for source, want := range map[string]string{
		`provider "a" {}`: `needs the attribute "base_url"`,
		`provider "a" { base_url = "ftp://127.0.0.1" }`:                            "not usable",
		`provider "script" { base_url = "http://127.0.0.1" }`:                      "cannot be named",
		`provider "openai" { protocol = "openai-chats" }`:                          `Did you mean "openai-chat"`,
		`provider "openai" { api_key_env = "sk-private" }`:                         "not the key itself",
		`provider "openai" { api_key_command = [] }`:                               "the program and its arguments",
		`provider "openai" { api_key_command = "print token" }`:                    "must be",
		"provider \"openai\" {\napi_key_env = \"A\"\napi_key_command = [\"b\"]\n}": "not both",
		`provider "openai" { timeout = 30 }`:                                       "a duration",
		`provider "openai" { failover = ["openai"] }`:                              "no other provider",
		"model \"m\" {\nprovider = \"opnai\"\nid = \"m\"\n}":                       `Did you mean "openai"`,
		"model \"m\" {\nprovider = \"xai\"\nid = \"m\"\nprice = {input=1}\n}":      "both input and output",
		`models = ["fast"]`:          "is no model of scn.hcl",
		`agent "a" { command = [] }`: "needs a command",
		`scenario "a" {}`:            "files of their own",
	} {
		found := config.Parse("scn.hcl", source, environment).Diagnostics
		if len(found) != 1 || !strings.Contains(found[0].Summary, want) || strings.Contains(found[0].Summary, "sk-private") {
			t.Errorf("%s: got %v, want %q", source, found, want)
		}
	}
}
