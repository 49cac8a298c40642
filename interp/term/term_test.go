package term

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2J\x00\u009b":    `a\x1b[2J\x00\u009b`,
		"gpj\u202eexe\u2066":    `gpj\u202eexe\u2066`,
		"one\r\ntwo\rover\tend": "one\ntwo\\rover    end",
		"bad\xff":               `bad\xff`,
		"東京 👩\u200d💻":           "東京 👩\u200d💻",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Line("a\nb\tc"); got != `a\nb\tc` {
		t.Errorf("Line gave %q", got)
	}
}

func TestOnlyATerminalIsColoured(t *testing.T) {
	if got := Detect(new(strings.Builder), func(string) string { return "" }).Bad("x"); got != "x" {
		t.Errorf("a pipe got %q", got)
	}
	if got := (Style{Color: true}).Bad("x"); got != "\x1b[31mx\x1b[0m" {
		t.Errorf("a terminal got %q", got)
	}
}

func TestWrapKeepsFlagsWhole(t *testing.T) {
	if got := (Style{Width: 24}).Hang("! ", "stopped early by --max-cost"); got != "! stopped early by\n  --max-cost" {
		t.Errorf("got %q", got)
	}
}

func TestWrapFitsAndLosesNothing(t *testing.T) {
	visible := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rapid.Check(t, func(t *rapid.T) {
		text := Clean(rapid.StringOf(rapid.RuneFrom([]rune("ab -晴れ\n\x1b\ufdd0"))).Draw(t, "text"))
		width := rapid.IntRange(2, 30).Draw(t, "width")
		wrapped := Wrap(text, width)
		for line := range strings.SplitSeq(wrapped, "\n") {
			if Width(strings.TrimRight(line, " ")) > width {
				t.Fatalf("too wide: %q", line)
			}
		}
		if visible(wrapped) != visible(text) {
			t.Fatalf("got %q", wrapped)
		}
	})
}

func TestTable(t *testing.T) {
	table := Table{Indent: 1, Header: []string{"name", "n"}, Right: []int{1}}
	table.Add("東京", "5")
	table.Add("a name that is far too long", "100")
	want := ` name              n
 東京              5
 a name that is  100
 far too long
`
	if got := table.Render(Style{Width: 21}); got != want {
		t.Errorf("got\n%s", got)
	}
}
