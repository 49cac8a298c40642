package patch_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	m.Run()
}

func parse(text string) jsonv.Value {
	v, err := jsonv.Parse(text)
	if err != nil {
		panic(err)
	}
	return v
}

func TestBetweenWritesTheRFCsForm(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{"a":[1]}`, `{"a":[1]}`, `[]`},
		{`{"a":1}`, `{"a":null}`, `[{"op":"replace","path":"/a","value":null}]`},
		{`{"a":1}`, `{"a":1.0}`, `[{"op":"replace","path":"/a","value":1.0}]`},
		{`{"a/b":1}`, `{"~1":null}`, `[{"op":"remove","path":"/a~1b"},{"op":"add","path":"/~01","value":null}]`},
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`, `[{"op":"move","from":"/a","path":"/a"}]`},
		{`[1,2,3]`, `[1,3]`, `[{"op":"remove","path":"/1"}]`},
		{`[1,2]`, `[0,1,2]`, `[{"op":"add","path":"/0","value":0}]`},
		{`[]`, `{}`, `[{"op":"replace","path":"","value":{}}]`},
	} {
		if got, err := json.Marshal(patch.Between(parse(c.before), parse(c.after))); err != nil || string(got) != c.want {
			t.Errorf("from %s to %s: got %s, %v", c.before, c.after, got, err)
		}
	}
}

func anyKey(t *rapid.T) string {
	return rapid.SampledFrom([]string{"a", "b", "c", "", "/", "~", "~0", "~1", "0", "-", "é\n"}).Draw(t, "key")
}

func anyValue(t *rapid.T, depth int) jsonv.Value {
	if depth == 0 {
		return parse(rapid.SampledFrom([]string{`null`, `true`, `1`, `1.0`, `1e0`, `"1"`, `""`, `[]`, `{}`}).Draw(t, "leaf"))
	}
	members := make([]jsonv.Member, rapid.IntRange(0, 6).Draw(t, "length"))
	for i := range members {
		members[i] = jsonv.Pair(anyKey(t), anyValue(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
	}
	return collect(members, rapid.Bool().Draw(t, "list"))
}

func collect(members []jsonv.Member, asList bool) jsonv.Value {
	if !asList {
		return jsonv.Object(members...)
	}
	var items []jsonv.Value
	for _, member := range members {
		items = append(items, member.Value)
	}
	return jsonv.Array(items...)
}

// edited returns a value with some of its parts dropped, added, shuffled or replaced, at any depth.
func edited(t *rapid.T, v jsonv.Value) jsonv.Value {
	happens := func(what string) bool { return rapid.IntRange(0, 3).Draw(t, what) == 3 }
	if v.Depth() == 0 || happens("kept") {
		if happens("replaced") {
			return anyValue(t, 1)
		}
		return v
	}
	var members []jsonv.Member
	for i, item := range v.Items() {
		if !happens("dropped") {
			members = append(members, jsonv.Keyed(v.KeyAt(i), edited(t, item)))
		}
	}
	if happens("added") {
		members = slices.Insert(members, rapid.IntRange(0, len(members)).Draw(t, "at"), jsonv.Pair(anyKey(t), anyValue(t, 1)))
	}
	if happens("shuffled") {
		members = rapid.Permutation(members).Draw(t, "order")
	}
	return collect(members, v.Kind() == jsonv.KindArray)
}

func TestAStoredPatchGivesTheValueBackByteForByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyValue(t, 3)
		after, original := edited(t, before), before.String()
		stored, err := json.Marshal(patch.Between(before, after))
		if err != nil {
			t.Fatal(err)
		}
		var read patch.Patch
		if err := json.Unmarshal(stored, &read); err != nil {
			t.Fatal(err)
		}
		got, err := read.Apply(before)
		if err != nil || got.String() != after.String() || before.String() != original {
			t.Fatalf("%s made %s of %s, not %s: %v", stored, got, original, after, err)
		}
	})
}

func TestWhatIsSharedIsNotRead(t *testing.T) {
	vast := jsonv.Strings("leaf")
	for range 60 { // no walk of its 2^60 leaves would end
		vast = jsonv.Array(vast, vast)
	}
	before := jsonv.Object(jsonv.Pair("vast", vast), jsonv.Pair("n", jsonv.Int(1)))
	after := before.With("n", jsonv.Int(2))
	p := patch.Between(before, after)
	if got, err := p.Apply(before); len(p) != 1 || err != nil || !got.Equal(after) || got.Equal(before) {
		t.Errorf("the patch has %d operations: %v", len(p), err)
	}
}

func TestAValueThatChangedThroughoutIsReplaced(t *testing.T) {
	numbers := func(first int) jsonv.Value {
		items := make([]jsonv.Value, 1000)
		for i := range items {
			items[i] = jsonv.Int(first + i)
		}
		return jsonv.Object(jsonv.Pair("queue", jsonv.Array(items...)))
	}
	if p := patch.Between(numbers(0), numbers(1)); len(p) != 1 || p[0].Path != "/queue" {
		t.Errorf("got %d operations, the first at %s", len(p), p[0].Path)
	}
}

func TestApplyRefusesAPatchThatDoesNotFit(t *testing.T) {
	for operation, want := range map[string]string{
		`"op":"remove","path":"/b"`:              `operation 1 of the patch, "remove" at "/b": there is no "b"`,
		`"op":"replace","path":"/a/1"`:           `there is no "1"`,
		`"op":"replace","path":"/a/00"`:          `there is no "00"`,
		`"op":"add","path":"/a/2"`:               `there is no "2"`,
		`"op":"add","path":"/a/0/x"`:             `leads through a number`,
		`"op":"add","path":"a"`:                  `must start with /`,
		`"op":"move","from":"/a","path":"/a/0"`:  `there is no "a"`,
		`"op":"copy","from":"/a","path":"/copy"`: `must be add, remove, replace or move`,
	} {
		var p patch.Patch
		if err := json.Unmarshal(fmt.Appendf(nil, "[{%s}]", operation), &p); err != nil {
			t.Fatal(err)
		}
		if _, err := p.Apply(parse(`{"a":[1]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", operation, err, want)
		}
	}
}
