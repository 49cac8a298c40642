package jsonv_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scn/stdlib/jsonv"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestParseLosesNothing(t *testing.T) {
	for _, text := range []string{
		`{"z":1.10,"a":9007199254740993,"m":1e3}`,
		"{\"e\u0301\":1,\"\u00e9\":\"<&>\"}",
		`[[],{},null,true,""]`,
	} {
		if v, err := jsonv.Parse(text); err != nil || v.String() != text {
			t.Errorf("Parse(%s) = %s, %v", text, v, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":1,"a":2}`:          `the key "a" is repeated`,
		"{\n\"東\":1}}":           "line 2, column 7",
		`{"a":`:                  "ends before",
		``:                       "ends before",
		`[1e9999999]`:            "exponent",
		strings.Repeat("[", 300): "200 deep",
	} {
		if _, err := jsonv.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.20s): got %v, want %q", text, err, want)
		}
	}
}

func TestEqualIgnoresOrderAndSpelling(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`{"a":1,"b":[2.0]}`, `{"b":[2],"a":1e0}`}: true,
		{`9007199254740993`, `9007199254740992`}:   false,
		{`[1,2]`, `[2,1]`}:                         false,
		{`{"a":null}`, `{"b":null}`}:               false,
		{`"1"`, `1`}:                               false,
	} {
		a, _ := jsonv.Parse(pair[0])
		b, _ := jsonv.Parse(pair[1])
		if a.Equal(b) != want {
			t.Errorf("%s equals %s: want %v", a, b, want)
		}
	}
}

func anyValue(t *rapid.T, depth int) jsonv.Value {
	switch kind := rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "kind"); kind {
	case 0:
		return jsonv.Bool(rapid.Bool().Draw(t, "bool"))
	case 1:
		return jsonv.Int(rapid.Int64().Draw(t, "int"))
	case 2:
		return jsonv.Float(rapid.Float64().Draw(t, "float"))
	case 3:
		return jsonv.String(rapid.String().Draw(t, "string"))
	default:
		var members []jsonv.Member
		for _, key := range rapid.SliceOfN(rapid.String(), 0, 20).Draw(t, "keys") {
			members = append(members, jsonv.Pair(key, anyValue(t, depth-1)))
		}
		if kind == 4 {
			return jsonv.Array(jsonv.Object(members...).Items()...)
		}
		return jsonv.Object(members...)
	}
}

func TestEncodingRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyValue(t, 2)
		back, err := jsonv.Parse(v.String())
		if err != nil || !back.Equal(v) || back.String() != v.String() {
			t.Fatalf("%s came back as %s, %v", v, back, err)
		}
	})
}

func TestLongerThanIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := jsonv.Array(anyValue(t, 2), jsonv.Value{})
		length := len(v.String())
		if v.LongerThan(length) || !v.LongerThan(length-1) || !v.LongerThan(rapid.IntRange(0, length-1).Draw(t, "limit")) {
			t.Fatalf("%s has %d bytes", v, length)
		}
	})
}

func TestIdenticalCountsOrderAndSpelling(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`{"a":1.0,"b":[null]}`, `{"a":1.0,"b":[null]}`}: true,
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`}:               false,
		{`[1.0]`, `[1]`}:                                 false,
		{`[]`, `{}`}:                                     false,
		{`"1"`, `1`}:                                     false,
	} {
		a, _ := jsonv.Parse(pair[0])
		b, _ := jsonv.Parse(pair[1])
		if a.Identical(b) != want {
			t.Errorf("%s is identical to %s: want %v", a, b, want)
		}
	}
}
