package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/lang/spec"
	"scn/stdlib/jsonv"
)

// Mender gives, for the text of a source file, one that has no syntax errors.
type Mender func(path, text string) string

// Draft is what can be made of one scenario in spite of its mistakes. It is for an editor, and must not be run.
type Draft struct {
	*Plan // of the first case
	Cases []string
	// Lineage is the scenario, and then its bases from the nearest on.
	Lineage []Address

	known *knowledge
}

// NewDraft compiles the scenario that gives meaning to a top-level block: that
// block itself, or the first scenario to share or extend it, or else one that has every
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

	chain := m.lineageAround(kind, name)
	s := m.newScenario(chain[len(chain)-1])
	s.inherit(chain)
	if m.newScenario(s.block).cases(m.reader(s.attributes, m.scope)).Len() == 0 {
		delete(s.attributes.Attributes, "for_each")
	}
	plans := s.compile()
	draft := &Draft{Plan: plans[0], Cases: s.caseKeys, known: s.know(plans)}
	for _, block := range slices.Backward(chain) {
		draft.Lineage = append(draft.Lineage, Address{Kind: block.Type, Label: block.Labels[0]})
	}
	return draft
}

// lineageAround prefers a scenario to a base, since only that is complete.
func (m *module) lineageAround(kind, name string) []*hclsyntax.Block {
	for _, block := range slices.Concat(decode.Blocks(&m.blocks, "scenario"), decode.Blocks(&m.blocks, "base")) {
		chain, _ := m.lineage(block)
		if slices.ContainsFunc(chain, func(layer *hclsyntax.Block) bool {
			return layer.Type == kind && layer.Labels[0] == name || slices.Contains(m.sharedBlocks(layer.Body, kind), m.shared[kind][name])
		}) {
			return chain
		}
	}
	return []*hclsyntax.Block{{Type: "scenario", Labels: []string{name}, Body: &hclsyntax.Body{Blocks: decode.Blocks(&m.blocks, "tool")}}}
}

// Address identifies a block among its siblings. A position in the file would not do, since a Mender moves text.
type Address struct {
	Kind, Label string
	Number      int // among those of its kind and label, from 0
}

// Site is a body in a draft, and what an expression there can read.
type Site struct {
	Tool *Tool          // the tool around the site; may be nil
	Env  *predicate.Env // of its CEL; nil in a tool that the draft lacks

	site
	known *knowledge
}

// At returns the site in the block that a path leads to from the top level. In a dynamic block, it is that of the first item.
func (d *Draft) At(path []Address) *Site {
	s := d.known.scenario
	at := &Site{Env: d.Env, site: site{tool: &Tool{}}, known: d.known}
	body := &s.blocks
	for _, address := range path {
		blocks := slices.DeleteFunc(decode.Blocks(body, address.Kind), func(b *hclsyntax.Block) bool { return strings.Join(b.Labels, "") != address.Label })
		if address.Number >= len(blocks) {
			break
		}
		block, name := blocks[address.Number], address.Label
		if body = block.Body; block.Type == spec.Dynamic {
			at.iterators, name = s.expander.Enter(s.reader(body, d.Scope), block, at.iterators)
		}
		if decode.Kind(block) == "tool" {
			if at.Tool, at.Env = d.Tool(name), nil; at.Tool != nil {
				at.tool, at.Env = at.Tool, s.mockEnv(at.Tool)
			}
		}
	}
	for _, iterator := range at.iterators {
		if at.Env != nil {
			at.Env = cmp.Or(s.loopEnv(at.Env, iterator.Loop), at.Env)
		}
	}
	return at
}

// Iterators names those of the dynamic blocks around the site.
func (at *Site) Iterators() []string { return at.iterators.Names() }

// MockEnv returns the environment of a tool's mocks and faults.
func (d *Draft) MockEnv(tool *Tool) *predicate.Env { return d.known.mockEnv(tool) }

// Members returns the keys that the data at a path is known to have, each with a sample of its value.
func (at *Site) Members(path predicate.Reference) jsonv.Value {
	samples := withoutLists(at.known.start(path.Variable, path.Tool, at.site))
	for _, key := range path.Keys {
		samples = withoutLists(at.known.index.member(samples, key))
	}
	members := []jsonv.Member{}
	seen := map[string]bool{schema.AnyKey: true}
	for _, sample := range samples {
		for key, value := range sample.Members() {
			if !seen[key] {
				members, seen[key] = append(members, jsonv.Pair(key, value)), true
			}
		}
	}
	return jsonv.Object(members...)
}
