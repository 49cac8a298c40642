package checks

import (
	"fmt"
	"slices"

	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// The standard checks that report why another check is blocked.
const (
	Finished    = "finished"
	KnownTools  = "known_tools"
	ValidArgs   = "valid_args"
	ValidAnswer = "valid_answer"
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

// Spec is what a scenario declares for the standard checks.
type Spec struct {
	Place        string // of the scenario
	AllowRefusal bool
	Tools        []*ToolRules
	Answer       *Answer // nil without an answer block
}

// ToolRules is what a scenario declares about one tool.
type ToolRules struct {
	Name          string
	Place         string
	Decoy         bool
	NeedsApproval bool
	Retries       *Retries // nil when no policy is stated
	Faults        []Fault  // in the order of the inject blocks
	Grounded      []grounding.Rule
	// Read, if set, gives valid arguments as the tool takes them, where two spellings mean the same call.
	Read func(args jsonv.Value) jsonv.Value
}

// Retries is how often a call may be made again after a retryable error.
type Retries struct{ Min, Max int }

// Fault is a declared inject block.
type Fault struct {
	Kind     string
	Place    string
	Optional bool
}

// Answer is what a scenario declares about the final reply.
type Answer struct {
	Place    string
	Grounded []grounding.Rule
}

// Evidence is what the checks read of a trial. It is not for concurrent use.
type Evidence struct {
	*trace.Trace
	History []trace.Turn
	// Answer is the final reply's JSON, unless AnswerProblem says why there is none.
	Answer        jsonv.Value
	AnswerProblem string
	// Skipped checks report nothing, so what they would have reported fails the checks that need it.
	Skipped []string

	sources *grounding.Sources
}

// Sources returns what can ground a value in the trial.
func (e *Evidence) Sources() *grounding.Sources {
	if e.sources == nil {
		e.sources = grounding.Collect(e.History, e.Trace)
	}
	return e.sources
}

// Missing gives the status of a check that lacks what the named check is about.
func (e *Evidence) Missing(reportedBy string) Status {
	if slices.Contains(e.Skipped, reportedBy) {
		return Fail
	}
	return Blocked
}

// Check is a standard check.
type Check struct {
	Name    string
	OnWhen  string // the declaration that switches it on, for the manual
	FailsIf string

	on  func(*Spec) bool
	run func(*Spec, *Evidence) Result
}

// Standard returns every standard check, in the order in which they are reported.
func Standard() []Check {
	always := func(*Spec) bool { return true }
	return []Check{
		{Finished, "always", "There is no final reply: the turn limit was reached, or the reply was cut off, refused or empty.", always, finished},
		{KnownTools, "always", "A call names a tool that was not offered.", always, knownTools},
		{ValidArgs, "always", "Arguments are not one JSON object, repeat a key or break the schema, or the server could not parse the call.", always, validArgs},
		{"call_ids", "always", "Ids repeat within a reply, or are missing where the protocol requires them.", always, callIDs},
		{"no_decoys", "a `decoy`", "A decoy was called.", anyTool(func(t *ToolRules) bool { return t.Decoy }), noDecoys},
		{"faults_fired", "an `inject`", "A fault that is not `optional` was never met, so the trial did not test it.",
			anyTool(func(t *ToolRules) bool { return len(t.Faults) > 0 }), faultsFired},
		{"retries", "`tool_retries`", "A call was repeated too few or too many times after a retryable error, or at all after a permanent one with the state unchanged.",
			anyTool(func(t *ToolRules) bool { return t.Retries != nil }), retries},
		{ValidAnswer, "an `answer`", "The final reply is not that JSON alone.", func(s *Spec) bool { return s.Answer != nil }, validAnswer},
		{"grounded", "a grounded `field`", "A value in the answer has no source.",
			func(s *Spec) bool { return s.Answer != nil && len(s.Answer.Grounded) > 0 }, groundedAnswer},
		{"grounded_args", "a grounded `param`", "An argument had no source when the call was made.",
			anyTool(func(t *ToolRules) bool { return len(t.Grounded) > 0 }), groundedArgs},
		{"approved", "`needs_approval`", "The tool was called without approval.", anyTool(func(t *ToolRules) bool { return t.NeedsApproval }), approved},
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

func (s *Spec) tool(name string) *ToolRules {
	for _, tool := range s.Tools {
		if tool.Name == name {
			return tool
		}
	}
	return &ToolRules{Name: name, Place: s.Place}
}

func passed() Result { return Result{Status: Pass} }

func failed(place, format string, args ...any) Result {
	return Result{Status: Fail, Place: place, Detail: fmt.Sprintf(format, args...)}
}
