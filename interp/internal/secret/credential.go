package secret

import (
	"regexp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

var (
	// nameWord matches a word of a name such as X-API-Key, AZURE_OPENAI_API_KEY or accessToken.
	nameWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// acronymEnd matches where a name such as APIToken must be parted first.
	acronymEnd = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

// Credentials returns the secrets in a named value, such as a header or an environment variable: the value
// itself if its name says that it is one, and the token after a scheme such as Bearer, whatever the name.
func Credentials(name, value string) (secrets []string) {
	value = strings.TrimSpace(value)
	scheme, token, _ := strings.Cut(value, " ")
	if slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(scheme)) && !strings.Contains(token, " ") {
		secrets = append(secrets, token)
	}
	if namesCredential(name) {
		secrets = append(secrets, value)
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortestInContent })
}

func namesCredential(name string) bool {
	return slices.ContainsFunc(nameWord.FindAllString(acronymEnd.ReplaceAllString(name, "$1 $2"), -1), func(word string) bool {
		return slices.Contains([]string{"key", "apikey", "token", "secret", "password", "authorization"}, strings.ToLower(word))
	})
}

// CredentialsIn returns the Credentials of every string in a value, each named by the nearest key above it.
func CredentialsIn(name string, value jsonv.Value) (secrets []string) {
	if value.Kind() == jsonv.KindString {
		return Credentials(name, value.Text())
	}
	for i, item := range value.Items() {
		if value.Kind() == jsonv.KindObject {
			name = value.Keys()[i]
		}
		secrets = append(secrets, CredentialsIn(name, item)...)
	}
	return secrets
}
