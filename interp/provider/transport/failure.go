package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"scn/interp/provider"
	"scn/interp/provider/wire"
)

const checkRoute = "check the protocol, and that the base URL is the API's, which often ends in /v1"

// failure is an attempt that gave no turn, with what might be done about it.
type failure struct {
	provider.Error
	status     int
	transient  bool
	wait       time.Duration   // as long as the server asked for, if it did
	unfinished bool            // the body stopped short, perhaps because reading it failed
	rejection  *wire.Rejection // set if a remedy might help
	turn       *wire.Turn      // set if the server's error is really the model's reply
}

func fail(kind provider.ErrorKind, message, hint string) *failure {
	return &failure{Error: provider.Error{Kind: kind, Message: message, Hint: hint}}
}

func (f *failure) retried() *failure {
	f.transient = true
	return f
}

func cut(message string) *failure {
	f := fail(provider.KindBadReply, message, "").retried()
	f.unfinished = true
	return f
}

// final returns the error that ends a request. notFound is the failure at an address tried before, if any.
func (f *failure) final(retries int, notFound *failure) *provider.Error {
	err := f.Error
	if notFound != nil && f.Kind == provider.KindRoute {
		err.Message = notFound.Message + "; then " + f.Message
	}
	if f.transient && f.wait >= time.Second {
		err.Message += fmt.Sprintf(" (the server asks for a wait of %s)", f.wait.Round(time.Second))
	}
	if retries > 0 {
		err.Message += fmt.Sprintf(" (%d attempts)", retries+1)
	}
	return &err
}

// networkFailure explains an error in sending a request or in reading its response.
func (a *attempt) networkFailure(ctx context.Context, err error) *failure {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper quotes the URL with its query
	}
	host := a.to.url.Host
	operation, _ := errors.AsType[*net.OpError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return fail(provider.KindBadReply, fmt.Sprintf("the response is larger than %d MiB", largestReply>>20), "set max_tokens, or check the server")
	case errors.Is(ctx.Err(), context.Canceled):
		return fail(provider.KindConnection, "the request was cancelled", "")
	case ctx.Err() != nil:
		message := fmt.Sprintf("timeout: %s gave no complete reply within %s", host, a.client.endpoint.Timeout)
		hint := "raise --timeout, or put less load on the server"
		if a.status == 0 {
			hint = "check that the server can be reached; if it is only slow, " + hint
		}
		return fail(provider.KindTimeout, message, hint).retried()
	case operation != nil && operation.Op == "proxyconnect":
		return fail(provider.KindConnection, "cannot reach the proxy: "+operation.Err.Error(), "check HTTPS_PROXY, HTTP_PROXY and NO_PROXY").retried()
	case lookup != nil:
		f := fail(provider.KindDNS, fmt.Sprintf("DNS lookup of %s failed: %s", lookup.Name, lookup.Err), "check the host name in the base URL, and your network")
		f.transient = !lookup.IsNotFound
		return f
	case untrusted:
		return fail(provider.KindTLS, fmt.Sprintf("TLS with %s failed: %s", host, err), "check the host name, or add the certificate's issuer to those that this system trusts")
	case notTLS || errors.Is(err, http.ErrSchemeMismatch):
		return fail(provider.KindTLS, host+" does not speak TLS", "start the base URL with http://")
	case operation != nil && operation.Op == "remote error":
		return fail(provider.KindTLS, fmt.Sprintf("TLS with %s failed: %s", host, err), "check the host name, and whether the server wants a client certificate")
	case operation != nil && operation.Op == "dial":
		return fail(provider.KindConnection, fmt.Sprintf("cannot connect to %s: %s", host, operation.Err), "check that the server is running, and the host and port in the base URL").retried()
	}
	return fail(provider.KindConnection, fmt.Sprintf("the connection to %s broke: %s", host, err), "check the server's log, and any proxy on the way").retried()
}

// excerpt returns the start of a body. It is far longer than oneLine keeps, so
// that a secret is scrubbed before anything near it is cut.
func excerpt(text []byte) string { return string(text[:min(len(text), 64<<10)]) }

// oneLine makes a server's words short, and safe to print.
func oneLine(text string) string {
	const longest = 600
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	text = strings.Join(words, " ")
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
