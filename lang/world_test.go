package lang_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"scn/lang"
	"scn/stdlib/jsonv"
)

func TestAnImportedBaseReadsBesideItsOwnFile(t *testing.T) {
	const base = `base "shop" {
		system     = file("policy.md")
		tools_from = "tools.json"
		tool "ping" {
			locals { reply = file("policy.md") }
			mock { returns = local.reply }
		}
	}`
	project(t, map[string]string{
		"lib/base.hcl": base, "lib/policy.md": "Be brief.", "lib/tools.json": `[{"name": "ping", "input_schema": {"type": "object"}}]`,
		"policy.md": "Not this one.",
		"a.hcl":     "import \"lib/base.hcl\" {}\nscenario \"a\" {\nextends = base.shop\nuser = file(\"policy.md\")\n}\nscenario \"b\" {\nextends = base.shop\nuser = \"Hi\"\n}",
	})
	plans, err := load(t, "a.hcl", lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if p := plans[0]; p.System != "Be brief." || p.User != "Not this one." || p.Tool("ping").Locals[0].String() != `"Be brief."` {
		t.Errorf("got the system prompt %q, the message %q and the local %s", p.System, p.User, p.Tool("ping").Locals[0])
	}
	program, _ := lang.Load([]string{"a.hcl"}, lang.Options{Unsaved: map[string]string{"lib/base.hcl": strings.Replace(base, "local.reply", "args.x.y + nope", 1)}})
	if found := program.Diagnostics; len(found) != 1 || !strings.HasPrefix(found[0].Error(), "lib/base.hcl:6:") {
		t.Errorf("got %v, want one error, in the base", found)
	}
}

func TestABaseHashesAsIfItWereWrittenOut(t *testing.T) {
	const shared = "user = \"Hi\"\nstate = { n = 1 }\ntool \"t\" {\nmock { returns = state.n }\n}\n"
	const own = "check \"c\" { assert = \"size(tools.t) == state.n\" }\n"
	whole := compile(t, "scenario \"s\" {\n"+shared+own+"}")[0]
	split := compile(t, "base \"b\" {\n"+shared+"}\nscenario \"s\" {\nextends = base.b\n"+own+"}")[0]
	if whole.Hashes() != split.Hashes() {
		t.Errorf("got %v and %v", whole.Hashes(), split.Hashes())
	}
}

func TestHashesCoverIteratorsAndLocals(t *testing.T) {
	const source = `locals { rate = 2 }
	scenario "s" {
		for_each = [{ fee = 3 }]
		user     = "Hi"
		state    = { n = 0 }
		tool "t" {
			param "id" {}
			locals { price = state.n * local.rate + each.value.fee }
			dynamic "mock" {
				for_each = [{ id = "a", adds = 10, unread = "x" }]
				content {
					when    = "args.id == mock.value.id"
					returns = local.price + mock.value.adds
				}
			}
			mock {
				update  = { n = state.n + 1 }
				returns = 0
			}
		}
		dynamic "followup" {
			for_each = ["why"]
			content {
				when = "text.contains(followup.value)"
				text = "Because."
			}
		}
		dynamic "check" {
			for_each = { one = "red", two = "blue" }
			labels   = [check.key]
			content { assert = "said.contains(check.value)" }
		}
	}`
	before := compile(t, source)[0]
	for _, c := range []struct{ old, new, want string }{
		{`unread = "x"`, `unread = "y"`, ""},
		{`id = "a"`, `id = "b"`, "mocks"},
		{"adds = 10", "adds = 11", "mocks"},
		{"state.n * local", "state.n / local", "mocks"},
		{"rate = 2", "rate = 4", "mocks"},
		{"fee = 3", "fee = 4", "mocks"},
		{"update  =", "set =", "mocks"},
		{"state.n + 1", "state.n + 2", "mocks"},
		{`"why"`, `"how"`, "prompts"},
		{`"blue"`, `"green"`, "checks two"},
	} {
		after := compile(t, strings.Replace(source, c.old, c.new, 1))[0]
		a, b := before.Hashes(), after.Hashes()
		names := append([]string{"prompts", "tools", "mocks", "checks"}, before.CheckNames()...)
		was, is := append([]string{a.Prompts, a.Tools, a.Mocks, a.Checks}, before.CheckHashes()...), append([]string{b.Prompts, b.Tools, b.Mocks, b.Checks}, after.CheckHashes()...)
		var changed []string
		for i, name := range names {
			if was[i] != is[i] {
				changed = append(changed, name)
			}
		}
		if got := strings.Join(changed, " "); got != c.want || !strings.Contains(source, c.old) {
			t.Errorf("%s: changed %q, want %q", c.new, got, c.want)
		}
	}
}

func TestCasesShareALargeState(t *testing.T) {
	records := make([]string, 20_000)
	for i := range records {
		records[i] = fmt.Sprintf(`"order-%d": {"status": "pending", "item": "a lamp with a long name"}`, i)
	}
	project(t, map[string]string{"db.json": `{"orders": {` + strings.Join(records, ",") + `}}`, "a.hcl": `
		base "shop" {
			for_each = range(500)
			user     = "Hi"
			state    = jsondecode(file("db.json"))
		}
		scenario "same" { extends = base.shop }
		scenario "varied" {
			extends = base.shop
			state   = merge(jsondecode(file("db.json")), each.key == 0 ? {} : { today = each.key })
		}`})
	plans, err := load(t, "a.hcl", lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	first := plans[0]
	if slices.ContainsFunc(plans, func(p *lang.Plan) bool { return p.State.Get("orders") != first.State.Get("orders") }) {
		t.Error("the orders should be one value in memory")
	}
	if unshared := plans[500].Hashes(); first.Hashes() != unshared || plans[1].Hashes() != unshared || plans[501].Hashes() == unshared {
		t.Error("a state should hash by its contents, whether or not it is shared")
	}
	if first.Derive(func(p *lang.Plan) { p.State = jsonv.Object() }).Hashes() == first.Hashes() {
		t.Error("a derived plan should hash its own state")
	}
}

func TestRunawayBlocksAreRefused(t *testing.T) {
	var chain, locals strings.Builder
	for i := range 300 {
		fmt.Fprintf(&chain, "base \"b%d\" { extends = base.b%d }\n", i, i+1)
		fmt.Fprintf(&locals, "l%d = %[1]d\n", i)
	}
	for want, source := range map[string]string{
		"more than 100 bases": chain.String() + `base "b300" {}`,
		"at most 200 locals":  "tool \"t\" {\ndecoy = true\nlocals {\n" + locals.String() + "}\n}",
		"20 million steps": `locals { text = join("", [for i in range(2000) : format("%500s", "")]) }
		scenario "s" {
			for_each = range(1000)
			user     = "Hi"
			dynamic "check" {
				for_each = [{ unread = local.text, n = each.key }]
				labels   = ["c"]
				content { assert = "size(text) != check.value.n" }
			}
		}`,
		"1000000 blocks for one file": `scenario "s" {
			for_each = range(1000)
			user     = "Hi"
			script "s" {
				dynamic "reply" {
					for_each = range(50000)
					content { text = "a" }
				}
			}
		}`,
	} {
		if _, err := load(t, "a.hcl", lang.Options{Unsaved: map[string]string{"a.hcl": source}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
