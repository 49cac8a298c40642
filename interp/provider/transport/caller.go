package transport

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"scn/interp/provider"
	"scn/interp/provider/internal/ollama"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const (
	mostResumptions = 8               // of one paused turn
	mostNewKeys     = 3               // for one request: a server that refuses its content may answer as if the key were bad
	longestWait     = 2 * time.Minute // a server that asks for more is not retried
)

// caller is the Provider of one model over one protocol.
type caller struct {
	client    *Client
	protocol  Protocol
	model     Model
	location  wire.Location
	header    http.Header // with the endpoint's first key; shared by all requests, and never written to
	scope     string      // the model and the path; one key may work in some scopes and not in others
	addresses []address
	remedies  []wire.Remedy

	// These carry over what worked for an earlier request.
	found  *atomic.Int32 // which of addresses serves the model, from 1; 0 until that is known
	learnt atomic.Uint32 // a bit for each of remedies that is to be applied from the start
}

// Complete implements provider.Provider.
func (c *caller) Complete(ctx context.Context, request *provider.Request) (*provider.Reply, error) {
	turn, err := c.fetch(ctx, request, nil)
	for resumed := 0; err == nil && turn.Paused; resumed++ {
		if resumed == mostResumptions {
			turn.End(provider.Truncated, fmt.Sprintf("it was still unfinished after it had been resumed %d times", resumed))
			break
		}
		paused := turn
		turn, err = c.fetch(ctx, request, paused)
		if err == nil {
			addCosts(turn, paused)
		}
	}
	if err != nil {
		return nil, err
	}
	reply := turn.Conclude()
	for _, note := range turn.Notes {
		request.Log.Note(c.client.scrubber.Content(note))
	}
	return reply, nil
}

// addCosts makes a turn account for the requests that began it.
func addCosts(turn, paused *wire.Turn) {
	turn.TTFB, turn.Latency = paused.TTFB, paused.Latency+turn.Latency
	turn.Notes = append(paused.Notes, turn.Notes...)
	spent := trace.Expense{Usage: turn.Usage, Cost: turn.Cost}
	spent.Add(trace.Expense{Usage: paused.Usage, Cost: paused.Cost})
	turn.Usage, turn.Cost = spent.Usage, spent.Cost
}

// fetch gets one usable response. After a failure it tries a new key, the other
// address or a remedy, and only then spends a retry.
func (c *caller) fetch(ctx context.Context, request *provider.Request, paused *wire.Turn) (*wire.Turn, error) {
	var (
		first    = request.Log.Params.IsNull()
		found    = int(c.found.Load())
		place    = max(found-1, 0)
		remedies = c.learnt.Load()
		draft    = c.draft(request, paused, remedies)
		body     = c.encode(draft)
		newKeys  int
		notFound *failure   // at the first address
		broken   *wire.Turn // what the last failure left
		waits    = backoff.ExponentialBackOff{InitialInterval: 500 * time.Millisecond, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 8 * time.Second}
	)
	for retries := 0; ; {
		if first {
			request.Log.Params = c.recordedSettings(draft)
		}
		if broken != nil && broken.Begun() {
			c.countResent(request.Log, broken)
		}
		x := &exchange{caller: c, to: c.addresses[place], draft: draft, payload: body}
		turn, failed := x.perform(ctx)
		if failed == nil {
			c.found.CompareAndSwap(0, int32(place+1))
			c.learnt.Or(remedies)
			c.announce(draft, turn)
			return turn, nil
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		broken = turn
		if failed.Kind == provider.KindAuth && newKeys < mostNewKeys {
			newKeys++
			renewed, err := c.client.keys.replace(ctx, x.issue, c.scope)
			if err != nil {
				return nil, err
			}
			if renewed {
				continue
			}
		}
		if failed.Kind == provider.KindRoute && x.status == http.StatusNotFound && found == 0 && place+1 < len(c.addresses) {
			place, notFound = place+1, failed
			continue
		}
		if remedy := c.remedyFor(failed, draft, remedies); remedy != 0 {
			remedies |= remedy
			draft = c.draft(request, paused, remedies)
			body = c.encode(draft)
			continue
		}
		if failed.OfModel {
			c.announce(draft, turn)
			return turn, nil
		}
		wait := cmp.Or(max(failed.Wait, 0), waits.NextBackOff())
		if !failed.Transient || retries >= c.client.endpoint.Retries || !worthWaiting(ctx, wait) {
			for _, notice := range draft.Notices {
				request.Log.Note(c.client.scrubber.Content(notice))
			}
			return nil, finalError(failed, retries, notFound)
		}
		retries++
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// countResent records that a reply which broke off is asked for again.
// Only a reply that came whole is scored, but the calls that are thrown away with this one are named.
func (c *caller) countResent(log *provider.Log, broken *wire.Turn) {
	log.Resent++
	note := "a reply broke off after the model had begun it, and was asked for again"
	var names []string
	for _, call := range broken.Calls {
		names = append(names, call.Name)
	}
	if len(names) > 0 {
		note += "; it had called " + strings.Join(names, ", ")
	}
	log.Note(oneLine(c.client.scrubber.Content(note)))
}

func worthWaiting(ctx context.Context, wait time.Duration) bool {
	deadline, bounded := ctx.Deadline()
	return wait <= longestWait && (!bounded || wait < time.Until(deadline))
}

func (c *caller) draft(request *provider.Request, paused *wire.Turn, remedies uint32) *wire.Draft {
	draft := newDraft(c.protocol, c.model, request, &c.client.endpoint)
	draft.Software, draft.Paused = c.client.endpoint.Name, paused
	for i, remedy := range c.remedies {
		if remedies&(1<<i) == 0 || remedy.Overrules(draft) {
			continue
		}
		changed := remedy.Apply(draft)
		if changed {
			draft.Report(c.model.ID + ": " + remedy.Notice)
		}
	}
	return draft
}

// recordedSettings leaves out the prompt and the tools, which are among the fields of an agent's request.
func (c *caller) recordedSettings(draft *wire.Draft) jsonv.Value {
	if draft.Forwarded == nil {
		return draft.Settings
	}
	return draft.Settings.Without(c.protocol.Fields().All()...)
}

// encode returns a body with no spare capacity, since the trial's log keeps it.
func (c *caller) encode(draft *wire.Draft) []byte {
	buffer := c.client.buffers.Get().(*[]byte)
	defer c.client.buffers.Put(buffer)
	*buffer = wire.Encode((*buffer)[:0], c.protocol, draft, c.model.Params)
	return bytes.Clone(*buffer)
}

func (c *caller) announce(draft *wire.Draft, turn *wire.Turn) {
	if turn.Software == ollama.Name {
		draft.Notices = append(draft.Notices, ollama.Dropped(draft)...)
	}
	for _, notice := range draft.Notices {
		c.client.announce(draft.Log, notice)
	}
}

// remedyFor returns the bit of an untried remedy that would change the request, or 0.
func (c *caller) remedyFor(failed *failure, draft *wire.Draft, tried uint32) uint32 {
	if failed.Rejection == nil {
		return 0
	}
	for i, remedy := range c.remedies {
		if tried&(1<<i) == 0 && remedy.Answers(*failed.Rejection) && remedy.WouldChange(draft) && !remedy.Overrules(draft) {
			return 1 << i
		}
	}
	return 0
}
