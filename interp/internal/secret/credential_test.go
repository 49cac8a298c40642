package secret_test

import (
	"slices"
	"testing"

	"scn/interp/internal/secret"
	"scn/stdlib/jsonv"
)

func TestACredentialIsKnownByAWholeWordOfItsName(t *testing.T) {
	for name, want := range map[string]bool{
		"X-API-Key": true, "AZURE_OPENAI_API_KEY": true, "accessToken": true, "APIToken": true, "apikey": true, "db_password2": true, "PGPASSWORD": true, "Proxy-Authorization": true,
		"X-Team": false, "MONKEY": false, "keyword": false, "max_tokens": false, "TOKENIZERS_PARALLELISM": false,
	} {
		if got := len(secret.Credentials(name, "made-up-value")) > 0; got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
	params, _ := jsonv.Parse(`{"api_key":"short","user":"made-up-user","extra":{"X-Auth":"Bearer made-up-token","secret":["made-up-secret"]}}`)
	if got := secret.CredentialsIn("", params); !slices.Equal(got, []string{"made-up-token", "made-up-secret"}) {
		t.Errorf("got %q", got)
	}
}

func TestACredentialIsNamedByAnyKeyAboveIt(t *testing.T) {
	params, _ := jsonv.Parse(`{"api_key":{"openai":"made-up-key"},"metadata":{"user":"made-up-user"}}`)
	if got := secret.CredentialsIn("", params); !slices.Equal(got, []string{"made-up-key"}) {
		t.Errorf("got %q", got)
	}
}

func TestCredentialsAmongTheWordsOfACommand(t *testing.T) {
	got := secret.CredentialsAmong([]string{
		"env", "API_KEY=made-up-1", "DATABASE_URL=postgres://app:made-up-2@db:5432/app", "python3", "token_agent.py", "customer",
		"--api-key", "made-up-3==", "--token=made-up-4", "customer", "--no-token", "--model-name", "customer", "http://localhost:8080/@customer",
	})
	if want := []string{"made-up-1", "made-up-2", "made-up-3==", "made-up-4"}; !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %q", got)
	}
}

func TestAPrivateValueStaysInAConversation(t *testing.T) {
	scrubber := secret.New("made-up-key").WithPrivate("payments").With("made-up-token")
	const text = "payments made-up-key made-up-token"
	if content, diagnostic := scrubber.Content(text), scrubber.Diagnostic(text); content != "payments [redacted] [redacted]" || diagnostic != "[redacted] [redacted] [redacted]" {
		t.Errorf("got %q and %q", content, diagnostic)
	}
}
