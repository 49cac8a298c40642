package checks_test

import (
	"strings"
	"testing"

	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

func TestDifferences(t *testing.T) {
	long := strings.Repeat("東", 100)
	for _, c := range []struct{ got, want, shown string }{
		{`{"a":1.0,"b":[2]}`, `{"b":[2e0],"a":1}`, ``},
		{`{"orders":{"#W1":{"status":"pending"}}}`, `{"orders":{"#W1":{"status":"cancelled"}}}`, `v.orders["#W1"].status is "pending", not "cancelled"`},
		{`{"1a":null}`, `{"a1":null}`, `v.a1 is missing, and should be null; v["1a"] is null, and should not be there`},
		{`{"":"1","a b":[]}`, `{"":1,"a b":{}}`, `v[""] is "1", not 1; v["a b"] is [], not {}`},
		{`[1,9,2,3]`, `[1,2,3]`, `v[1] is 9, and should not be there`},
		{`[2,3]`, `[1,2,3]`, `v is missing the item 1 at [0]`},
		{`[1,2]`, `[2,1]`, `v[0] is 1, not 2; v[1] is 2, not 1`},
		{`[1,2,3,4,5,6,7]`, `[0,0,0,0,0,0,0]`, `v[0] is 1, not 0; v[1] is 2, not 0; v[2] is 3, not 0; v[3] is 4, not 0; v[4] is 5, not 0; v is different at 2 more paths`},
		{`"` + long + `京"`, `"` + long + `"`, `v is "…` + long[:30] + `京", not "…` + long[:30] + `"`},
	} {
		got, _ := jsonv.Parse(c.got)
		want, _ := jsonv.Parse(c.want)
		if shown := checks.Describe(checks.Differences("v", got, want)); shown != c.shown {
			t.Errorf("%s against %s\n got %s\nwant %s", c.got, c.want, shown, c.shown)
		}
	}
}
