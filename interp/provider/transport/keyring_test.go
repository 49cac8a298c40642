package transport_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/provider/transport"
)

// issuer hands out token-number-2, token-number-3 and so on. Its server takes those from oldestValid up, and quotes any other.
type issuer struct {
	renewals, oldestValid atomic.Int32
	failure               error
}

func (i *issuer) endpoint(t *testing.T) transport.Endpoint {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		var number int32
		_, _ = fmt.Sscanf(r.Header.Get("Authorization"), "Bearer token-number-%d", &number)
		if number < i.oldestValid.Load() {
			http.Error(w, `{"error":{"message":"Expired: `+r.Header.Get("Authorization")+`"}}`, http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, hello)
	})
	return transport.Endpoint{BaseURL: url + "/v1", Key: "token-number-1", RenewKey: func(context.Context) (string, error) {
		return fmt.Sprint("token-number-", i.renewals.Add(1)+1), i.failure
	}}
}

func together(requests func()) {
	var group sync.WaitGroup
	for range 20 {
		group.Go(requests)
	}
	group.Wait()
}

func TestAnExpiredTokenIsRenewedOnceForAll(t *testing.T) {
	var tokens issuer
	endpoint := tokens.endpoint(t)
	endpoint.OtherSecrets = secret.New()
	p := chat(t, endpoint)
	for expired := range int32(4) {
		tokens.oldestValid.Store(expired + 1)
		together(func() {
			if log := string(succeed(t, p).Exchanges[0].Response); strings.Contains(log, "token-number") {
				t.Errorf("the log holds a token: %s", log)
			}
		})
		equal(t, tokens.renewals.Load(), expired)
	}
	equal(t, endpoint.OtherSecrets.Content("token-number-2 token-number-4"), "[redacted] [redacted]")
}

func TestATokenThatIsRefusedFreshIsABadKey(t *testing.T) {
	var tokens issuer
	tokens.oldestValid.Store(100)
	p := chat(t, tokens.endpoint(t))
	together(func() {
		fail(t, p, provider.KindAuth, "Expired: Bearer [redacted]; a new token from api_key_command was refused too")
	})
	equal(t, tokens.renewals.Load(), 1)
}

func TestAFailedRenewalIsNotRepeated(t *testing.T) {
	tokens := issuer{failure: errors.New("token-number-1 was revoked")}
	tokens.oldestValid.Store(2)
	p := chat(t, tokens.endpoint(t))
	together(func() { fail(t, p, provider.KindAuth, "no new one could be had: [redacted] was revoked") })
	equal(t, tokens.renewals.Load(), 1)
}

func TestARequestThatIsAlwaysRefusedEnds(t *testing.T) {
	var tokens issuer
	endpoint := tokens.endpoint(t)
	endpoint.BaseURL = serve(t, answering(http.StatusOK, `{"error":{"code":401,"message":"Not this one"}}`))
	log := fail(t, chat(t, endpoint), provider.KindAuth, "Not this one")
	equal(t, len(log.Exchanges), 4)
}
