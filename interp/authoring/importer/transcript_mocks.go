package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"scn/interp/authoring/internal/hclout"
	"scn/interp/internal/group"
	"scn/interp/provider/transcript"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// writeMocks gives each logged call its own result, in whatever order a model makes the calls.
func (r *replay) writeMocks(block *hclout.Block, t *tool) {
	isOwn := func(call trace.Call) bool { return call.Name == t.Name }
	calls := slices.DeleteFunc(callsOf(r.wanted), func(call trace.Call) bool { return !isOwn(call) })
	switch {
	case len(calls) > 0:
		writeKeyedMocks(block, calls, t)
	case !transcript.Replied(r.wanted[0]) || slices.ContainsFunc(callsOf(r.logged), isOwn):
		mockToDo(block) // the log does not show that it is the wrong tool, nor what a valid call gets
	default:
		block.Flag("decoy", true)
	}
}

func writeKeyedMocks(block *hclout.Block, calls []trace.Call, t *tool) {
	keys := tellingKeys(calls, t)
	subjects := group.By(calls, func(call trace.Call) string { return subject(call, keys).Fingerprint() })
	if len(subjects) == 1 {
		writeCountedMocks(block, calls)
		return
	}
	// A condition on an object would also take the calls whose object has more keys, so the larger go first.
	slices.SortStableFunc(subjects, func(a, b []trace.Call) int { return subject(b[0], keys).Size() - subject(a[0], keys).Size() })
	for n, same := range subjects {
		when := condition(subject(same[0], keys), keys)
		same = withoutRepeatedEnd(same)
		for i, call := range same[:len(same)-1] { // the state counts the calls for this subject alone
			counter := fmt.Sprintf("%s_%d", nonWord.ReplaceAllString(t.Name, "_"), n+1)
			mock := block.Block("mock").Text("when", fmt.Sprintf("%s && state[?'%s'].orValue(0) == %d", when, counter, i))
			writeOutcome(mock.Set("set", jsonv.Object(jsonv.Pair(counter, jsonv.Int(i+1)))), "returns", call)
		}
		writeOutcome(block.Block("mock").Text("when", when), "returns", same[len(same)-1])
	}
	if slices.ContainsFunc(calls, func(call trace.Call) bool { return isProse(subject(call, keys)) }) {
		writeCountedMocks(block, calls) // a model will have words of its own
	} else {
		block.Block("mock").Set("error", faults.NotFound())
	}
}

// condition holds for a call with these arguments, and with none of the other keys set.
func condition(args jsonv.Value, keys []string) string {
	var terms []string
	if args.Len() > 0 {
		terms = append(terms, "args.includes("+celLiteral(args)+")")
	}
	for _, key := range keys {
		if !args.Has(key) {
			terms = append(terms, "dyn(args)[?"+celLiteral(jsonv.String(key))+"].orValue(null) == null")
		}
	}
	return strings.Join(terms, " && ")
}

var nonWord = regexp.MustCompile(`\W`)

// writeCountedMocks answers calls by their count. The last result also answers any later call.
func writeCountedMocks(block *hclout.Block, calls []trace.Call) {
	for i, call := range calls {
		mock := block.Block("mock")
		if i < len(calls)-1 {
			mock.Set("call", jsonv.Int(i+1))
		}
		writeOutcome(mock, "returns", call)
	}
}

// withoutRepeatedEnd drops the last calls, as long as they got what the one before them did.
func withoutRepeatedEnd(calls []trace.Call) []trace.Call {
	last := len(calls) - 1
	for last > 0 && calls[last].Result == calls[last-1].Result && calls[last].Failed == calls[last-1].Failed {
		last--
	}
	return calls[:last+1]
}

// tellingKeys returns the arguments that say what a call is about: one that
// tells all the different calls apart, and is no prose if it can be helped, or else all that vary.
func tellingKeys(calls []trace.Call, t *tool) []string {
	kinds := func(keys ...string) int {
		return len(group.Names(calls, func(call trace.Call) string { return subject(call, keys).Fingerprint() }))
	}
	var all []jsonv.Value
	for _, call := range calls {
		all = append(all, call.Args)
	}
	shape := t.compiled.Shape
	varying := slices.DeleteFunc(slices.Clone(jsonv.Merge(all...).Keys()), func(key string) bool {
		return shape.Fields != nil && shape.Field(key) == nil || kinds(key) == 1
	})
	plain := slices.DeleteFunc(slices.Clone(varying), func(key string) bool {
		return slices.ContainsFunc(all, func(args jsonv.Value) bool { return isProse(args.Get(key)) })
	})
	different := kinds(varying...)
	for _, key := range slices.Concat(plain, varying) {
		if kinds(key) == different {
			return []string{key}
		}
	}
	return varying
}

// subject returns those of a call's arguments that keys name, and that are set.
func subject(call trace.Call, keys []string) jsonv.Value {
	var members []jsonv.Member
	for _, key := range keys {
		if value := call.Args.Get(key); !value.IsNull() {
			members = append(members, jsonv.Pair(key, value))
		}
	}
	return jsonv.Object(members...)
}

func isProse(value jsonv.Value) bool {
	return strings.ContainsFunc(value.Text(), unicode.IsSpace) || slices.ContainsFunc(value.Items(), isProse)
}

// celLiteral writes a value in CEL, without the nulls that a strict tool takes for absent fields.
func celLiteral(v jsonv.Value) string {
	var items []string
	for i, item := range v.Items() {
		if v.Kind() == jsonv.KindArray {
			items = append(items, celLiteral(item))
		} else if !item.IsNull() {
			items = append(items, celLiteral(v.KeyAt(i))+": "+celLiteral(item))
		}
	}
	_, isInt := v.Int()
	switch {
	case v.Kind() == jsonv.KindArray:
		return "[" + strings.Join(items, ", ") + "]"
	case v.Kind() == jsonv.KindObject:
		return "{" + strings.Join(items, ", ") + "}"
	case v.Kind() == jsonv.KindString:
		quoted := strconv.Quote(v.Text()) // CEL has Go's escapes
		return "'" + strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "'", `\'`).Replace(quoted[1:len(quoted)-1]) + "'"
	case v.Kind() == jsonv.KindNumber && !isInt: // json reads any size of number exactly
		return "json('" + v.Text() + "')"
	}
	return v.String()
}
