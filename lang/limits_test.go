package lang_test

import (
	"fmt"
	"strings"
	"testing"

	"scn/lang"
)

func TestRunawayFilesAreRefused(t *testing.T) {
	doubling := "l0 = \"0123456789\"\n"
	for i := range 40 {
		doubling += fmt.Sprintf("l%d = [local.l%d, local.l%[2]d]\n", i+1, i)
	}
	for name, c := range map[string]struct{ locals, want string }{
		"brackets":        {"x = " + strings.Repeat("[", 100_000), "nest more than 100 deep"},
		"negations":       {"x = " + strings.Repeat("!", 100_000) + "true", "1000 operators"},
		"a sum":           {"x = (1" + strings.Repeat("\n+ 1", 50_000) + ")", "1000 operators"},
		"a sum in a for":  {"x = {\nfor k in [] : k => 1" + strings.Repeat("\n+ 1", 50_000) + "}", "1000 operators"},
		"directives":      {`x = "` + strings.Repeat("%{if true}", 20_000) + `"`, "1000 operators"},
		"an exponent":     {"x = 1e100000000", "too large"},
		"a product":       {"x = 1e300 * 1e300", "400 digits"},
		"a shared value":  {doubling, "limit of 64 MiB"},
		"a range":         {"x = range(1e9)", "100000 items"},
		"a padded format": {`x = format("%9000000000d", 1)`, "width over 999"},
		"a replacement":   {`x = replace(join("", range(9999)), "", join("", range(9999)))`, "limit of 64 MiB"},
		"loops in a try":  {"r = range(1000)\nx = try([for a in local.r : [for b in local.r : [for c in local.r : c if can(local.r.x)]]], 0)", "million steps"},
		"junk":            {strings.Repeat("@ ^\n", 2_000_000), "a.hcl:2:1: Invalid character"},
		"a file":          {"# " + strings.Repeat("x", 9<<20), "limit of 8 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := load(t, "a.hcl", lang.Options{Unsaved: map[string]string{"a.hcl": "locals {\n" + c.locals + "\n}"}})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func largeScenario(cases, tools int) string {
	var source strings.Builder
	fmt.Fprintf(&source, "scenario \"large\" {\nfor_each = range(%d)\nuser = \"Case ${each.value}\"\n", cases)
	for i := range tools {
		fmt.Fprintf(&source, "tool \"t%d\" {\nparam \"p%[1]d\" {}\nmock { returns = { n = each.value, p = args.p%[1]d } }\n}\n", i)
	}
	return source.String() + "check \"c\" { assert = \"tools.t0[0].result.n == each.value\" }\n}\n"
}

func TestManyCasesShareManyTools(t *testing.T) {
	plans := compile(t, largeScenario(10_000, 500))
	if last := plans[len(plans)-1]; len(plans) != 10_000 || len(last.Tools) != 500 || last.Toolset != plans[0].Toolset || last.User != "Case 9999" {
		t.Errorf("got %d plans; the last is %q with %d tools", len(plans), last.User, len(last.Tools))
	}
}

func BenchmarkLoadLargeScenario(b *testing.B) {
	options := lang.Options{Unsaved: map[string]string{"a.hcl": largeScenario(10_000, 500)}}
	for b.Loop() {
		if _, err := lang.Load([]string{"a.hcl"}, options); err != nil {
			b.Fatal(err)
		}
	}
}

func TestCasesShareWhatDoesNotReadEach(t *testing.T) {
	plans := compile(t, `scenario "s" {
		for_each = ["a", "b", "c"]
		user     = "Hi"
		tool "fixed" {
			mock { returns = each.value }
		}
		tool "varies" {
			description = each.value
			schema      = { type = "object", properties = { p = each.value == "c" ? { type = "integer" } : { type = "string", enum = [each.value] } } }
			mock { returns = "ok" }
		}
		check "c" { assert = "has(tools.varies[0].args.p)" }
	}`)
	a, b, c := plans[0], plans[1], plans[2]
	if a.Tools[0] != c.Tools[0] || b.Tools[1].Description != "b" || a.Hashes().Tools == b.Hashes().Tools {
		t.Error("only the tool that reads each should differ between cases")
	}
	if a.Checks[0].Assert != b.Checks[0].Assert || a.Checks[0].Assert == c.Checks[0].Assert {
		t.Error("a check should be compiled again when, and only when, a type differs")
	}
}

// Otherwise every later attribute would take its default, with no word said.
func TestABudgetThatACallOverdrawsIsReported(t *testing.T) {
	const source = `locals { text = join("", [for i in range(20000) : format("%500s", "")]) }
	scenario "s" {
		for_each    = range(40)
		user        = "Hi"
		description = upper(local.text)
	}`
	if _, err := load(t, "a.hcl", lang.Options{Unsaved: map[string]string{"a.hcl": source}}); err == nil || !strings.Contains(err.Error(), "million steps") {
		t.Errorf("got %v, want the limit", err)
	}
}
