package lang_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scn/lang"
	"scn/lang/diag"
)

// A fixture marks each line that must get a diagnostic with a comment:
//
//	# error: PART OF THE MESSAGE
//	// warning at `TEXT`: PART OF THE MESSAGE
//
// With "at", the diagnostic must start at that text. Any other diagnostic fails the test.
var marker = regexp.MustCompile("(?:#|//) (error|warning)(?: at `([^`]*)`)?: (.*)")

// fixtures lists the files that match, and fails if a move has left none.
func fixtures(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s (error: %v)", pattern, err)
	}
	return paths
}

func TestMistakes(t *testing.T) {
	for _, path := range fixtures(t, "testdata/mistakes/*.hcl") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			program, err := lang.Load([]string{path}, lang.Options{Readable: []string{"testdata/data"}})
			if err != nil {
				t.Fatal(err)
			}
			source, found := program.Sources[path], program.Diagnostics
			for i, line := range strings.Split(source, "\n") {
				want := marker.FindStringSubmatch(line)
				if want == nil {
					continue
				}
				before := len(found)
				found = slices.DeleteFunc(found, func(d diag.Diagnostic) bool {
					return d.Range.Start.Line == i+1 && string(d.Severity) == want[1] &&
						strings.HasPrefix(source[d.Range.Start.Byte:], want[2]) && strings.Contains(d.Summary, want[3])
				})
				if len(found) == before {
					t.Errorf("%s:%d: missing %s", path, i+1, want[0])
				}
			}
			for _, d := range found {
				t.Errorf("unexpected %s: %v", d.Severity, &d)
			}
		})
	}
}

func FuzzLoad(f *testing.F) {
	for _, pattern := range []string{"testdata/mistakes/*.hcl", "../examples/*.hcl", "../interp/loop/testdata/*.hcl"} {
		for _, path := range fixtures(f, pattern) {
			source, _ := os.ReadFile(path)
			for _, scenario := range strings.SplitAfter(string(source), "\n}\n") {
				f.Add(scenario)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		program, err := lang.Load([]string{"fuzz.hcl"}, lang.Options{Unsaved: map[string]string{"fuzz.hcl": source}})
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range program.Diagnostics {
			if d.Range.Start.Line < 1 || d.Summary == "" {
				t.Errorf("a diagnostic has no place or no words: %+v", d)
			}
		}
		for _, plan := range program.Plans {
			plan.Hashes()
		}
	})
}
