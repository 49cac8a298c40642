package claims

import (
	"slices"

	"scn/stdlib/jsonv"
)

// An agent may show its model the model's own words, in a prompt or a result. They must not become a source by that.

// Utter notes all that the model wrote in a turn, arguments included, for LearnRelayed to leave out. It checks nothing.
func (k *Knowledge) Utter(written jsonv.Value) {
	for _, c := range claimsIn(written) {
		k.uttered.add(c.identity())
	}
}

// Doubt notes the claims in the reply to an agent's side request, such as one for a summary, that its prompt lacks.
// They are the model's own, so LearnHandled and LearnRelayed leave them out.
func (k *Knowledge) Doubt(reply, prompt jsonv.Value) {
	var given Knowledge
	given.Learn(prompt)
	given.catchUp()
	for _, c := range claimsIn(reply) {
		if !given.restates(&c, false) {
			k.doubted.add(c.identity())
		}
	}
}

// Trust forgets what Doubt has noted, so that later sources are learnt whole.
func (k *Knowledge) Trust() { k.doubted = nil }

// LearnHandled is Learn for an agent's prompt or a real tool's result. It leaves out what Doubt has noted.
func (k *Knowledge) LearnHandled(source jsonv.Value) {
	if len(k.doubted) == 0 {
		k.Learn(source)
		return
	}
	k.learnExcept(source, k.doubted)
}

// LearnRelayed is LearnHandled for what an agent added to a request. It also leaves out the model's earlier claims.
func (k *Knowledge) LearnRelayed(source jsonv.Value) { k.learnExcept(source, k.doubted, k.uttered) }

func (k *Knowledge) learnExcept(source jsonv.Value, leftOut ...set[string]) {
	k.unread = append(k.unread, lesson{value: source, except: func(c claim) bool {
		return slices.ContainsFunc(leftOut, func(claims set[string]) bool { return claims[c.identity()] })
	}})
	k.catchUp() // read it now, before later replies add to the sets
}

func claimsIn(value jsonv.Value) []claim {
	d := document{words: new(vocabulary)}
	d.value(value, field{})
	return d.claims
}
