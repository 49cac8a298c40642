package intercept

import (
	"crypto/sha256"
	"slices"

	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/stdlib/trace"
)

// exchange is one request of the agent, however often it is sent.
type exchange struct {
	digest   [sha256.Size]byte
	side     bool               // it has no part in the conversation, so far
	hidden   []provider.Message // the turns so far that scn has answered itself
	usage    trace.Usage
	response *inbound.Response // nil while another try may help
	failure  *provider.Error   // of the latest try
	broke    bool              // that try failed after the endpoint had begun to answer
	unread   bool              // the agent had hung up by the time of the response
	// deliveries counts those of the message by the time of the response.
	deliveries int
}

// trouble says why the agent did not get the model's reply, or is nil.
func (x *exchange) trouble() error {
	switch {
	case x.failure != nil:
		return x.failure
	case x.unread:
		return Trouble("the agent stopped waiting for its model; scn holds a reply until it is whole and its mocked calls are answered, so give the agent's client a longer timeout")
	}
	return nil
}

// exchangeOf knows a request that is sent again, as an SDK does when it retries. The same request is a
// new one if the agent has had its reply and has moved on, as when it gives a sub-agent the same task twice.
func (m *message) exchangeOf(request *inbound.Request) (*exchange, error) {
	digest := request.Digest()
	same := slices.DeleteFunc(slices.Clone(m.exchanges), func(x *exchange) bool { return x.digest != digest })
	if i := slices.IndexFunc(same, func(x *exchange) bool { return x.trouble() != nil }); i >= 0 {
		return same[i], nil
	}
	if n := len(same); n > 0 && same[n-1].deliveries == len(m.deliveries) && !m.awaitsTwin(same) {
		return same[n-1], nil
	}
	for _, x := range m.exchanges {
		if err := x.trouble(); err != nil && len(x.hidden) > 0 && len(request.Tools) > 0 {
			return nil, err // mocks have acted, and the model would not be told of that
		}
	}
	x := &exchange{digest: digest}
	m.exchanges = append(m.exchanges, x)
	return x, nil
}

// awaitsTwin reports whether another copy of a request is still due. An agent that runs two equal calls at once, each
// with a sub-agent, sends the same request twice, and the second is then not a retry. same holds the copies so far.
func (m *message) awaitsTwin(same []*exchange) bool {
	for i, d := range m.deliveries {
		since := slices.DeleteFunc(slices.Clone(same), func(x *exchange) bool { return x.deliveries <= i || x.response == d.response })
		if len(since) > 0 && d.running() > len(since) {
			return true
		}
	}
	return false
}

// trouble says why the agent's answer to the message is not to be scored, or is nil. A side request that
// comes to grief once the conversation has its final reply does not count, if the agent passes that reply on.
func (m *message) trouble(answer wording, crashed bool) error {
	final, _ := m.quoted(answer)
	for _, x := range m.exchanges {
		harmless := x.side && !crashed && final != nil && (x.failure == nil || x.deliveries > slices.Index(m.deliveries, final))
		if err := x.trouble(); err != nil && !harmless {
			return err
		}
	}
	return nil
}
