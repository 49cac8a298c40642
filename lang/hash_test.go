package lang_test

import (
	"strings"
	"testing"

	"scn/lang"
)

func TestHashesNameWhatChanged(t *testing.T) {
	source := example(t, "refund.hcl")
	before := compile(t, source)[0].Hashes()
	for _, c := range []struct{ old, new, want string }{
		{"refundable = state.refundable, currency", "refundable=state.refundable /* left */ , currency", ""},
		{`text = "Done."`, `text = "Paid."`, ""},
		{"large = 75", "large = 76", ""},
		{"Yes, go ahead.", "Yes.", "prompts"},
		{"Pay money back.", "Pay.", "tools"},
		{"minimum = 1", "minimum = 2", "tools"},
		{"refundable = 100", "refundable = 99", "mocks"},
		{"refunded = args.amount", "paid = args.amount", "mocks"},
		{"args.amount > state", "args.amount >= state", "mocks"},
		{"call close_account now", "close it", "mocks"},
		{`default = "EUR"`, `default = "JPY"`, "prompts mocks"},
		{"small = 20", "small = 21", "prompts checks"},
		{"needs_approval = true", "needs_approval = false", "checks"},
	} {
		after := compile(t, strings.Replace(source, c.old, c.new, 1))[0].Hashes()
		var changed []string
		for i, differs := range []bool{before.Prompts != after.Prompts, before.Tools != after.Tools, before.Mocks != after.Mocks || before.MockItems != after.MockItems, before.Checks != after.Checks} {
			if differs {
				changed = append(changed, []string{"prompts", "tools", "mocks", "checks"}[i])
			}
		}
		if got := strings.Join(changed, " "); got != c.want || !strings.Contains(source, c.old) {
			t.Errorf("%s: changed %q, want %q", c.new, got, c.want)
		}
	}
}

// A run can be resumed, merged and compared only while these stay what its record holds.
func TestHashesAreThoseOfTheFirstRelease(t *testing.T) {
	plans, err := load(t, "testdata/released.hcl", lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"4a88f633738093dc 96755b5306b0dd39 294a63e745305713 8509637cdb46199e",
		"d6878f33f3c2a73a d5fb9f99d09370e8 cd242cad3d8f656c 8e7f98134da9bdc8",
	} {
		h := plans[i].Hashes()
		if got := strings.Join([]string{h.Prompts, h.Tools, h.Mocks, h.Checks}, " "); got != want {
			t.Errorf("%s: got %s, want %s", plans[i].Title(), got, want)
		}
	}
}

func TestHashesKeepStringsAndDropLayout(t *testing.T) {
	hash := func(assert string) string {
		return compile(t, "scenario \"s\" {\nuser = \"Hi\"\ncheck \"c\" {\nassert = <<EOT\n"+assert+"\nEOT\n}\n}")[0].Hashes().Checks
	}
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"text == 'a b'", "text  == // it's so\n 'a b'", true},
		{"text == 'a b'", "text == 'a  b'", false},
		{`text == 'a\' b'`, `text == 'a\'  b'`, false},
		{`r'\' + text == ' '`, `r'\' + text == '  '`, false},
		{"text == 'http://a'", "text == 'http://b'", false},
		{"text == 'a' // or\n|| true", "text == 'a' // or || true", false},
	} {
		if same := hash(c.a) == hash(c.b); same != c.same {
			t.Errorf("%q and %q: same is %t", c.a, c.b, same)
		}
	}
}

func TestHashesTellItemsFromOperands(t *testing.T) {
	hash := func(returns string) lang.Hashes {
		return compile(t, "scenario \"s\" {\nuser = \"Hi\"\ntool \"t\" {\nparam \"n\" { type = any }\nmock { returns = "+returns+" }\n}\n}")[0].Hashes()
	}
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"[args.n, -1]", "[args.n - 1]", false},
		{"[args.n, -1 - 2]", "[args.n - 1, -2]", false},
		{"max(args.n, -1)", "max(args.n - 1)", false},
		{"[args.n, [0]]", "[args.n[0]]", false},
		{"[args.n, -1]", "[\nargs.n, # why\n-1,\n]", true},
		{"{ a = 1, (args.n) = 2 }", "{\na = 1\n(args.n) = 2\n}", true},
	} {
		if same := hash(c.a) == hash(c.b); same != c.same {
			t.Errorf("%q and %q: same is %t", c.a, c.b, same)
		}
	}
}
