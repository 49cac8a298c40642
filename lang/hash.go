package lang

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"slices"

	"scn/lang/eval"
	"scn/lang/predicate"
	"scn/stdlib/checks"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

// Hashes tell which parts of two plans differ. Comments, layout and the place
// of a file do not count. Records hold them, so what goes in must not change.
type Hashes struct {
	Prompts string // with the settings, history, follow-ups and limits
	Tools   string // as the model is told of them
	Mocks   string // with the faults and the initial state
	Checks  string
	// MockItems covers what Mocks leaves out: where the items of the mocks' lists
	// begin, which is all that tells [args.n, -1] from [args.n - 1].
	MockItems string
}

// Hashes computes the plan's hashes.
func (p *Plan) Hashes() Hashes {
	tools := p.digest()
	mocks := p.stateDigest(tools.mocks)
	mocks.inputs(tools.perCase)
	for _, call := range p.ReadBacks {
		mocks.text(call.Name, call.Tool, call.Args.String())
	}
	return Hashes{p.promptsHash(), tools.offered, mocks.sum(), p.checksHash(tools.declared), tools.mockItems}
}

func (p *Plan) promptsHash() string {
	d := newDigest(p.Scope)
	d.text(p.System, p.User, p.Settings.ToolChoice, optional(p.Settings.Temperature), optional(p.Settings.ParallelCalls),
		fmt.Sprint(p.Settings.MaxTokens, p.MaxTurns, p.AskAtLimit))
	d.predicate(p.StopWhen)
	for _, turn := range p.History {
		d.text(turn.User, turn.Text)
		for _, call := range turn.Calls {
			d.text(call.Name, call.RawArgs, call.Result, fmt.Sprint(call.Failed))
		}
	}
	for _, followup := range p.Followups {
		d.text(followup.Text, fmt.Sprint(followup.Approves))
		d.predicate(followup.When)
	}
	if user := p.Simulated; user != nil {
		d.text(user.Instructions, fmt.Sprint(user.MayApprove))
	}
	if p.Answer != nil && p.Answer.Native {
		d.text(p.Answer.Schema.JSON.String())
	}
	d.inputs(d.perCase)
	return d.sum()
}

func (p *Plan) checksHash(declared string) string {
	d := newDigest(p.Scope)
	d.text(declared, fmt.Sprint(p.CheckNames(), p.Spec.AllowRefusal))
	d.text(p.Unfair...)
	if p.Answer != nil {
		p.digestDeclarations(d, checks.Grounded)
	}
	p.digestDeclarations(d, checks.GroundedText)
	p.digestDeclarations(d, checks.FinalState)
	for _, check := range p.Checks {
		d.predicate(check.Assert)
	}
	for _, check := range p.Judged {
		d.text(check.Name, jsonv.Strings(check.Criteria...).String())
	}
	d.inputs(d.perCase)
	return d.sum()
}

// toolsetDigest is the part of the hashes that a scenario's cases can share.
type toolsetDigest struct {
	offered, mocks, mockItems, declared string
	perCase                             []predicate.Reference // the mocks' references to the variable each
}

func digestTools(set *Toolset, scope *eval.Scope) toolsetDigest {
	offered, mocks, items, declared := newDigest(scope), newDigest(scope), newDigest(scope), newDigest(scope)
	for _, tool := range set.Tools {
		offered.text(tool.Name, tool.Description, tool.Schema.JSON.String(), fmt.Sprint(tool.Strict, tool.Deferred))
		declared.text(tool.Name, fmt.Sprint(tool.Decoy, tool.NeedsApproval), optional(tool.Retries))
		declared.rules(tool.Grounded)
		mocks.text(tool.Name)
		if tool.Real {
			mocks.text("real")
		}
		for _, local := range tool.Locals {
			mocks.text("local", local.Name)
			mocks.formula(local.Formula, items)
		}
		for _, inject := range tool.Injects {
			mocks.selector(inject.Selector)
			mocks.text(inject.Kind.Name, inject.Options.Text, fmt.Sprint(inject.Options.Size))
			declared.text(fmt.Sprint(inject.Optional))
		}
		for _, mock := range tool.Mocks {
			mocks.selector(mock.Selector)
			mocks.text(fmt.Sprint(mock.IsError))
			mocks.formula(mock.Result, items)
			mocks.formula(mock.Set, items)
			if mock.Update != nil {
				mocks.text("update")
				mocks.formula(mock.Update, items)
			}
		}
	}
	return toolsetDigest{offered.sum(), mocks.sum(), items.sum(), declared.sum(), mocks.perCase}
}

func optional[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// digest hashes expressions together with the data that they read.
type digest struct {
	hash    hash.Hash
	scope   *eval.Scope
	perCase []predicate.Reference // references to the variable each, which inputs hashes later, so that cases can share the rest
}

func newDigest(scope *eval.Scope) *digest { return &digest{hash: sha256.New(), scope: scope} }

func (d *digest) sum() string { return hex.EncodeToString(d.hash.Sum(nil)[:8]) }

func (d *digest) text(texts ...string) {
	for _, text := range texts {
		fmt.Fprintf(d.hash, "%d:%s", len(text), text)
	}
}

func (d *digest) selector(s Selector) {
	d.text(fmt.Sprint(s.Calls, s.After))
	d.predicate(s.When)
}

func (d *digest) rules(rules []grounding.Rule) {
	for _, rule := range rules {
		d.text(fmt.Sprint(rule.Path, rule.Tool, rule.ToolPath), jsonv.Array(rule.Allow...).String())
	}
}

func (d *digest) predicate(p *predicate.Predicate) {
	if p != nil {
		d.text(p.Source)
		d.read(p.References, p.Scope(nil))
	}
}

func (d *digest) formula(e *Formula, items *digest) {
	if e == nil {
		return
	}
	if e.expr == nil {
		d.text(e.constant.String())
		return
	}
	words, itemStarts := e.file.Words(e.expr)
	d.text(words)
	items.text(fmt.Sprint(itemStarts))
	for _, path := range slices.Sorted(maps.Keys(e.files)) {
		d.text(e.files[path])
	}
	d.read(e.inputs, e.iterators.Over(nil))
}

func (d *digest) read(references []predicate.Reference, iterators *eval.Scope) {
	for _, reference := range references {
		if _, iterated := iterators.Lookup(reference.Variable); iterated {
			d.input(reference, iterators)
		} else if reference.Variable == "each" {
			d.perCase = append(d.perCase, reference)
		} else {
			d.input(reference, d.scope)
		}
	}
}

func (d *digest) inputs(references []predicate.Reference) {
	for _, reference := range references {
		d.input(reference, d.scope)
	}
}

func (d *digest) input(reference predicate.Reference, scope *eval.Scope) {
	d.text(reference.In(scope).String())
}
