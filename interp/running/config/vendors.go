package config

import (
	"cmp"
	"net"
	"net/url"
	"strings"

	"scn/interp/provider/transport"
)

// Vendor returns a built-in provider at its vendor's own address, with its key
// if one of its variables is set. For any other name it returns the zero Provider.
func Vendor(name string, getenv func(string) string) Provider {
	p := vendors(getenv)[name]
	if p == nil {
		return Provider{}
	}
	_ = (&Config{getenv: getenv}).findKey(p) // without a key, Key stays empty
	p.BaseURL = vendors(func(string) string { return "" })[name].BaseURL
	return *p
}

// vendors returns the built-in providers, set up from each vendor's usual variables.
func vendors(getenv func(string) string) map[string]*Provider {
	all := map[string]*Provider{}
	add := func(name, protocol, baseURL, baseURLEnv string, keyEnv ...string) *Provider {
		all[name] = &Provider{
			Endpoint: transport.Endpoint{Name: name, BaseURL: cmp.Or(getenv(baseURLEnv), baseURL)},
			Protocol: protocol, keyEnv: keyEnv,
		}
		return all[name]
	}
	openai := add("openai", "openai-responses", "https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY")
	openai.TokenLimitField, openai.Headers = "max_completion_tokens", map[string]string{}
	for header, variable := range map[string]string{"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"} {
		if value := getenv(variable); value != "" {
			openai.Headers[header] = value
		}
	}
	anthropic := add("anthropic", "anthropic", "https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")
	anthropic.CachePrompts = true
	if getenv("ANTHROPIC_API_KEY") == "" && getenv("ANTHROPIC_AUTH_TOKEN") != "" {
		anthropic.AuthHeader = "Authorization"
	}
	add("gemini", "gemini", "https://generativelanguage.googleapis.com", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_API_KEY", "GEMINI_API_KEY")
	add("openrouter", defaultProtocol, "https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", "OPENROUTER_API_KEY")
	add("deepseek", defaultProtocol, "https://api.deepseek.com", "DEEPSEEK_BASE_URL", "DEEPSEEK_API_KEY")
	groq := add("groq", defaultProtocol, "https://api.groq.com/openai/v1", "GROQ_BASE_URL", "GROQ_API_KEY")
	groq.SDKPath = "/openai/v1"
	add("mistral", defaultProtocol, "https://api.mistral.ai/v1", "MISTRAL_BASE_URL", "MISTRAL_API_KEY")
	add("moonshot", defaultProtocol, "https://api.moonshot.ai/v1", "MOONSHOT_BASE_URL", "MOONSHOT_API_KEY")
	add("xai", "openai-responses", "https://api.x.ai/v1", "XAI_BASE_URL", "XAI_API_KEY")
	add("ollama", defaultProtocol, ollamaURL(getenv("OLLAMA_HOST")), "OLLAMA_BASE_URL")
	return all
}

// ollamaURL reads OLLAMA_HOST, which may be a URL, a host and port, or a host alone.
func ollamaURL(host string) string {
	if strings.Contains(host, "://") {
		return host
	}
	address := url.URL{Host: host}
	return "http://" + net.JoinHostPort(cmp.Or(address.Hostname(), "127.0.0.1"), cmp.Or(address.Port(), "11434"))
}
