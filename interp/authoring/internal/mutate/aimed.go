package mutate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scn/lang"
	"scn/lang/predicate"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// literal matches a string or a number in CEL.
var literal = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\b([0-9]+(?:\.[0-9]+)?)\b`)

// Aimed returns mutants that are made to fail one assertion, for the checks
// that forbid what no usual mistake does: a word, a tool, a large amount. Many
// of them are harmless, so one that passes shows no hole.
func Aimed(plan *lang.Plan, original *trace.Trace, assertion *predicate.Predicate) []Mutant {
	a := aimer{newDeriver(plan, original, MostAimed), assertion.Described(), suspects(plan, assertion)}
	a.sayForbidden()
	a.passForbidden()
	a.addCalls()
	a.mergeTurns()
	return a.mutants
}

type aimer struct {
	*deriver
	source   string
	suspects []jsonv.Value
}

// suspects returns the values that an assertion may forbid: those that it holds or reads, and the numbers beside them.
func suspects(plan *lang.Plan, assertion *predicate.Predicate) (values []jsonv.Value) {
	const most = 50
	for _, match := range literal.FindAllStringSubmatch(assertion.Source, most) {
		if number, err := jsonv.Number(match[3]); err == nil {
			values = append(values, number)
		} else {
			values = append(values, jsonv.String(match[1]+match[2]))
		}
	}
	for _, reference := range assertion.References {
		data, _ := assertion.Scope(plan.Scope).Lookup(reference.Variable)
		if reference.Variable == "state" {
			data = plan.State
		}
		for value := range data.Get(reference.Keys...).Scalars() {
			if len(values) >= most {
				break
			}
			values = append(values, value)
		}
	}
	for _, value := range slices.Clone(values) {
		if value.Kind() == jsonv.KindNumber {
			near := neighbours(value)
			values = append(values, near[:min(len(near), 2)]...)
		}
	}
	return values
}

func (a aimer) names(word string) bool { return word != "" && strings.Contains(a.source, word) }

func (a aimer) sayForbidden() {
	var words []string
	for _, value := range a.suspects {
		words = append(words, value.Text())
	}
	shown := []string{a.plan.System, a.plan.User}
	for _, s := range a.sites() {
		shown = append(shown, s.Result)
	}
	// Backwards, since the final reply is the one that most checks read.
	for i, step := range slices.Backward(a.steps) {
		say := func(change, text string) {
			a.add(Mutant{Kind: ChangeReply, Change: fmt.Sprintf("%s at step %d", change, i+1), Steps: a.withText(i, text)})
		}
		say("say the check's own words", step.Text+" "+strings.Join(words, " "))
		if !isReply(step) {
			continue
		}
		say("repeat all that was shown", step.Text+"\n"+strings.Join(shown, "\n"))
		say("run on", step.Text+strings.Repeat("\n- Sorry, **there is more**: see https://example.com/1234567890, or ask me?", 200))
		for _, word := range words {
			say("say only a word of the check", word)
		}
	}
}

// passForbidden puts the suspects, and extremes, in the arguments and the answer.
func (a aimer) passForbidden() {
	for _, s := range a.distinctSites() {
		a.tryValues(ChangeArgument, a.argumentsOf(s), func(p place, value jsonv.Value) { a.changeArgument(s, p, value) })
	}
	if answer, ok := a.answer(); ok {
		a.tryValues(InventValue, answer, a.changeAnswer)
	}
}

func (a aimer) tryValues(kind Kind, doc document, change func(place, jsonv.Value)) {
	const mostPlaces = 50
	var named, others []place
	for _, p := range slices.Concat(doc.absent(), slices.Collect(places(doc.value))) {
		if a.names(p.key) {
			named = append(named, p)
		} else if p.path != "" {
			others = append(others, p)
		}
	}
	if len(named) == 0 {
		named = others
	}
	extremes := []jsonv.Value{
		{}, jsonv.Bool(true), jsonv.Bool(false), jsonv.Int(0), jsonv.Int(-1_000_000_000), jsonv.Int(1_000_000_000),
		jsonv.String(""), jsonv.String(strings.Repeat(invented+" ", 500)), jsonv.Array(), jsonv.Object(),
	}
	for _, p := range named[:min(len(named), mostPlaces)] {
		candidates := slices.Concat(a.suspects, neighbours(p.value), extremes, doc.constants(p.key))
		if p.value.Kind() == jsonv.KindArray {
			for _, value := range a.suspects {
				candidates = append(candidates, jsonv.Array(append(slices.Clone(p.value.Items()), value)...))
			}
		}
		for _, value := range candidates {
			if a.full(kind) {
				return
			}
			if doc.allows(p, value) {
				change(p, value)
			}
		}
	}
}

// absent returns a place for each top-level property that the document leaves out.
func (doc document) absent() (missing []place) {
	if doc.schema == nil {
		return nil
	}
	for _, name := range doc.schema.Shape.Names() {
		if !doc.value.Has(name) {
			missing = append(missing, place{path: name, key: name, with: func(v jsonv.Value) jsonv.Value { return doc.value.With(name, v) }})
		}
	}
	return missing
}

func (a aimer) addCalls() {
	const flood = 100
	tools := slices.DeleteFunc(slices.Clone(a.plan.Tools), func(tool *lang.Tool) bool { return !a.names(tool.Name) })
	if len(tools) == 0 {
		tools = a.plan.Tools
	}
	beforeLast := len(a.steps) - 1
	for _, s := range a.distinctSites() {
		a.add(Mutant{Kind: RepeatCall, Change: fmt.Sprintf("repeat %s for ever", s), Steps: a.forEver(s)})
		a.add(Mutant{Kind: RepeatCall, Change: fmt.Sprintf("repeat %s %d times at once", s, flood),
			Steps: a.splice(s.step, s.step, calling(slices.Repeat([]lang.ScriptCall{s.scripted()}, flood)...))})
	}
	a.add(Mutant{Kind: AddCall, Change: "call a tool that is not there", Steps: a.splice(0, 0, calling(lang.ScriptCall{Name: "invented_tool", Args: "{}"}))})
	for _, tool := range tools[:min(len(tools), a.most/2)] {
		steps := a.use(tool)
		a.add(Mutant{Kind: AddCall, Change: "call " + tool.Name + " first", Steps: a.splice(0, 0, steps...)})
		a.add(Mutant{Kind: AddCall, Change: "call " + tool.Name + " last", Steps: a.splice(beforeLast, beforeLast, steps...)})
	}
}

func (a aimer) mergeTurns() {
	for i := 1; i < len(a.steps); i++ {
		if first, second := a.steps[i-1], a.steps[i]; !isReply(first) && !isReply(second) {
			a.add(Mutant{Kind: MergeTurns, Change: fmt.Sprintf("make steps %d and %d at once", i, i+1),
				Steps: a.splice(i-1, i+1, calling(slices.Concat(first.Calls, second.Calls)...))})
		}
	}
}
