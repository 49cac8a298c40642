// Package lang compiles scenario files into plans. It finds every mistake that
// can be known before a request, and knows nothing of networks or terminals.
//
// Load finds the files. Each becomes a module, with its imports, variables and
// locals. Each scenario in it inherits from its bases (base.go), and is compiled
// once for every case (scenario.plan). When all its cases are known, what its
// expressions read is checked against samples of its data (knowledge.go, accesses.go).
package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/lang/tooldefs"
	"scn/stdlib/checks"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Plan is one case of a scenario, checked and ready to run. It is immutable,
// so any number of trials may share it.
type Plan struct {
	Name        string
	Case        string // empty without for_each
	Description string
	Version     string
	Tags        []string
	Range       hcl.Range
	Demo        string
	Varied      Varied // the Options.Varied that it was compiled with
	Sweep

	System    string
	History   []trace.Turn // a turn with no text and no calls is only its user's message
	User      string       // empty when the history ends on a tool's result, or the simulated user opens
	Followups []Followup
	Simulated *SimulatedUser // may be nil
	Settings  Settings

	MaxTurns   int
	AskAtLimit bool
	StopWhen   *predicate.Predicate // may be nil
	State      jsonv.Value
	ReadBacks  []ReadBack

	*Toolset
	Answer *Answer // may be nil

	Spec     checks.Spec
	Standard []checks.Check // those that are on
	Skip     []string
	Checks   []Check
	Judged   []checks.Judged // the author's; see also JudgedChecks
	LeftOut  []string        // the checks that WithoutJudge took away
	Scripts  []Script
	// SameStateAs names the script whose last state a trial must end in, or is empty.
	SameStateAs string
	Reference   *Reference // nil without SameStateAs

	Repeat      int
	MinPassRate float64
	StatesRate  bool // the scenario sets min_pass_rate itself

	Env   *predicate.Env // of Checks, StopWhen and Followups
	Scope *eval.Scope    // var, local and each

	shared *sharedState // nil unless other plans may have the same State
}

// Settings are sent to the provider when they are not zero.
type Settings struct {
	Temperature   *float64
	MaxTokens     int
	ToolChoice    string // auto, none, required or a tool's name
	ParallelCalls *bool
}

// Toolset is a scenario's tools. Cases share one unless the tools depend on each.
type Toolset struct {
	Tools []*Tool // in the order offered

	index     map[string]int      // into Tools, by name
	signature string              // covers the names and the types of the arguments
	rules     []*checks.ToolRules // of Tools
	digest    func() toolsetDigest
}

// Tool returns the named tool, or nil.
func (s *Toolset) Tool(name string) *Tool {
	if i, ok := s.index[name]; ok {
		return s.Tools[i]
	}
	return nil
}

// ToolNames lists the tools.
func (s *Toolset) ToolNames() []string {
	return namesOf(s.Tools, func(t *Tool) string { return t.Name })
}

// SearchTool is the name of the tool that finds deferred ones.
const SearchTool = "search_tools"

// Tool is a tool and how it answers.
type Tool struct {
	checks.ToolRules
	Description string
	Schema      *schema.Schema
	Strict      bool
	Deferred    bool
	Searches    bool // it is the built-in SearchTool, and has no mocks
	Real        bool // a server or an agent runs it, and it has no mocks
	// Unspecified is set if the scenario states no parameters, which leaves them to the server or the agent that has the tool.
	Unspecified bool
	From        *ToolFile // nil unless tools_from defines it
	Locals      []Local
	Injects     []Inject
	Mocks       []Mock // the last applies to every call

	// perCase holds the formulas that read the variable each, and nothing of a call. They are
	// evaluated for every case at once, which finds their mistakes before a trial does.
	perCase []hclsyntax.Expression
}

// ToolFile is what a tools_from names.
type ToolFile struct {
	Path  string
	Tools []tooldefs.Definition
}

// ReadBack is a call to the server after the trial. Its result goes into the state, under Name.
type ReadBack struct {
	Name, Tool string
	Args       jsonv.Value
	Place      string
}

// Selector says which calls a mock or a fault applies to. The zero Selector takes all.
type Selector struct {
	Calls []int
	After int
	When  *predicate.Predicate // may be nil
	Range hcl.Range            // of its block
}

// Counts reports whether the selector takes a call by its number, whatever When says.
func (s *Selector) Counts(call int) bool {
	return call > s.After && (s.Calls == nil || slices.Contains(s.Calls, call))
}

// Always reports whether the selector takes every call.
func (s *Selector) Always() bool { return s.Calls == nil && s.After == 0 && s.When == nil }

// Mock is one way for a tool to answer.
type Mock struct {
	Selector
	Result  *Formula
	IsError bool
	// Set and Update change the state. At least one is nil.
	Set, Update *Formula
}

// Inject is a fault in place of a mock.
type Inject struct {
	Selector
	Kind     faults.Kind
	Options  faults.Options
	Optional bool
	// Swept is set if a sweep added the fault. It is then the last of its tool's Injects, and Calls has one number.
	Swept bool
	// Uncounted keeps a call that meets the fault out of the tool's count, so that its retry gets the mock that it would have got.
	Uncounted bool
}

// Answer is the JSON that the final reply must be.
type Answer struct {
	Schema   *schema.Schema
	Native   bool
	Embedded bool // it may stand inside prose or a code fence
}

// Message is what the user says.
type Message struct {
	Text     string
	Approves []string // the tools that it allows to be called, once for each time that they are named
}

// Followup is a later message of the user.
type Followup struct {
	Message
	When *predicate.Predicate // may be nil
}

// SimulatedUser is the brief of a model that speaks for the user.
type SimulatedUser struct {
	Instructions string
	MayApprove   []string
	Opens        bool // it has the first word
}

// Check is an author's assertion.
type Check struct {
	Name    string
	Assert  *predicate.Predicate
	Message string
	Place   string
}

// Script is a fixed stand-in for a model.
type Script struct {
	Name  string
	Steps []Step
	User  []Message // what it says in the simulated user's place; with SimulatedUser.Opens, the first opens the trial
	Fails []string
	Place string
	Range hcl.Range // of its header
}

// Step is one reply of a Script.
type Step struct {
	Text  string
	Calls []ScriptCall
}

// ScriptCall is a call in a Step.
type ScriptCall struct {
	Name string
	Args string // JSON, unless the script means to break it
}

// Script returns the named script, or nil.
func (p *Plan) Script(name string) *Script {
	if i := slices.IndexFunc(p.Scripts, func(s Script) bool { return s.Name == name }); i >= 0 {
		return &p.Scripts[i]
	}
	return nil
}

// ScriptNames lists the scripts.
func (p *Plan) ScriptNames() []string {
	return namesOf(p.Scripts, func(s Script) string { return s.Name })
}

// CheckNames lists the whole checklist, in the order of a verdict's results.
func (p *Plan) CheckNames() []string {
	return slices.Concat(
		namesOf(p.Standard, func(c checks.Check) string { return c.Name }),
		namesOf(p.Checks, func(c Check) string { return c.Name }),
		namesOf(p.Judged, func(c checks.Judged) string { return c.Name }),
	)
}

// Fails names the checks that a script must fail, less those that are left out for want of a judge.
func (p *Plan) Fails(script *Script) []string {
	names := p.CheckNames()
	return slices.DeleteFunc(slices.Clone(script.Fails), func(name string) bool { return !slices.Contains(names, name) })
}

// MostRequests is the most replies that one trial can ask for, retries aside.
func (p *Plan) MostRequests() int {
	if p.AskAtLimit {
		return p.MaxTurns + 1
	}
	return p.MaxTurns
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
