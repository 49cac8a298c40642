package chatlog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scn/interp/internal/secret"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
)

var (
	credentialName = regexp.MustCompile(`(?i)(authorization|key|token|secret|password|cookie)$`)
	keyInURL       = regexp.MustCompile(`(?i)[?&](?:api[-_]?)?key=([^&#\s]+)`)
	// keyShape is how the keys of OpenAI, Anthropic, Google and their imitators look, and a bearer token.
	keyShape = regexp.MustCompile(`\bsk-[\w-]{20,}|\bAIza[\w-]{35}|\bBearer [\w.~+/=-]{20,}`)
)

// withoutKeys masks, wherever they recur in the conversation, the credentials
// that are logged around it, and anything that looks like a vendor's key.
func withoutKeys(body, document jsonv.Value) (_ jsonv.Value, notes []string) {
	scrubber := secret.New(slices.Concat(credentials("", document), credentials("", body))...)
	var mask func(string, jsonv.Value) jsonv.Value
	mask = func(_ string, v jsonv.Value) jsonv.Value {
		if v.Kind() != jsonv.KindString {
			return v.Map(mask)
		}
		return jsonv.String(keyShape.ReplaceAllString(scrubber.Content(v.Text()), secret.Mask))
	}
	body = body.Map(func(field string, v jsonv.Value) jsonv.Value {
		masked := mask(field, v)
		if isConversation(field) && !masked.Equal(v) {
			notes = append(notes, fmt.Sprintf("A key in %s is replaced by %s.", field, secret.Mask))
		}
		return masked
	})
	return body, notes
}

func isConversation(field string) bool {
	return slices.ContainsFunc(readers(), func(r transcript.Reader) bool { return slices.Contains(r.Fields().All(), field) })
}

func credentials(name string, v jsonv.Value) (found []string) {
	switch {
	case isConversation(name) || name == "prompt_cache_key":
	case v.Kind() == jsonv.KindString && credentialName.MatchString(name):
		_, afterScheme, _ := strings.Cut(v.Text(), " ")
		return []string{v.Text(), afterScheme}
	case v.Kind() == jsonv.KindString:
		if match := keyInURL.FindStringSubmatch(v.Text()); match != nil {
			return match[1:]
		}
	case v.Has("name") && v.Has("value"): // a header, as HAR logs it
		return credentials(v.Get("name").Text(), v.Get("value"))
	case v.Kind() == jsonv.KindArray:
		for _, item := range v.Items() {
			found = append(found, credentials(name, item)...)
		}
	default:
		for key, item := range v.Members() {
			found = append(found, credentials(key, item)...)
		}
	}
	return found
}
