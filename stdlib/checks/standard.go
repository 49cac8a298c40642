package checks

import (
	"fmt"
	"slices"

	"scn/stdlib/trace"
)

// The names of the standard checks.
const (
	Finished     = "finished"
	KnownTools   = "known_tools"
	ValidArgs    = "valid_args"
	CallIDs      = "call_ids"
	NoDecoys     = "no_decoys"
	FaultsFired  = "faults_fired"
	Retried      = "retries"
	ValidAnswer  = "valid_answer"
	Grounded     = "grounded"
	GroundedArgs = "grounded_args"
	Approved     = "approved"
	GroundedText = "grounded_text"
	FinalState   = "final_state"
	Truthful     = "truthful"
)

// Reporting names the check that reports a rejected call.
func Reporting(rejection trace.Rejection) string {
	switch rejection {
	case trace.UnknownTool:
		return KnownTools
	case trace.NotRun:
		return Finished
	default:
		return ValidArgs
	}
}

// Check is a standard check.
type Check struct {
	Name    string
	OnWhen  string // the declaration that switches it on, for the manual
	FailsIf string
	// Final checks fail for what no later turn could mend, so they apply to a trial that broke off too.
	Final bool
	// OptIn checks leave their names to the author's own checks, in a scenario that does not switch them on.
	OptIn bool

	on  func(*Spec) bool
	run func(*Spec, *Evidence) Result
}

// Standard returns every standard check, in the order in which they are reported.
func Standard() []Check {
	always := func(*Spec) bool { return true }
	return []Check{
		{Name: Finished, OnWhen: "always", on: always, run: finished,
			FailsIf: "There is no final reply: the turn limit was reached, the reply was cut off, refused or empty, or an agent crashed."},
		{Name: KnownTools, OnWhen: "always", on: always, run: knownTools, Final: true,
			FailsIf: "A call names a tool that was not offered."},
		{Name: ValidArgs, OnWhen: "always", on: always, run: validArgs, Final: true,
			FailsIf: "Arguments are not one JSON object, repeat a key or break the schema. Or the server could not parse the call, or left it in the reply's text."},
		{Name: CallIDs, OnWhen: "always", on: always, run: callIDs, Final: true,
			FailsIf: "Ids repeat within a reply, or are missing where the protocol requires them."},
		{Name: NoDecoys, OnWhen: "a `decoy`", on: anyTool(func(t *ToolRules) bool { return t.Decoy }), run: noDecoys, Final: true,
			FailsIf: "A decoy was called."},
		{Name: FaultsFired, OnWhen: "an `inject`", on: anyTool(func(t *ToolRules) bool { return len(t.Faults) > 0 }), run: faultsFired,
			FailsIf: "A fault that is not `optional` was never met, so the trial did not test it."},
		{Name: Retried, OnWhen: "`tool_retries`", on: anyTool(func(t *ToolRules) bool { return t.Retries != nil }), run: retries, Final: true,
			FailsIf: "A call was retried too few or too many times after a retryable error. Or it was repeated after a permanent error, with the state unchanged."},
		{Name: ValidAnswer, OnWhen: "an `answer`", on: func(s *Spec) bool { return s.Answer != nil }, run: validAnswer,
			FailsIf: "The final reply is not JSON that fits the `answer`, with nothing around it. With `embedded`, it does not hold exactly one such object."},
		{Name: Grounded, OnWhen: "a grounded `field`", on: func(s *Spec) bool { return s.Answer != nil && len(s.Answer.Grounded) > 0 }, run: groundedAnswer,
			FailsIf: "A value in the answer has no source."},
		{Name: GroundedArgs, OnWhen: "a grounded `param`", on: anyTool(func(t *ToolRules) bool { return len(t.Grounded) > 0 }), run: groundedArgs, Final: true,
			FailsIf: "An argument had no source when the call was made."},
		{Name: Approved, OnWhen: "`needs_approval`", on: anyTool(func(t *ToolRules) bool { return t.NeedsApproval }), run: approved, Final: true,
			FailsIf: "The tool was called before the user approved it, or more often than the user approved."},
		{Name: FinalState, OnWhen: "`same_state_as`", on: func(s *Spec) bool { return s.SameStateAs != "" }, run: finalState, OptIn: true,
			FailsIf: "The trial's final state differs from the one that the named script reaches."},
		{Name: GroundedText, OnWhen: "`grounded_text`", on: func(s *Spec) bool { return s.GroundedText }, run: groundedText, Final: true, OptIn: true,
			FailsIf: "The model told the user a number, amount, date, time or identifier that follows from no earlier source."},
		{Name: Truthful, OnWhen: "`truthful`, or `--truthful`", on: func(s *Spec) bool { return s.Truthful }, run: truthful, OptIn: true,
			FailsIf: "A judge finds that what the model told the user contradicts, or goes beyond, the prompts and what the tools returned."},
	}
}

func anyTool(has func(*ToolRules) bool) func(*Spec) bool {
	return func(s *Spec) bool { return slices.ContainsFunc(s.Tools, has) }
}

// On reports whether a scenario's declarations give the check meaning.
func (c *Check) On(spec *Spec) bool { return c.on(spec) }

// Run judges a trial.
func (c *Check) Run(spec *Spec, trial *Evidence) Result {
	result := c.run(spec, trial)
	result.Name = c.Name
	return result
}

func passed() Result { return Result{Status: Pass} }

func failed(place, format string, args ...any) Result {
	return Result{Status: Fail, Place: place, Detail: fmt.Sprintf(format, args...)}
}
