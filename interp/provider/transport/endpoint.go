package transport

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"scn/interp/internal/secret"
	"scn/interp/provider/wire"
)

// Endpoint is a server, and how to treat it.
type Endpoint struct {
	Name      string // the provider's name, for messages
	BaseURL   string // as the user pasted it
	Verbatim  bool   // a protocol's path goes right after BaseURL, and no other address is tried
	SDKPath   string // what the vendor's SDK puts after a base URL with no version, if that is more than the version
	Key       string // when empty, no auth header is sent
	KeySource string // where the key came from or should come from, such as "SCN_API_KEY"
	// RenewKey, which may be nil, returns a key in place of one that the server refused.
	RenewKey func(context.Context) (string, error)
	// AuthHeader carries the key: "" is the protocol's own header,
	// "Authorization" takes a bearer token, and any other the bare key.
	AuthHeader     string
	Headers, Query map[string]string
	// OtherSecrets are scrubbed from the log too, since a prompt or a reply may hold them. It may be nil.
	OtherSecrets *secret.Scrubber

	Timeout           time.Duration // for the whole of each request; 0 is no limit
	Retries           int
	Jobs              int     // most requests in flight; 0 is no limit
	RequestsPerMinute float64 // 0 is no limit
	// TokenLimitField is "max_tokens", the default, or "max_completion_tokens".
	// Only Chat Completions has the choice.
	TokenLimitField string
	// CachePrompts asks the server to keep each prompt for the next turn. Only Anthropic's protocol needs asking.
	CachePrompts bool
}

// Scrubbing returns s, which may be nil, with what the endpoint must keep to itself. Its key and its
// credentials are secrets. Its other header and query values are only kept out of errors.
func (e Endpoint) Scrubbing(s *secret.Scrubber) *secret.Scrubber {
	secrets := []string{e.Key}
	var private []string
	add := func(name, value string) {
		_, afterScheme, _ := strings.Cut(value, "Bearer ")
		secrets, private = append(secrets, secret.Credentials(name, value)...), append(private, value, afterScheme)
	}
	for _, values := range []map[string]string{e.Headers, e.Query} {
		for name, value := range values {
			add(name, value)
		}
	}
	if base, err := url.Parse(strings.TrimSpace(e.BaseURL)); err == nil {
		for name, values := range pastedQuery(base) {
			for _, value := range values {
				add(name, value)
			}
		}
		if base.User != nil {
			password, _ := base.User.Password()
			secrets = append(secrets, cmp.Or(password, base.User.Username()), basicToken(base.User)) // a name alone is a token
			private = append(private, base.User.Username())
		}
	}
	return s.With(secrets...).WithPrivate(private...)
}

var headerName = regexp.MustCompile("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$")

// check returns the parsed base URL. Its errors quote no value, since any may be a secret.
func (e Endpoint) check() (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(e.BaseURL))
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "":
		return nil, errors.New("the base URL must be a valid URL that starts with https:// or http://, such as http://localhost:8080/v1")
	case strings.ContainsFunc(e.Key, unicode.IsControl):
		return nil, fmt.Errorf("the key in %s holds a line break or another control character", e.keySource())
	case e.AuthHeader != "" && !headerName.MatchString(e.AuthHeader):
		return nil, errors.New("auth_header must be the name of a header alone, such as api-key")
	case !slices.Contains([]string{"", "max_tokens", "max_completion_tokens"}, e.TokenLimitField):
		return nil, errors.New("the token-limit field must be max_tokens or max_completion_tokens")
	}
	for name, value := range e.Headers {
		if !headerName.MatchString(name) {
			return nil, errors.New("a header's name may hold only letters, digits and marks such as - and _")
		}
		if strings.ContainsFunc(strings.TrimSpace(value), unicode.IsControl) {
			return nil, fmt.Errorf("the header %s holds a line break or another control character", name)
		}
	}
	return base, nil
}

func (e Endpoint) keySource() string { return cmp.Or(e.KeySource, "the provider's api_key_env") }

func (e Endpoint) header(base *url.URL, location wire.Location, key string) http.Header {
	header := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"scn"}}
	for name, value := range location.Headers {
		header.Set(name, value)
	}
	if base.User != nil {
		header.Set("Authorization", "Basic "+basicToken(base.User))
	}
	switch name := cmp.Or(e.AuthHeader, location.AuthHeader); {
	case key == "":
	case strings.EqualFold(name, "Authorization"):
		header.Set(name, "Bearer "+key)
	default:
		header.Set(name, key)
	}
	for name, value := range e.Headers {
		header.Set(name, strings.TrimSpace(value))
	}
	return header
}

func basicToken(user *url.Userinfo) string {
	password, _ := user.Password()
	return base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
}
