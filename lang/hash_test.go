package lang_test

import (
	"strings"
	"testing"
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
		for i, differs := range []bool{before.Prompts != after.Prompts, before.Tools != after.Tools, before.Mocks != after.Mocks, before.Checks != after.Checks} {
			if differs {
				changed = append(changed, []string{"prompts", "tools", "mocks", "checks"}[i])
			}
		}
		if got := strings.Join(changed, " "); got != c.want || !strings.Contains(source, c.old) {
			t.Errorf("%s: changed %q, want %q", c.new, got, c.want)
		}
	}
}
