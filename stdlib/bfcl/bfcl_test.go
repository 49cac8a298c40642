package bfcl_test

import (
	"strings"
	"testing"

	"scn/stdlib/bfcl"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

func expect(t *testing.T, text string) []bfcl.Expected {
	t.Helper()
	list, err := jsonv.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	expected, err := bfcl.Read(list)
	if err != nil {
		t.Fatal(err)
	}
	return expected
}

func calls(args ...string) (calls []trace.Call) {
	for _, raw := range args {
		calls = append(calls, trace.Call{Name: "f", RawArgs: raw})
	}
	return calls
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ kind, accepts, good, bad string }{ // good and bad are values, parted by ;
		{"integer", `[5]`, `5`, `5.0;5e0;"5";6;null`},
		{"integer", `[1]`, `1`, `true`},
		{"float", `[5.0]`, `5;5.0;5e0;5.00000000000000000001`, `5.1;"5.0"`},
		{"boolean", `[true]`, `true`, `1;"true";false`},
		{"string", `["New York, NY"]`, `"new-york ny";"NEW_YORK*NY."`, `"New York";"New\tYork, NY"`},
		{"any", `["it's 1.5"]`, `"IT\"S 15"`, `15`},
		{"string", `["", "a"]`, `"";"-";"A"`, `null`},
		{"string", `["", null, "Up"]`, `null;"Up";""`, `"up"`},
		{"integer", `["dontcare", 3]`, `"dontcare";3`, `"DontCare";3.0`},
		{"array(float)", `[[1.0, 2.0]]`, `[1.0, 2.0]`, `[1, 2];[2.0, 1.0];[]`},
		{"array(float)", `[[1.0, 2.0], ""]`, `[1, 2];[true, 2];[]`, `[1];""`},
		{"tuple(string)", `[["A b", "c"]]`, `["ab", "C"]`, `["ab"]`},
		{"array(array)", `[[["A"]]]`, `[["A"]]`, `[["a"]]`},
		{"dict", `[{"city": ["New York"], "zip": ["", 10001]}]`, `{"city": "newyork"};{"zip": 10001.0, "city": "New York"}`, `{};{"city": "New York", "x": 1};{"city": "NYC"}`},
		{"array(dict)", `[[{"a": [1]}, {"a": [2]}], ""]`, `[{"a": 1}, {"a": 2}];[]`, `[{"a": 2}, {"a": 1}];[1, 2]`},
	} {
		expected := expect(t, `[{"name":"f","types":{"p":"`+c.kind+`"},"accepts":{"p":`+c.accepts+`}}]`)
		for values, want := range map[string]bool{c.good: true, c.bad: false} {
			for value := range strings.SplitSeq(values, ";") {
				if problem := bfcl.Mismatch(expected, calls(`{"p":`+value+`}`), false); (problem == "") != want {
					t.Errorf("%s %s with %s: got %q, want a pass: %v", c.kind, c.accepts, value, problem, want)
				}
			}
		}
		if example := expected[0].Example().String(); bfcl.Mismatch(expected, calls(example), false) != "" {
			t.Errorf("%s %s: the example %s fails", c.kind, c.accepts, example)
		}
	}
}

func TestReplies(t *testing.T) {
	const (
		one      = `[{"name":"f","required":["a"],"types":{"a":"integer","b":"integer"},"accepts":{"a":["",1],"b":[2],"c":["",3]}}]`
		optional = `[{"name":"f","types":{"a":"integer"},"accepts":{"a":["",1]}}]`
		two      = `[{"name":"f","types":{"a":"integer"},"accepts":{"a":[1,2]}},{"name":"f","types":{"a":"integer"},"accepts":{"a":[1]}}]`
		unwanted = "f was called, and no function fits the question"
	)
	for _, c := range []struct {
		name, expected string
		calls          []trace.Call
		cutOff         bool
		want           string
	}{
		{"right", one, calls(`{"b":2,"a":1}`), false, ""},
		{"complete before the cut", one, calls(`{"b":2,"a":1}`), true, ""},
		{"the last of a repeated key", one, calls(`{"a":7,"b":2,"a":1}`), false, ""},
		{"no call", one, nil, false, "the number of calls is 0, not 1"},
		{"another name", one, []trace.Call{{Name: "F", RawArgs: "{}"}}, false, "F was called in place of f"},
		{"required by the schema", one, calls(`{"b":2}`), false, "f: a is missing"},
		{"required by the answer", one, calls(`{"a":1}`), false, "f: b is missing"},
		{"not in the schema", one, calls(`{"a":1,"b":2,"c":3}`), false, "f: c is not expected"},
		{"broken", one, calls(`{"a":1,`), true, "the arguments of f are not a JSON object"},
		{"no arguments", optional, calls(""), false, ""},
		{"cut before the arguments", optional, calls(""), true, "the arguments of f are not a JSON object"},
		{"any order", two, calls(`{"a":2}`, `{"a":1}`), false, ""},
		{"no backtracking", two, calls(`{"a":1}`, `{"a":2}`), false, "f: a is 2, not one of [1]"},
		{"abstains", `[]`, nil, false, ""},
		{"undecodable", `[]`, calls(`{}`, `{"a":`), false, ""},
		{"a call", `[]`, calls(`{}`), false, unwanted},
		{"an empty call", `[]`, calls(""), false, unwanted},
		{"a call that is cut off", `[]`, calls(`{"a":`), true, unwanted},
		{"a call that only Python reads", `[]`, calls(`{"a":NaN,"a":-Infinity,"b":1e999}`), false, unwanted},
	} {
		if got := bfcl.Mismatch(expect(t, c.expected), c.calls, c.cutOff); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
