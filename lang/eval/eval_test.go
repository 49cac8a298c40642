package eval_test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/syntax"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func evaluate(source string, scope *eval.Scope) string {
	var diags diag.List
	file, ok := syntax.Parse("test.hcl", "x = "+source, &diags)
	if !ok {
		return "error: " + diags.Sorted()[0].Summary
	}
	value, err := (&eval.Evaluator{Functions: hclfn.New()}).Eval(file.Body.Attributes["x"].Expr, scope)
	if err != nil {
		return "error: " + err.Summary
	}
	return value.String()
}

func TestExpressions(t *testing.T) {
	table, err := os.ReadFile("testdata/expressions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(table), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		source, want, _ := strings.Cut(line, " ==> ")
		got := evaluate(source, nil)
		part, wantsError := strings.CutPrefix(want, "error: ")
		if got != want && (!wantsError || !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part)) {
			t.Errorf("line %d: %s\n got %s\nwant %s", i+1, source, got, want)
		}
	}
}

func TestAHeredocKeepsItsTextAndLosesItsIndent(t *testing.T) {
	got := evaluate("<<-EOT\n    e\u0301 \\d\n      ${1} \uf900\n  EOT", nil)
	if want := jsonv.String("e\u0301 \\d\n  1 \uf900").String(); got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}

func TestStringsKeepTheirCodePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ae \n\"\\\u0301\u0323\u00e9\uf900\u3000\u304b\u3099🌧"))).Draw(t, "text")
		for _, layout := range []string{"%q", "%+q"} {
			if got, want := evaluate(fmt.Sprintf(layout, text), nil), jsonv.String(text).String(); got != want {
				t.Fatalf("got %+q, want %+q", got, want)
			}
		}
	})
}

func TestCSVGivesTheSameRowsWithAnySeparator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.SampledFrom([]rune("0a東,;\t\"\n ")))
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		records, want := [][]string{{"id", "note"}}, []jsonv.Value{}
		for i, note := range rapid.SliceOfN(cell, 0, 5).Draw(t, "notes") {
			records = append(records, []string{fmt.Sprintf("%03d", i), note})
			want = append(want, jsonv.Object(jsonv.Pair("id", jsonv.String(records[i+1][0])), jsonv.Pair("note", jsonv.String(note))))
		}
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		if got := evaluate("csvdecode(text)", new(eval.Scope).With("text", jsonv.String(text.String()))); got != jsonv.Array(want...).String() {
			t.Fatalf("%q gave %s", text.String(), got)
		}
	})
}

func TestCalculateAgreesWithHCLOrSaysWhyNot(t *testing.T) {
	token := rapid.SampledFrom([]string{"2", "0", "19.99", "7", "+", "-", "*", "(", ")"}) // without /, HCL too is exact
	rapid.Check(t, func(t *rapid.T) {
		for _, tokens := range rapid.SliceOfN(rapid.SliceOfN(token, 1, 7), 50, 50).Draw(t, "texts") {
			text := strings.Join(tokens, " ")
			got, want := evaluate(fmt.Sprintf("calculate(%q)", text), nil), evaluate(text, nil)
			if !strings.HasPrefix(want, "error: ") && got != want || strings.HasPrefix(got, "error: ") && !strings.Contains(got, "cannot be calculated") {
				t.Fatalf("%s: got %s, want %s", text, got, want)
			}
		}
	})
}
