package report

import (
	"regexp"
	"strings"
	"testing"

	"scn/interp/results/summary"
	"scn/interp/term"
)

func TestText(t *testing.T) {
	for name, run := range map[string]func(*testing.T) *summary.Summary{
		"scripted": scripted, "two_models": twoModels, "eight_routes": eightRoutes,
		"troubled": troubled, "forty_scenarios": fortyScenarios, "many_cases": manyCases, "judged": judged,
	} {
		t.Run(name, func(t *testing.T) {
			s := run(t)
			text := func(style term.Style) string {
				var out strings.Builder
				if err := Text(&out, s, style); err != nil {
					t.Fatal(err)
				}
				return out.String()
			}
			plain := text(term.Style{})
			golden(t, name+".txt", plain)
			if bare := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text(term.Style{Color: true}), ""); bare != plain {
				t.Errorf("colour changes the layout:\n%s", bare)
			}
			for _, width := range []int{60, 80, 120} {
				for line := range strings.SplitSeq(text(term.Style{Width: width}), "\n") {
					if term.Width(line) > width {
						t.Errorf("wider than %d: %q", width, line)
					}
				}
			}
		})
	}
}
