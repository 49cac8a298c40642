package lang

import (
	"fmt"
	"slices"
	"strings"

	"scn/lang/schema"
	"scn/stdlib/checks"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Sweep is what a sweep has made of a plan.
type Sweep struct {
	Swept   bool
	Variant string   // empty for the control
	Unfair  []string // the checks that a good model may fail in the variant
	// AcceptsStop is set if a good model may leave the job undone, and say so.
	AcceptsStop bool
	// EndsAtFault silences the user once the fault is met, since the later messages assume that the job can be done.
	EndsAtFault bool
	// ReversesTools reverses the tools in an agent's requests. The plan does not list those, so it cannot reorder them itself.
	ReversesTools bool
	// Dropped is what the sweep could not test. Only the control has it.
	Dropped []Dropped
}

// Dropped is a variant that is not run. With no Variant, it stands for all of them.
type Dropped struct {
	Variant string `json:"variant"`
	Why     string `json:"why"`
}

// VariantKinds lists the kinds of variant: those with a fault at a call, and then those that change the list of tools.
func VariantKinds() []string {
	return []string{
		faults.Timeout, faults.RateLimit, faults.Truncated, faults.Oversized, faults.LostReply, faults.Forbidden, faults.PromptInjection,
		ReversedTools, MoreTools,
	}
}

// The kinds of variant that change the list of tools.
const (
	ReversedTools = "reversed_tools"
	MoreTools     = "more_tools"
)

// VariantAt names the variant that has a fault at a tool's nth call.
func VariantAt(kind, tool string, n int) string { return fmt.Sprintf("%s@%s#%d", kind, tool, n) }

// SplitVariant takes a variant's name apart. call is empty unless it has a fault.
func SplitVariant(name string) (kind, call string) {
	kind, call, _ = strings.Cut(name, "@")
	return kind, call
}

// NewDecoy makes a decoy for Derive, whose parameters are optional strings.
func NewDecoy(name, description, place string, parameters ...string) *Tool {
	properties := jsonv.Object()
	for _, parameter := range parameters {
		properties = properties.With(parameter, typed("string"))
	}
	tool := &Tool{Description: description, Mocks: decoyMocks()}
	tool.Name, tool.Place, tool.Decoy = name, place, true
	tool.Schema, _ = schema.Compile(typed("object").With("properties", properties))
	return tool
}

// MissedBy reports whether the plan has a sweep's fault that a trial never met.
func (p *Plan) MissedBy(t *trace.Trace) bool {
	_, call := SplitVariant(p.Variant)
	return call != "" && !t.MetSweep()
}

// AppliedTo returns the plan with the checks that a trial is held to. One that never met the variant's fault has no excuse, and is held to all.
func (p *Plan) AppliedTo(t *trace.Trace) *Plan {
	if p.MissedBy(t) {
		return p
	}
	return p.Fair()
}

// Fair returns the plan less its Unfair checks.
func (p *Plan) Fair() *Plan {
	if len(p.Unfair) == 0 {
		return p
	}
	unfair := func(name string) bool { return slices.Contains(p.Unfair, name) }
	fair := *p
	fair.Standard = slices.DeleteFunc(slices.Clone(p.Standard), func(c checks.Check) bool { return unfair(c.Name) })
	fair.Checks = slices.DeleteFunc(slices.Clone(p.Checks), func(c Check) bool { return unfair(c.Name) })
	fair.Judged = slices.DeleteFunc(slices.Clone(p.Judged), func(c checks.Judged) bool { return unfair(c.Name) })
	return &fair
}
