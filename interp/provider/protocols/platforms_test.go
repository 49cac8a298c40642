package protocols_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/interp/running/config"
)

func TestTheDocumentedCloudSettingsReachTheirPlatformsPaths(t *testing.T) {
	page, err := os.ReadFile("../../../docs/providers.md")
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, block := range regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllSubmatch(page, -1) {
		text += string(block[1])
	}
	seen := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen <- strings.TrimSpace(r.RequestURI + " " + r.Header.Get("Authorization") + r.Header.Get("Api-Key") + r.Header.Get("X-Api-Key"))
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	text = regexp.MustCompile(`https://[^/"]+`).ReplaceAllString(text, server.URL)
	loaded := config.Parse("scn.hcl", text, func(name string) string {
		if strings.HasSuffix(name, "_BASE_URL") {
			return server.URL
		}
		return "KEY"
	})
	if len(loaded.Diagnostics) > 0 {
		t.Fatal(loaded.Diagnostics)
	}
	for name, want := range map[string]string{
		"azure":          "/openai/v1/responses Bearer KEY",
		"azure-dated":    "/openai/deployments/my-deployment/chat/completions?api-version=2024-10-21 KEY",
		"azure-entra":    "/openai/v1/responses Bearer TOKEN",
		"foundry-claude": "/anthropic/v1/messages KEY",
		"bedrock":        "/v1/chat/completions Bearer KEY",
		"bedrock-gpt":    "/openai/v1/responses Bearer KEY",
		"groq":           "/openai/v1/chat/completions Bearer KEY",
		"xai":            "/v1/responses Bearer KEY",
		"bedrock-claude": "/anthropic/v1/messages Bearer KEY",
		"vertex":         "/v1/projects/my-project/locations/global/publishers/google/models/m:streamGenerateContent?alt=sse Bearer TOKEN",
		"vertex-claude":  "/v1/projects/my-project/locations/global/publishers/anthropic/models/m:streamRawPredict Bearer TOKEN",
		"vertex-chat":    "/v1beta1/projects/my-project/locations/global/endpoints/openapi/chat/completions Bearer TOKEN",
	} {
		targets, err := loaded.Resolve(config.Selection{Models: []string{name + "/m"}, Streams: []bool{true}})
		if err != nil {
			t.Fatal(err)
		}
		route := targets[0].Providers[0]
		if route.RenewKey != nil { // the documented program is never run
			route.Key, route.RenewKey = "TOKEN", nil
		}
		client, err := transport.NewClient(route.Endpoint, nil)
		if err != nil {
			t.Fatal(err)
		}
		protocol, _ := protocols.Lookup(route.Protocol)
		request := &provider.Request{Log: &provider.Log{}}
		_, err = client.Provider(protocol, targets[0].Model).Complete(t.Context(), request)
		client.Close()
		if len(seen) == 0 {
			t.Fatalf("%s sent nothing: %v", name, err)
		}
		equal(t, <-seen, want)
	}
}
