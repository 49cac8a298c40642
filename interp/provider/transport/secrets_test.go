package transport_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/internal/anthropic"
	"scn/interp/provider/transport"
)

func TestTheKeyGoesInTheRightHeader(t *testing.T) {
	for _, c := range []struct{ key, authHeader, want string }{
		{key + "\n", "", key + "||"},
		{key, "authorization", "|Bearer " + key + "|"},
		{key, "api-key", "||" + key},
		{"", "Authorization", "||"},
	} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			equal(t, r.Header.Get("X-Api-Key")+"|"+r.Header.Get("Authorization")+"|"+r.Header.Get("Api-Key"), c.want)
			equal(t, r.Header.Get("Anthropic-Version"), "2026-10-21")
			answering(200, `{"content":[],"stop_reason":"end_turn"}`)(w, r)
		})
		e := transport.Endpoint{BaseURL: url, Key: c.key, AuthHeader: c.authHeader, Headers: map[string]string{"anthropic-version": "2026-10-21"}}
		succeed(t, connect(t, e, nil).Provider(anthropic.Protocol{}, transport.Model{ID: "m"}))
	}
}

func TestAServerThatQuotesTheRequestLeaksNothing(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		answering(401, fmt.Sprintf(`{"error":{"message":%q}}`, fmt.Sprint(r.Header, r.RequestURI)))(w, r)
	})
	log := fail(t, chat(t, transport.Endpoint{
		BaseURL: strings.Replace(url, "://", "://someone:private-a@", 1) + "/v1?sig=private-b", Key: key, AuthHeader: "api-key",
		Headers: map[string]string{"X-Team": "private-c"}, Query: map[string]string{"token": "private/d"},
	}), provider.KindAuth, "[redacted]")
	exchange := log.Exchanges[0]
	equal(t, exchange.URL, url+"/v1/chat/completions")
	for _, secret := range []string{"private", "0123456789", "c29tZW9uZT"} {
		equal(t, strings.Contains(exchange.Error+string(exchange.Response), secret), false)
	}
}

func TestRedirectsStayOnTheHost(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the request left its host") })
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/away/v1/chat/completions":
			http.Redirect(w, r, other, http.StatusTemporaryRedirect)
		case "/moved":
			equal(t, r.Header.Get("Authorization"), "Bearer "+key)
			answering(200, hello)(w, r)
		default:
			http.Redirect(w, r, "/moved", http.StatusPermanentRedirect)
		}
	})
	fail(t, chat(t, transport.Endpoint{BaseURL: url + "/away", Key: key}), provider.KindRoute, other)
	succeed(t, chat(t, transport.Endpoint{BaseURL: url, Key: key}))
}

func TestABadEndpointIsRefusedWithoutQuotingIt(t *testing.T) {
	const base = "http://127.0.0.1"
	for says, e := range map[string]transport.Endpoint{
		"https://":    {BaseURL: "localhost:8080/v1?key=private"},
		"valid URL":   {BaseURL: "http://a:private@[::1"},
		"MY_KEY":      {BaseURL: base, Key: "private\nmore", KeySource: "MY_KEY"},
		"X-Team":      {BaseURL: base, Headers: map[string]string{"X-Team": "private\r\nmore"}},
		"name":        {BaseURL: base, Headers: map[string]string{"X-Team: private": ""}},
		"auth_header": {BaseURL: base, AuthHeader: "Bearer private"},
		"max_tokens":  {BaseURL: base, TokenLimitField: "limit"},
	} {
		if _, err := transport.NewClient(e, nil); err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "private") {
			t.Errorf("got %v, want an error about %s", err, says)
		}
	}
}
