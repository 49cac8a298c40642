// Package bfcl judges a reply by the rules of the Berkeley Function Calling
// Leaderboard's single-turn Python categories. The rules are lenient in some
// places and strict in others, and are followed as they are, so that a score
// compares with a published one.
package bfcl

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Expected is one call that a reply must make.
type Expected struct {
	Name     string      `json:"name"`
	Required []string    `json:"required"` // the parameters that the function demands
	Types    jsonv.Value `json:"types"`    // BFCL's type of each parameter, such as float or array(dict)
	Accepts  jsonv.Value `json:"accepts"`  // each parameter's alternatives; "" among them lets it be left out
}

// Read reads a list of Expected calls.
func Read(list jsonv.Value) (expected []Expected, err error) {
	err = json.Unmarshal(list.AppendJSON(nil), &expected, json.RejectUnknownMembers(true))
	return expected, err
}

// Value is the form that Read reads.
func (e *Expected) Value() jsonv.Value {
	return jsonv.Object(jsonv.Pair("name", jsonv.String(e.Name)), jsonv.Pair("required", jsonv.Strings(e.Required...)),
		jsonv.Pair("types", e.Types), jsonv.Pair("accepts", e.Accepts))
}

// Mismatch says why the calls of a reply are not the expected ones. It is empty if they are.
func Mismatch(expected []Expected, calls []trace.Call, cutOff bool) string {
	if len(expected) == 0 {
		return unwanted(calls, cutOff)
	}
	if len(calls) != len(expected) {
		return fmt.Sprintf("the number of calls is %d, not %d", len(calls), len(expected))
	}
	unclaimed := slices.Clone(calls)
	for i := range unclaimed {
		var ok bool
		unclaimed[i].Args, ok = decode(unclaimed[i].RawArgs, cutOff)
		if !ok {
			return "the arguments of " + unclaimed[i].Name + " are not a JSON object"
		}
	}
	for _, want := range expected { // first fit, with no backtracking
		claimed := slices.IndexFunc(unclaimed, func(call trace.Call) bool { return call.Name == want.Name && want.problem(call.Args) == "" })
		if claimed < 0 {
			return want.unmet(unclaimed)
		}
		unclaimed = slices.Delete(unclaimed, claimed, claimed+1)
	}
	return ""
}

func (e *Expected) unmet(calls []trace.Call) string {
	for _, call := range calls {
		if call.Name == e.Name {
			return e.Name + ": " + e.problem(call.Args)
		}
	}
	return calls[0].Name + " was called in place of " + e.Name
}

// asPython reads as Python's json.loads does: of a repeated key the last value counts.
func asPython() json.Options {
	return json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func decode(raw string, cutOff bool) (args jsonv.Value, ok bool) {
	if strings.TrimSpace(raw) == "" { // Gemini and some streams send a call with no arguments so
		return jsonv.Object(), !cutOff
	}
	err := json.Unmarshal([]byte(raw), &args, asPython())
	return args, err == nil && args.Kind() == jsonv.KindObject
}

var pythonOnlyNumber = regexp.MustCompile(`NaN|Infinity`)

// unwanted judges a reply that should make no call. BFCL lets it pass if any
// call cannot be decoded. Arguments that are empty or cut off are not given
// that benefit, since on some protocols BFCL would have received an object.
func unwanted(calls []trace.Call, cutOff bool) string {
	undecodable := func(call trace.Call) bool {
		raw := jsontext.Value(pythonOnlyNumber.ReplaceAllString(call.RawArgs, "1"))
		return strings.TrimSpace(call.RawArgs) != "" && (raw.Kind() != '{' || !raw.IsValid(asPython()))
	}
	if len(calls) == 0 || !cutOff && slices.ContainsFunc(calls, undecodable) {
		return ""
	}
	return calls[0].Name + " was called, and no function fits the question"
}

// problem says why arguments are not accepted. It is empty if they are.
func (e *Expected) problem(args jsonv.Value) string {
	for _, name := range e.Required {
		if !args.Has(name) {
			return name + " is missing"
		}
	}
	for name, value := range args.Members() {
		if !e.Types.Has(name) || !e.Accepts.Has(name) {
			return name + " is not expected"
		}
		if problem := e.parameter(name).problem(value); problem != "" {
			return name + " is " + value.Brief() + ", " + problem
		}
	}
	for name, alternatives := range e.Accepts.Members() {
		if !args.Has(name) && !slices.ContainsFunc(alternatives.Items(), isOmission) {
			return name + " is missing"
		}
	}
	return ""
}

// Example returns the first alternatives as arguments. For a faulty record even these are not accepted.
func (e *Expected) Example() jsonv.Value {
	var members []jsonv.Member
	for _, name := range e.Accepts.Keys() {
		if value, ok := e.parameter(name).example(); ok && e.Types.Has(name) {
			members = append(members, jsonv.Pair(name, value))
		} else if slices.Contains(e.Required, name) {
			members = append(members, jsonv.Pair(name, e.parameter(name).empty()))
		}
	}
	return jsonv.Object(members...)
}
