package codingapp

import (
	"cmp"
	"strings"

	"scn/interp/running/config"
)

// vendor returns the built-in provider that an app means by an id, at the
// vendor's own address and with the key that the environment has for it.
func vendor(id string, getenv func(string) string) config.Provider {
	if id == "google" {
		id = "gemini"
	}
	return config.Vendor(id, getenv)
}

// protocolVendor names the vendor whose own protocol this is. Chat Completions has none, since everyone serves it.
func protocolVendor(protocol string) string {
	return map[string]string{responses: "openai", anthropic: "anthropic", gemini: "gemini"}[protocol]
}

// setBaseURL takes a base URL from a setting, unless it is empty or an earlier setting has given one.
func (s *service) setBaseURL(baseURL, source string) {
	if baseURL == "" || s.BaseURL != "" {
		return
	}
	s.BaseURL, s.baseURLSource = baseURL, source
	if strings.Contains(baseURL, "?") && !s.takesQuery {
		s.fail("the app adds its path to the very end of the base URL, so remove the query from %s", source)
	}
}

// locateBy takes the base URL from a variable, unless there is one already. Failing that, it is the protocol's own vendor's.
func (s *service) locateBy(variable string, getenv func(string) string) {
	s.setBaseURL(getenv(variable), variable)
	s.BaseURL = cmp.Or(s.BaseURL, vendor(protocolVendor(s.sdk.protocol), getenv).BaseURL)
}

// fillFromVendor supplies the address and key that the app's file at path leaves out,
// from the vendor of the service's name. A vendor's key goes to no address that the file chose.
func (s *service) fillFromVendor(getenv func(string) string, path string) {
	builtIn, fromFile := vendor(s.Name, getenv), s.BaseURL != ""
	if builtIn.BaseURL == "" || s.Name == protocolVendor(s.sdk.protocol) {
		// The apps' SDKs read these two variables, and no other vendor's.
		s.locateBy(map[string]string{responses: "OPENAI_BASE_URL", anthropic: "ANTHROPIC_BASE_URL"}[s.sdk.protocol], getenv)
	}
	s.BaseURL = cmp.Or(s.BaseURL, builtIn.BaseURL)
	if s.Key == "" && (!fromFile || withoutV1(s.BaseURL) == withoutV1(builtIn.BaseURL)) {
		s.Key, s.KeySource, s.AuthHeader = builtIn.Key, builtIn.KeySource, cmp.Or(s.AuthHeader, builtIn.AuthHeader)
	}
	switch {
	case s.BaseURL == "":
		s.fail("%s gives no base URL for %s, and scn knows none", path, s.Name)
	case s.Key == "" && !fromFile && s.Name != "ollama":
		s.fail("%s gives no key for %s, and scn cannot use a sign-in with an account (OAuth)", path, s.Name)
	}
}

func withoutV1(baseURL string) string {
	return strings.TrimSuffix(strings.TrimRight(baseURL, "/"), "/v1")
}

// versionIfBare is the version that an SDK adds to its vendor's bare host, and to no other base URL.
func versionIfBare(version, baseURL, host string) string {
	if strings.TrimRight(baseURL, "/") == "https://"+host {
		return version
	}
	return ""
}
