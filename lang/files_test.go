package lang_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"scn/lang"
)

// project writes files into a new working directory.
func project(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func load(t *testing.T, path string, options lang.Options) ([]*lang.Plan, error) {
	t.Helper()
	program, err := lang.Load([]string{path}, options)
	if err != nil {
		return nil, err
	}
	return program.Plans, program.Err()
}

func compile(t *testing.T, source string) []*lang.Plan {
	t.Helper()
	plans, err := load(t, "a.hcl", lang.Options{Unsaved: map[string]string{"a.hcl": source}})
	if err != nil {
		t.Fatal(err)
	}
	return plans
}

func example(t *testing.T, name string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("..", "examples", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := example(t, "order_lookup.hcl") + "# 注文\n"
	want := compile(t, clean)[0]
	windows := strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, saved := range map[string]string{"BOM and CRLF": "\ufeff" + windows, "UTF-16LE": little, "UTF-16BE": big, "CR": strings.ReplaceAll(clean, "\n", "\r")} {
		if got := compile(t, saved)[0]; got.Hashes() != want.Hashes() || got.System != want.System {
			t.Errorf("%s changes the plan", name)
		}
	}
	unmarked, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(clean)
	for saved, want := range map[string]string{"\n# K\xf6ln\n": "line 2 is not UTF-8", "\ufeff# K\xf6ln\n": "line 1 is not UTF-8", unmarked: "line 1 is not UTF-8"} {
		if _, err := load(t, "a.hcl", lang.Options{Unsaved: map[string]string{"a.hcl": saved}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAScenarioReadsOnlyWhatItMay(t *testing.T) {
	project(t, map[string]string{
		"private.txt": "secret", "work/.env": "secret", "work/.git/config": "secret", "work/scn.hcl": "# secret", "work/other.conf": "# secret",
		"work/data/prompt.txt": "Hi", "work/unlisted.txt": "secret", "work/data/.env": "secret", "work/scenarios/own.txt": "Hi",
	})
	outside, _ := filepath.Abs("private.txt")
	t.Chdir("work")
	for link, target := range map[string]string{"out.txt": outside, "env.txt": "data/.env", "up": "..", "config.txt": "scn.hcl"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("symlinks are not available")
		}
	}
	for path, want := range map[string]string{
		"own.txt": "", "../data/prompt.txt": "",
		outside: "outside", "../../private.txt": "outside", "../out.txt": "outside", "../up/private.txt": "outside",
		"../unlisted.txt": "outside", "../.git/config": "outside", "../data/.env": "dot-files", "../env.txt": "dot-files",
		"../scn.hcl": "may not read", "../config.txt": "may not read", "../other.conf": "may not read", "../data": "not a regular file",
	} {
		for _, use := range []string{`scenario "a" { user = file(%q) }`, `scenario "a" { user = try(file(%q), "Hi") }`, `import %q {}`, "scenario \"a\" {\nuser = \"Hi\"\ntools_from = %q\n}"} {
			if want == "" && !strings.Contains(use, "file(") {
				continue
			}
			_, err := load(t, "scenarios/a.hcl", lang.Options{Config: "other.conf", Readable: []string{"data"}, Unsaved: map[string]string{"scenarios/a.hcl": fmt.Sprintf(use, path)}})
			if got := fmt.Sprint(err); (err == nil) != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "secret") {
				t.Errorf(use+": got %v, want %q", path, err, want)
			}
		}
	}
}

func TestFoldersImportsAndVariables(t *testing.T) {
	project(t, map[string]string{
		"scn.hcl": "not a scenario {", ".hidden/x.hcl": "{", "notes.txt": "{",
		"lib/base.hcl":   `variable "n" { default = 1 }`,
		"lib/shared.hcl": "import \"base.hcl\" {}\nlocals { prompt = file(\"prompt.txt\") }\nscenario \"inner\" { user = \"Hi\" }",
		"lib/prompt.txt": "Count to",
		"main.hcl":       "import \"lib/shared.hcl\" {}\nimport \"lib/base.hcl\" {}\nscenario \"outer\" { user = \"${local.prompt} ${var.n + 1}\" }",
	})
	plans, err := load(t, ".", lang.Options{Vars: map[string]string{"n": "41"}})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, plan := range plans {
		got[plan.Name] += plan.User
	}
	if want := map[string]string{"inner": "Hi", "outer": "Count to 42"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := load(t, "main.hcl", lang.Options{Vars: map[string]string{"n": "many"}}); err == nil || !strings.Contains(err.Error(), "must be a number") {
		t.Errorf("a variable took a value of another type: %v", err)
	}
}

func TestALinkedScenarioMustStayInTheNamedFolder(t *testing.T) {
	const scenario = `scenario "s" { user = "Hi" }`
	project(t, map[string]string{"outside.hcl": scenario, "all/lib/s.hcl": scenario, "all/notes.txt": "secret", "all/scn.hcl": "secret"})
	for _, c := range []struct {
		target   string
		readable []string
		allowed  bool
	}{
		{"lib/s.hcl", nil, true}, {"../outside.hcl", []string{"."}, true},
		{"../outside.hcl", nil, false}, {"notes.txt", nil, false}, {"scn.hcl", nil, false},
	} {
		_ = os.Remove("all/link.hcl")
		if err := os.Symlink(c.target, "all/link.hcl"); err != nil {
			t.Skip("symlinks are not available")
		}
		for _, named := range []string{"all", "all/link.hcl"} {
			if _, err := lang.Find([]string{named}, lang.Options{Readable: c.readable}); (err == nil) != c.allowed {
				t.Errorf("a link to %s, found by %s: got %v", c.target, named, err)
			}
		}
	}
}
