package intercept

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"scn/interp/dispatch"
	"scn/interp/provider"
	"scn/interp/provider/inbound"
	"scn/interp/provider/wire"
	"scn/stdlib/trace"
)

// delivery is a reply that the agent has been given, with what was kept from it.
type delivery struct {
	turn   int
	own    provider.Message   // as the model wrote it
	hidden []provider.Message // the turns just before it, and their results
	handed []*handed          // one for each call in response
	halt   trace.Stop         // why the trial stops if this is the agent's answer

	response    *inbound.Response // as the agent got it
	sidesBefore int               // how many side requests came before it

	system    string
	place     place
	parent    *delivery // the one before it in its thread, or nil
	continued bool      // it is the parent of another
}

// mask says of each of the model's calls whether the agent gets it.
func (d *delivery) mask() []bool {
	mask := make([]bool, len(d.own.Calls))
	for _, h := range d.handed {
		mask[h.index] = true
	}
	return mask
}

// running counts its calls whose results have not come back.
func (d *delivery) running() (n int) {
	for _, h := range d.handed {
		if !h.answered {
			n++
		}
	}
	return n
}

// parts returns what an agent may make its answer of: the words of a reply with no calls, or the arguments of an output tool.
func (d *delivery) parts() (parts []wording) {
	if len(d.handed) == 0 {
		return partsOf(d.own.Text)
	}
	for _, h := range d.handed {
		if !h.answered {
			parts = append(parts, partsOf(d.own.Calls[h.index].Args)...)
		}
	}
	return parts
}

// threads knows a delivery again in the agent's later requests. Agents drop ids, respell arguments and trim their
// histories, servers reuse ids, and models repeat themselves. So a delivery is filed under several marks, any of which others may share.
type threads struct {
	deliveries []*delivery
	byMark     map[string][]*delivery // in the order of their turns
}

// place is a digest of all that came before a reply.
type place [sha256.Size]byte

func newThreads() threads { return threads{byMark: map[string][]*delivery{}} }

// places returns the place of each step, and then that of the reply to them all.
func places(steps []inbound.Step) []place {
	all := make([]place, len(steps)+1)
	all[0] = sha256.Sum256(nil)
	for i, step := range steps {
		if all[i+1] = all[i]; step.Role != wire.RoleSystem {
			all[i+1] = sha256.Sum256(fmt.Appendf(all[i][:], "%s %d %q", step.Role, len(step.Calls), strings.TrimSpace(step.Text)))
		}
	}
	return all
}

func byID(call provider.Call) string { return "id " + call.Name + " " + call.ID }

func byArguments(call provider.Call) string {
	return "call " + call.Name + " " + dispatch.Unrun(call.Name, call.Args).Args.Fingerprint()
}

func byText(text string) string { return "text " + strings.TrimSpace(text) }

func byPlace(at place) string { return "place " + string(at[:]) }

// add files the reply to a request. parent is the last delivery in that request, or nil.
func (t *threads) add(d, parent *delivery, request []inbound.Step) {
	t.deliveries, d.parent, d.place = append(t.deliveries, d), parent, places(request)[len(request)]
	if parent != nil {
		parent.continued = true
	}
	if len(d.response.Step.Calls) == 0 {
		t.file(d, byText(d.response.Step.Text), byText(d.own.Text), byPlace(d.place))
	}
	for _, call := range d.response.Step.Calls {
		t.file(d, byID(call), byArguments(call))
	}
}

// alias lets a delivery be known by the answer that the agent made of it, which is all that SCN_HISTORY has.
func (t *threads) alias(d *delivery, answer string) { t.file(d, byText(answer)) }

func (t *threads) file(d *delivery, marks ...string) {
	for _, mark := range marks {
		if i, filed := t.search(mark, d.turn); !filed {
			t.byMark[mark] = slices.Insert(t.byMark[mark], i, d)
		}
	}
}

func (t *threads) search(mark string, turn int) (int, bool) {
	return slices.BinarySearchFunc(t.byMark[mark], turn, func(d *delivery, turn int) int { return cmp.Compare(d.turn, turn) })
}

func (t *threads) has(mark string, d *delivery) bool {
	_, filed := t.search(mark, d.turn)
	return filed
}

// recognise returns the delivery of each step, or nil. It goes backwards, since a history that is trimmed keeps its end.
func (t *threads) recognise(request *inbound.Request, turns int) []*delivery {
	steps := request.Steps
	found, at := make([]*delivery, len(steps)), places(steps)
	look := lookout{before: turns, last: true}
	for i, step := range slices.Backward(steps) {
		if step.Role != provider.RoleModel {
			continue
		}
		if found[i] = t.find(&step, request.System, at[i], look); found[i] == nil {
			continue
		}
		d := found[i]
		look = lookout{before: d.turn, expected: d.parent}
		if len(step.Calls) > 0 && len(step.Calls) < len(d.response.Step.Calls) && !sameCall(step.Calls[0], d.response.Step.Calls[0]) {
			look = lookout{before: d.turn + 1, expected: d} // the agent has split the reply, and this is not its first part
		}
	}
	return found
}

func sameCall(sent, given provider.Call) bool {
	return byArguments(sent) == byArguments(given) && (sent.ID == given.ID || sent.ID == "" || given.ID == "")
}

// lookout is what the later steps of a request say of the one at hand.
type lookout struct {
	before   int       // its turn is below this
	expected *delivery // which came before the next step when that was asked for; may be nil
	last     bool      // no later step is a delivery
}

// find takes the surest mark that any delivery has, and chooses among those that have it.
func (t *threads) find(step *inbound.Step, system string, at place, look lookout) *delivery {
	content, marks := byText(step.Text), []string{byText(step.Text), byPlace(at)}
	if len(step.Calls) > 0 {
		content = byArguments(step.Calls[0])
		if marks = []string{content}; step.Calls[0].ID != "" {
			marks = []string{byID(step.Calls[0]), content}
		}
	}
	likeness := func(d *delivery) (score int) {
		for _, sign := range []bool{t.has(content, d), look.last && !d.continued, d.system == system, d.place == at} { // the weightiest first
			if score *= 2; sign {
				score++
			}
		}
		return score*(look.before+1) + d.turn
	}
	for _, mark := range marks {
		switch n, _ := t.search(mark, look.before); {
		case n == 0:
		case look.expected != nil && t.has(mark, look.expected) && t.has(content, look.expected):
			return look.expected
		default:
			return slices.MaxFunc(t.byMark[mark][:n], func(a, b *delivery) int { return cmp.Compare(likeness(a), likeness(b)) })
		}
	}
	return nil
}
