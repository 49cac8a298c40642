package transport

import (
	"net"
	"net/url"
	"testing"

	"scn/interp/provider"
)

// These failures cannot be provoked on loopback.
func TestFailuresBeforeTheServerIsReached(t *testing.T) {
	a := attempt{to: address{url: &url.URL{Host: "example.invalid"}}}
	unknown := &net.OpError{Op: "dial", Err: &net.DNSError{Name: "example.invalid", Err: "no such host", IsNotFound: true}}
	if f := a.networkFailure(t.Context(), unknown); f.Kind != provider.KindDNS || f.transient {
		t.Errorf("an unknown host gave %+v", f)
	}
	if f := a.networkFailure(t.Context(), &net.OpError{Op: "proxyconnect", Err: unknown}); f.Kind != provider.KindConnection {
		t.Errorf("an unknown proxy gave %+v", f)
	}
}
