package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"scn/lang/diag"
	"scn/lang/syntax"
)

// These cannot be fixtures with a comment on the line, since the mistake would swallow or change the comment.
func TestASyntaxErrorNamesItsCauseOnce(t *testing.T) {
	for _, c := range []struct{ source, place, want string }{
		{`check "c" { assert = tools.x.size() == 1 }`, "1:22", `Write "tools.x.size() == 1".`},
		{"when = args.id == 'a' # why", "1:8", `Write "args.id == 'a'".`},
		{`assert = text.contains("a")`, "1:10", `Write "text.contains('a')".`},
		{`assert = 'size(calls) == 1'`, "1:10", `Write "size(calls) == 1".`},
		{"returns = { when = a.b() }", "1:23", "no methods"},
		{`assert = "text.matches('\d+')"`, "1:25", `heredoc (<<-EOT), which keeps backslashes, and write a pattern as a raw string`},
		{`pattern = "^\d+$"`, "1:13", `as in \\d`},
		{"system = <<-EOT \n  It's; late.\nEOT", "1:16", "white space after <<-EOT"},
		{"system = <<-EOT\t\n  Hi there\nEOT", "1:16", "white space after <<-EOT"},
		{"system = <<EOT # why\nHi\nEOT", "1:15", "not even a comment"},
		{"system = <<- EOT\nHi\nEOT", "1:10", "no space or quotes"},
		{"system = <<'EOT'\nHi\nEOT", "1:10", "no space or quotes"},
		{"a = <<EOT\nHi\nEOT\nb = <<-END\nHi\nEOT", "4:5", "Close it with END"},
		{"system = \"One\ntwo\"\nuser = \"Hi\"", "1:14", "use a heredoc"},
		{`system = "It costs ${5"`, "1:24", "write $${"},
		{`system = "Reply with {"a": 1}"`, "1:24", `Write \" for a quote`},
		{`assert = "text == "a""`, "1:20", "single quotes"},
		{`system: "Hi"`, "1:1", "no colons"},
		{`user = "a" if var.x else "b"`, "1:12", "CONDITION ? A : B"},
		{`system = Hello there`, "1:10", "must be in double quotes"},
		{`param "a" { type = string, optional = true }`, "1:26", "only one attribute"},
	} {
		var diags diag.List
		syntax.Parse("f.hcl", c.source, &diags)
		found := diags.Sorted()
		if len(found) != 1 || !strings.HasPrefix(found[0].Error(), fmt.Sprintf("f.hcl:%s: ", c.place)) || !strings.Contains(found[0].Summary, c.want) {
			t.Errorf("%s\ngave %v\nwant only %q at %s", c.source, found, c.want, c.place)
		}
	}
}
