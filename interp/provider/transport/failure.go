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
	"scn/interp/provider/receive"
)

// failure is an exchange that gave no turn, with what might be done about it.
type failure = receive.Failure

// finalError returns the error that ends a request. notFound is the failure at an address tried before, if any.
func finalError(f *failure, retries int, notFound *failure) *provider.Error {
	err := f.Error
	if notFound != nil && f.Kind == provider.KindRoute {
		err.Message = notFound.Message + "; then " + f.Message
	}
	if f.Transient && f.Wait >= time.Second {
		err.Message += fmt.Sprintf(" (the server asks for a wait of %s)", f.Wait.Round(time.Second))
	}
	if retries > 0 {
		err.Message += fmt.Sprintf(" (%d attempts)", retries+1)
	}
	return &err
}

// redirected explains a redirect that stayOnHost did not follow.
func (x *exchange) redirected(location string) *failure {
	target, _, _ := strings.Cut(location, "?")
	message := fmt.Sprintf("%s redirects (HTTP %d) to %s", x.to.shown, x.status, target)
	return receive.Lasting(provider.KindRoute, message, "scn did not follow, so that the key stays with its host; if you trust that address, make it the base URL")
}

// attribute adds to the failure in a response what only the sender knows: the address, the model and the key.
func (x *exchange) attribute(f *failure) *failure {
	switch e := x.client.endpoint; {
	case f.Kind == provider.KindRoute:
		f.Message = x.to.shown + " answered " + f.Message
	case f.Kind == provider.KindUnknownModel:
		f.Hint = fmt.Sprintf("check the model id %q, and that this key may use it", x.model.ID)
	case f.Kind == provider.KindAuth && e.RenewKey != nil:
		f.Hint = fmt.Sprintf("a new token from api_key_command was refused too; check that its account may use this model at %s, and auth_header", x.to.url.Host)
	case f.Kind == provider.KindAuth && e.Key == "":
		f.Hint = "no key was sent; set " + e.keySource()
	case f.Kind == provider.KindAuth:
		f.Hint = fmt.Sprintf("check that the key in %s is valid for %s and may use this model", e.keySource(), x.to.url.Host)
	}
	return f
}

// networkFailure explains an error in sending a request or in reading its response.
func (x *exchange) networkFailure(ctx context.Context, err error) *failure {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper quotes the URL with its query
	}
	host := x.to.url.Host
	operation, _ := errors.AsType[*net.OpError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(err, receive.ErrTooLarge):
		return receive.Lasting(provider.KindBadReply, err.Error(), "set max_tokens, or check the server")
	case errors.Is(ctx.Err(), context.Canceled):
		return receive.Lasting(provider.KindConnection, "the request was cancelled", "")
	case ctx.Err() != nil:
		message := fmt.Sprintf("timeout: %s gave no complete reply within %s", host, x.client.endpoint.Timeout)
		hint := "raise --timeout, or put less load on the server"
		if x.status == 0 {
			hint = "check that the server can be reached; if it is only slow, " + hint
		}
		return receive.Transient(provider.KindTimeout, message, hint)
	case operation != nil && operation.Op == "proxyconnect":
		return receive.Transient(provider.KindConnection, "cannot reach the proxy: "+operation.Err.Error(), "check HTTPS_PROXY, HTTP_PROXY and NO_PROXY")
	case lookup != nil:
		f := receive.Lasting(provider.KindDNS, fmt.Sprintf("DNS lookup of %s failed: %s", lookup.Name, lookup.Err), "check the host name in the base URL, and your network")
		f.Transient = !lookup.IsNotFound
		return f
	case untrusted:
		return receive.Lasting(provider.KindTLS, fmt.Sprintf("TLS with %s failed: %s", host, err), "check the host name, or add the certificate's issuer to those that this system trusts; on Linux, SSL_CERT_FILE can name a PEM file that holds it")
	case notTLS || errors.Is(err, http.ErrSchemeMismatch):
		return receive.Lasting(provider.KindTLS, host+" does not speak TLS", "start the base URL with http://")
	case operation != nil && operation.Op == "remote error":
		return receive.Lasting(provider.KindTLS, fmt.Sprintf("TLS with %s failed: %s", host, err), "check the host name, and whether the server wants a client certificate")
	case operation != nil && operation.Op == "dial":
		return receive.Transient(provider.KindConnection, fmt.Sprintf("cannot connect to %s: %s", host, operation.Err), "check that the server is running, and the host and port in the base URL")
	}
	return receive.Transient(provider.KindConnection, fmt.Sprintf("the connection to %s broke: %s", host, err), "check the server's log, and any proxy on the way")
}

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
