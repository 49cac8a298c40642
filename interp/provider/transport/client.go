// Package transport carries any protocol over HTTP. It owns addresses, deadlines,
// limits and retries, and scrubs what it logs.
package transport

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

// Protocol is one model API.
type Protocol = wire.Protocol

// Model is a model at an endpoint, and how to call it.
type Model struct {
	ID     string
	Params jsonv.Value // merged into each request; null removes a field
	Stream bool
}

const (
	mostIdleConnections = 4096 // above any sensible number of jobs, so that no trial dials twice
	mostRedirects       = 5
)

// Client is the connection to one endpoint. Its models share its limits.
type Client struct {
	endpoint Endpoint
	base     *url.URL
	http     *http.Client
	scrubber *secret.Scrubber
	keys     *keyring
	slots    *semaphore.Weighted // nil without a limit
	pace     *rate.Limiter       // nil without a limit

	notify   func(string)
	notified sync.Map // notice → nothing
	found    sync.Map // a location's likeliest URL → *atomic.Int32, as in caller.found
	buffers  sync.Pool
}

// NewClient checks e and sends nothing. notify, which may be nil, gets each
// notice once, from any goroutine.
func NewClient(e Endpoint, notify func(notice string)) (*Client, error) {
	e.Key = strings.TrimSpace(e.Key)
	base, err := e.check()
	if err != nil {
		if e.Name != "" {
			err = fmt.Errorf("provider %s: %w", e.Name, err)
		}
		return nil, err
	}
	pool := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		MaxIdleConnsPerHost: mostIdleConnections,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: 30 * time.Second,
		// Without pings, a dead HTTP/2 connection would swallow every retry.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
	}
	c := &Client{
		endpoint: e,
		base:     base,
		http:     &http.Client{Transport: pool, CheckRedirect: stayOnHost},
		scrubber: e.Scrubbing(e.OtherSecrets),
		notify:   notify,
		buffers:  sync.Pool{New: func() any { return new([]byte) }},
	}
	c.keys = newKeyring(&e, c.scrubber)
	if e.Jobs > 0 {
		c.slots = semaphore.NewWeighted(int64(e.Jobs))
	}
	if e.RequestsPerMinute > 0 {
		c.pace = rate.NewLimiter(rate.Limit(e.RequestsPerMinute/60), 1)
	}
	return c, nil
}

// stayOnHost follows only a redirect that repeats the request to the same
// scheme, host and port. Any other becomes the response, and so an error.
func stayOnHost(next *http.Request, via []*http.Request) error {
	first := via[0]
	if next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || next.Method != first.Method || len(via) > mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// Provider returns the provider of one model over one protocol.
func (c *Client) Provider(p Protocol, m Model) provider.Provider {
	if hosted, ok := p.(wire.Hosted); ok {
		p = hosted.HostedAt(c.base.Path)
	}
	location := p.Locate(m.ID, m.Stream)
	addresses := c.endpoint.addresses(c.base, location)
	found, _ := c.found.LoadOrStore(addresses[0].shown, new(atomic.Int32))
	return &caller{
		client:    c,
		protocol:  p,
		model:     m,
		header:    c.endpoint.header(c.base, location, c.endpoint.Key),
		location:  location,
		scope:     m.ID + " " + location.Path,
		addresses: addresses,
		found:     found.(*atomic.Int32),
		remedies:  p.Remedies(),
	}
}

// Close closes idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Preview returns the body that would be sent for r. Notices go to r.Log.
func Preview(p Protocol, m Model, r *provider.Request) ([]byte, error) {
	if !m.Params.IsNull() && m.Params.Kind() != jsonv.KindObject {
		return nil, fmt.Errorf("params must be an object, not %s", m.Params.Kind())
	}
	draft := newDraft(p, m, r, &Endpoint{})
	body := wire.Encode(nil, p, draft, m.Params)
	for _, notice := range draft.Notices {
		r.Log.Note(notice)
	}
	return body, nil
}

func newDraft(p Protocol, m Model, r *provider.Request, e *Endpoint) *wire.Draft {
	draft := &wire.Draft{Request: *r, Model: m.ID, Stream: m.Stream, TokenLimitField: e.TokenLimitField, CachePrompt: e.CachePrompts && r.Forwarded == nil}
	draft.Settings = p.Settings(draft)
	if r.Forwarded != nil {
		draft.Settings = jsonv.Merge(draft.Settings, r.Forwarded.Fields)
	}
	if m.Params.Kind() == jsonv.KindObject {
		draft.Settings = patch.Merge(draft.Settings, m.Params)
	}
	return draft
}

// announce notes a notice on the trial, and passes it on if it is new.
func (c *Client) announce(log *provider.Log, notice string) {
	notice = c.scrubber.Content(notice)
	log.Note(notice)
	_, known := c.notified.LoadOrStore(notice, nil)
	if !known && c.notify != nil {
		c.notify(notice)
	}
}

// admit waits until the endpoint's limits allow a request. Unless it fails, release must follow.
func (c *Client) admit(ctx context.Context) error {
	if c.slots != nil {
		if err := c.slots.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	if c.pace != nil {
		reservation := c.pace.Reserve() // Wait would fail early, with an error of its own, if ctx has a deadline
		if err := sleep(ctx, reservation.Delay()); err != nil {
			reservation.Cancel()
			c.release()
			return err
		}
	}
	return nil
}

func (c *Client) release() {
	if c.slots != nil {
		c.slots.Release(1)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
