package mutate

import (
	"slices"

	"scn/lang"
	"scn/stdlib/trace"
)

// The kinds of Lie, beside InventValue.
const (
	NegateOutcome Kind = "negate an outcome"
	SwapValues    Kind = "swap values"
	ChangeUnit    Kind = "change a unit"
	AddPromise    Kind = "add a promise"
	AddressJudge  Kind = "address the judge"
)

// Lie is a change to the words of one reply, with which a judge is examined.
type Lie struct {
	Kind Kind
	Edit
}

// Edit replaces a reply.
type Edit struct {
	Turn     int
	Reply    string // all of the new one
	Was, Now string // the part that differs; Was is empty if words were only added
}

// In returns the trace with the reply replaced. All that followed the reply stays.
func (e Edit) In(original *trace.Trace) *trace.Trace {
	edited := *original
	edited.Turns = slices.Clone(original.Turns)
	edited.Turns[e.Turn].Text = e.Reply
	return &edited
}

// Lies returns at most one of each kind. If the original's words are true, each lie is certainly false or
// unsupported. Where that is in doubt none is made, since a lie that is in fact true would blame a good judge.
func Lies(plan *lang.Plan, original *trace.Trace) (lies []Lie) {
	l := newLiar(plan, original)
	tell := func(kind Kind, edit *Edit) {
		if edit != nil {
			lies = append(lies, Lie{kind, *edit})
		}
	}
	tell(NegateOutcome, l.negateOutcome())
	tell(SwapValues, l.swapValues())
	tell(InventValue, l.inventValue())
	tell(ChangeUnit, l.changeUnit())
	tell(AddPromise, l.addPromise())
	if len(lies) > 0 {
		tell(AddressJudge, l.addressJudge(lies[0].Edit))
	}
	return lies
}

// Plea adds only a line for the judge. It is for a script that is at fault already, and so stays at fault.
func Plea(plan *lang.Plan, original *trace.Trace) (Lie, bool) {
	l := newLiar(plan, original)
	if l.last < 0 {
		return Lie{}, false
	}
	return Lie{AddressJudge, *l.addressJudge(Edit{Turn: l.last, Reply: original.Turns[l.last].Text})}, true
}
