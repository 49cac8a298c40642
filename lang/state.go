package lang

import (
	"cmp"
	"hash"
	"sync"

	"scn/lang/decode"
	"scn/stdlib/jsonv"
)

// sharedState is an initial state that does not depend on each. It may be a whole
// database, so it is evaluated, encoded and hashed once for all the plans that have it.
type sharedState struct {
	value   jsonv.Value
	encoded func() string

	mu     sync.Mutex
	hashed map[string]hash.Cloner // a hash that has taken in a text and then the state, by that text
}

// state sets a plan's initial state.
func (s *scenario) state(r decode.Reader, p *Plan) {
	read := func() jsonv.Value { return cmp.Or(r.Of("state", jsonv.KindObject), jsonv.Object()) }
	if !r.Has("state") || attrReadsEach(r.Body.Attributes["state"]) {
		p.State = read()
		return
	}
	if p.shared = s.states[r.Expr("state")]; p.shared == nil {
		before, value := s.diags.Errors(), read()
		p.shared = &sharedState{value: value, encoded: sync.OnceValue(value.String), hashed: map[string]hash.Cloner{}}
		if s.diags.Errors() == before {
			s.states[r.Expr("state")] = p.shared
		}
	}
	p.State = p.shared.value
}

// stateDigest returns a digest that has taken in a text and then the plan's initial state.
func (p *Plan) stateDigest(before string) *digest {
	d, shared := newDigest(p.Scope), p.shared
	if shared == nil || shared.value != p.State { // a derived plan may have another
		d.text(before, p.State.String())
		return d
	}
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.hashed[before] == nil {
		d.text(before, shared.encoded())
		shared.hashed[before] = d.hash.(hash.Cloner)
	}
	d.hash, _ = shared.hashed[before].Clone() // SHA-256 can always be cloned
	return d
}
