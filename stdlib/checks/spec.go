package checks

import (
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

// Spec is what a scenario declares for the standard checks.
type Spec struct {
	Place        string // of the scenario
	AllowRefusal bool
	Tools        []*ToolRules
	Answer       *Answer // nil without an answer block
	GroundedText bool
	TextAllow    []jsonv.Value // what GroundedText needs no source for
	Truthful     bool
	SameStateAs  string // a script's name, or empty
	StatePlace   string // of same_state_as
}

// ToolRules is what a scenario declares about one tool.
type ToolRules struct {
	Name          string
	Place         string
	About         jsonv.Value // its description and its schema, as the model is told of them
	Decoy         bool
	NeedsApproval bool
	Retries       *Retries // nil when no policy is stated
	Faults        []Fault  // in the order of the inject blocks
	Grounded      []grounding.Rule
	Required      []string // the parameters that a call must have
	// Meaning, if set, gives valid arguments as the tool takes them, where two spellings mean the same call.
	Meaning func(args jsonv.Value) jsonv.Value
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

// declared returns the rules of a tool, or nil if there is no such tool.
func (s *Spec) declared(name string) *ToolRules {
	for _, tool := range s.Tools {
		if tool.Name == name {
			return tool
		}
	}
	return nil
}

// tool returns the rules of a tool. For a name that the scenario lacks, as one that a model made up, they are empty.
func (s *Spec) tool(name string) *ToolRules {
	if tool := s.declared(name); tool != nil {
		return tool
	}
	return &ToolRules{Name: name, Place: s.Place}
}
