package transport

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// exchange makes one HTTP request and logs it. What it returns is scrubbed, the turn's content apart.
func (c *caller) exchange(ctx context.Context, to address, draft *wire.Draft, payload []byte) (*wire.Turn, *failure) {
	if err := c.client.admit(ctx); err != nil {
		return nil, fail(provider.KindConnection, err.Error(), "")
	}
	defer c.client.release()

	a := attempt{caller: c, to: to, turn: wire.NewTurn(draft), started: time.Now()}
	failed := a.run(ctx, payload)
	turn := a.turn
	if turn.Latency == 0 {
		turn.Latency = time.Since(a.started)
	}
	if turn.TTFB == 0 {
		turn.TTFB = turn.Latency
	}

	scrubber := c.client.scrubber
	logged := provider.Exchange{
		At:       a.started,
		URL:      scrubber.Content(to.shown),
		Request:  c.scrubbed(payload),
		Status:   a.status,
		Response: a.loggedResponse(failed != nil),
		Elapsed:  trace.ToMillis(turn.Latency),
	}
	if failed == nil { // masking a secret may break either
		logged.RequestIsJSON = bytes.Equal(logged.Request, payload)
		logged.ResponseIsJSON = !a.inPieces && bytes.Equal(logged.Response, a.body.text())
	} else {
		failed.status = a.status
		failed.Message, failed.Hint = oneLine(scrubber.Diagnostic(failed.Message)), scrubber.Content(failed.Hint)
		logged.Error = failed.Message
	}
	draft.Log.Exchanges = append(draft.Log.Exchanges, logged)
	return turn, failed
}

func (c *caller) scrubbed(data []byte) []byte {
	if c.client.scrubber.Holds(data) {
		return []byte(c.client.scrubber.Content(string(data)))
	}
	return data
}

// attempt is one request and the reading of its response.
type attempt struct {
	*caller
	to      address
	turn    *wire.Turn
	started time.Time

	status   int
	response http.Header
	body     body
	inPieces bool   // the reply came as a series of events
	scratch  []byte // for validating them
}

func (a *attempt) run(ctx context.Context, payload []byte) *failure {
	ctx, cancel := withTimeout(ctx, a.client.endpoint.Timeout)
	defer cancel()
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(payload)), nil }
	request := http.Request{
		Method: http.MethodPost, URL: a.to.url, Header: a.header, Host: a.header.Get("Host"),
		GetBody: open, ContentLength: int64(len(payload)),
	}
	request.Body, _ = open()
	response, err := a.client.http.Do(request.WithContext(ctx))
	if err != nil {
		return a.networkFailure(ctx, err)
	}
	defer response.Body.Close()
	a.status, a.response, a.body = response.StatusCode, response.Header, newBody(response)

	if a.status/100 != 2 {
		a.body.readAll()
		return a.refusal()
	}
	failed := a.read()
	if failed == nil && a.body.err == nil {
		a.turn.Latency = time.Since(a.started)
		// A connection is reused only once its body is read, but some servers never end theirs.
		defer time.AfterFunc(drainTime, cancel).Stop()
		a.body.readAll()
	}
	if failed != nil && failed.unfinished && a.body.broken() {
		return a.networkFailure(ctx, a.body.err)
	}
	return failed
}

const drainTime = 250 * time.Millisecond

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

func (a *attempt) loggedResponse(failed bool) []byte {
	const keptOfOversized = 64 << 10
	scrubber, data := a.client.scrubber, a.body.data
	// A secret that is split over events or parts cannot be masked in place.
	if a.inPieces || !scrubber.Holds(data) {
		if heard := a.turn.Heard.String(); scrubber.Holds([]byte(heard)) || scrubber.Holds(a.turn.Echo) {
			return jsonv.Object(
				jsonv.Pair("withheld", jsonv.String("the response spelt out a secret in pieces, so only their joined text is kept")),
				jsonv.Pair("text", jsonv.String(scrubber.Content(heard))),
			).AppendJSON(nil)
		}
	}
	if !failed || data == nil {
		return a.scrubbed(data)
	}
	if len(data) > a.body.limit {
		data = data[:keptOfOversized]
	}
	return []byte(scrubber.Diagnostic(string(data)))
}
