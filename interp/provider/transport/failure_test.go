package transport

import (
	"net"
	"net/url"
	"testing"

	"scn/interp/provider"
)

// These failures cannot be provoked on loopback.
func TestFailuresBeforeTheServerIsReached(t *testing.T) {
	x := exchange{to: address{url: &url.URL{Host: "example.invalid"}}}
	unknown := &net.OpError{Op: "dial", Err: &net.DNSError{Name: "example.invalid", Err: "no such host", IsNotFound: true}}
	if f := x.networkFailure(t.Context(), unknown); f.Kind != provider.KindDNS || f.Transient {
		t.Errorf("an unknown host gave %+v", f)
	}
	if f := x.networkFailure(t.Context(), &net.OpError{Op: "proxyconnect", Err: unknown}); f.Kind != provider.KindConnection {
		t.Errorf("an unknown proxy gave %+v", f)
	}
}
