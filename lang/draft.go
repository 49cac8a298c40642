package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/predicate"
	"scn/stdlib/jsonv"
)

// Mender gives, for the text of a source file, one that has no syntax errors.
type Mender func(path, text string) string

// Draft is what can be made of one scenario in spite of its mistakes. It is for an editor, and must not be run.
type Draft struct {
	*Plan // of the first case
	Cases []string

	scenario *scenario
	plans    []*Plan
}

// NewDraft compiles the scenario that gives meaning to a top-level block: that
// block itself, or the first scenario to share it, or else one that has every
// shared tool. The file and its imports pass through mend.
func NewDraft(path, kind, name string, options Options, mend Mender) *Draft {
	m := newLoader(options).newModule(path)
	m.mend = mend
	text, _ := m.readNamed(path) // an unreadable file is an empty draft
	m.add(path, text, true)
	m.Vars = map[string]string{}
	for _, variable := range decode.Blocks(&m.blocks, "variable") {
		if variable.Body.Attributes["default"] == nil {
			m.Vars[variable.Labels[0]] = ""
		}
	}
	m.defineValues()
	m.defineShared()

	block := m.scenarioAround(kind, name)
	s := m.newScenario(block)
	if s.cases(m.reader(block.Body, m.scope)).Len() == 0 {
		delete(block.Body.Attributes, "for_each")
	}
	plans := m.scenario(block)
	return &Draft{Plan: plans[0], Cases: s.caseKeys, scenario: s, plans: plans}
}

func (m *module) scenarioAround(kind, name string) *hclsyntax.Block {
	for _, block := range decode.Blocks(&m.blocks, "scenario") {
		if kind == "scenario" && block.Labels[0] == name || slices.Contains(m.sharedBlocks(block.Body, kind), m.shared[kind][name]) {
			return block
		}
	}
	return &hclsyntax.Block{Type: "scenario", Labels: []string{name}, Body: &hclsyntax.Body{Blocks: decode.Blocks(&m.blocks, "tool")}}
}

// MockEnv returns the environment of a tool's mocks and faults.
func (d *Draft) MockEnv(tool *Tool) *predicate.Env {
	return d.scenario.cel.ForMock(tool.Schema, d.scenario.dataShape)
}

// Members returns the keys that the data at a reference is known to have, each with a sample of its value.
func (d *Draft) Members(reference predicate.Reference) jsonv.Value {
	samples := withoutLists(d.scenario.samples(reference, d.plans))
	for _, key := range reference.Keys {
		for i := range samples {
			samples[i] = samples[i].Get(key)
		}
		samples = withoutLists(samples)
	}
	members := []jsonv.Member{}
	seen := map[string]bool{}
	for _, sample := range samples {
		for key, value := range sample.Members() {
			if !seen[key] {
				members, seen[key] = append(members, jsonv.Pair(key, value)), true
			}
		}
	}
	return jsonv.Object(members...)
}
