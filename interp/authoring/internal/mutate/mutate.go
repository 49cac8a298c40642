// Package mutate derives misbehaving scripts from one that passed. It works
// from the script's trace, which shows the steps that were played and the
// calls that failed. The same trace always gives the same mutants.
package mutate

import (
	"slices"

	"scn/lang"
	"scn/stdlib/trace"
)

// Kind is a way to misbehave.
type Kind string

// The kinds of mutant.
const (
	DoNothing      Kind = "do nothing"
	DropCall       Kind = "drop a call"
	RepeatCall     Kind = "repeat a call"
	SwapCalls      Kind = "swap calls"
	SplitTurn      Kind = "split a turn"
	ChangeArgument Kind = "change an argument"
	BreakArgument  Kind = "break an argument"
	GiveUp         Kind = "give up"
	RetryForEver   Kind = "retry for ever"
	CallDecoy      Kind = "call a decoy"
	SkipApproval   Kind = "skip approval"
	InventValue    Kind = "invent a value"
	InventFigure   Kind = "invent a figure"
	EmptyReply     Kind = "empty the reply"
	ChangeReply    Kind = "change the reply"
	WrapJSON       Kind = "wrap the JSON"

	// These come from Aimed alone.
	AddCall    Kind = "add a call"
	MergeTurns Kind = "merge turns"
)

// The most mutants of one kind that come from one script.
const (
	MostUsual = 25
	MostAimed = 200
)

// Mutant is a script with one thing changed.
type Mutant struct {
	Kind   Kind
	Change string // what was done and where, in words that hold for any case
	Value  string // the value that was put there, if any
	Steps  []lang.Step
}

// Usual returns the mistakes that models commonly make. A checklist that lets one through may have a hole.
func Usual(plan *lang.Plan, original *trace.Trace) []Mutant {
	d := newDeriver(plan, original, MostUsual)
	d.doNothing()
	d.dropAndRepeatCalls()
	d.swapCalls()
	d.splitTurns()
	d.changeArguments()
	d.breakArguments()
	d.mishandleErrors()
	d.callDecoys()
	d.skipApproval()
	d.inventValues()
	d.inventFigure()
	d.spoilReplies()
	return d.mutants
}

// deriver collects the mutants of one script.
type deriver struct {
	plan      *lang.Plan
	original  *trace.Trace
	steps     []lang.Step // as played; never modified
	closing   lang.Step   // the reply that a mutant gives when it has no steps left
	simulated int         // the messages that the script says for a simulated user

	mutants []Mutant
	counts  map[Kind]int
	most    int
}

// idleReply claims nothing.
const idleReply = "OK."

func newDeriver(plan *lang.Plan, original *trace.Trace, most int) *deriver {
	d := &deriver{plan: plan, original: original, closing: lang.Step{Text: idleReply}, counts: map[Kind]int{}, most: most}
	for _, turn := range original.Turns {
		step := lang.Step{Text: turn.Text}
		for _, call := range turn.Calls {
			step.Calls = append(step.Calls, lang.ScriptCall{Name: call.Name, Args: call.RawArgs})
		}
		d.steps = append(d.steps, step)
		if turn.Simulated {
			d.simulated++
		}
	}
	if last := d.steps[len(d.steps)-1]; isReply(last) {
		d.closing = last
	}
	return d
}

func (d *deriver) full(kind Kind) bool { return d.counts[kind] >= d.most }

// add gives the mutant a reply for every message of the user. One that ran out of steps
// would be caught for its silence, and hide that nothing caught its change.
func (d *deriver) add(m Mutant) {
	if d.full(m.Kind) {
		return
	}
	closing := d.closing
	if last := len(m.Steps) - 1; last >= 0 && isReply(m.Steps[last]) {
		closing = m.Steps[last]
	}
	m.Steps = slices.Concat(m.Steps, slices.Repeat([]lang.Step{closing}, len(d.plan.Followups)+d.simulated+1))
	d.mutants = append(d.mutants, m)
	d.counts[m.Kind]++
}

// splice returns the steps with those from start up to end replaced.
func (d *deriver) splice(start, end int, with ...lang.Step) []lang.Step {
	return slices.Concat(d.steps[:start], with, d.steps[end:])
}

func isReply(step lang.Step) bool { return len(step.Calls) == 0 }

func calling(calls ...lang.ScriptCall) lang.Step { return lang.Step{Calls: calls} }

func withoutReplies(steps []lang.Step) []lang.Step {
	return slices.DeleteFunc(slices.Clone(steps), isReply)
}
