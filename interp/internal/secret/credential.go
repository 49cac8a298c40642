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
	// urlPassword matches a URL up to the end of its password.
	urlPassword = regexp.MustCompile(`://[^/\s:]*:([^/\s]+)@`)
)

// Credentials returns the secrets in a named value, such as a header or an environment variable: the value
// itself if its name says that it is one, and whatever the name, the token after a scheme such as Bearer and the password in a URL.
func Credentials(name, value string) (secrets []string) {
	value = strings.TrimSpace(value)
	scheme, token, _ := strings.Cut(value, " ")
	if slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(scheme)) && !strings.Contains(token, " ") {
		secrets = append(secrets, token)
	}
	for _, match := range urlPassword.FindAllStringSubmatch(value, -1) {
		secrets = append(secrets, match[1])
	}
	if namesCredential(name) {
		secrets = append(secrets, value)
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < ShortestKey })
}

func namesCredential(name string) bool {
	return slices.ContainsFunc(nameWord.FindAllString(acronymEnd.ReplaceAllString(name, "$1 $2"), -1), func(word string) bool {
		return slices.Contains([]string{"key", "apikey", "token", "secret", "password", "pgpassword", "authorization"}, strings.ToLower(word))
	})
}

// CredentialsIn returns the Credentials of every string in a value, each named by all the keys above it.
func CredentialsIn(name string, value jsonv.Value) (secrets []string) {
	if value.Kind() == jsonv.KindString {
		return Credentials(name, value.Text())
	}
	for i, item := range value.Items() {
		path := name
		if value.Kind() == jsonv.KindObject {
			path += "." + value.Keys()[i]
		}
		secrets = append(secrets, CredentialsIn(path, item)...)
	}
	return secrets
}

// CredentialsAmong returns the Credentials of words such as a command or an
// environment, in which a value is written NAME=VALUE or follows its flag.
func CredentialsAmong(words []string) (secrets []string) {
	for i, word := range words {
		if name, value, assigns := strings.Cut(word, "="); assigns {
			secrets = append(secrets, Credentials(name, value)...)
		}
		flag := ""
		if i > 0 && strings.HasPrefix(words[i-1], "-") && !strings.Contains(words[i-1], "=") && !strings.HasPrefix(word, "-") {
			flag = words[i-1]
		}
		secrets = append(secrets, Credentials(flag, word)...)
	}
	return secrets
}
