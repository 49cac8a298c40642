package main

import (
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// exampleEndpoint is what the manual writes for the reader's own endpoint. Here it is a stand-in that plays testdata/manual.txt.
const exampleEndpoint = "https://llm.example.com"

var (
	configBlock  = regexp.MustCompile(`(?m)^(provider|model|agent|server) "`)
	workflowStep = regexp.MustCompile(`(?m)^[ -]*run: (scn .*)`)
)

// reader follows a page of the manual, in a folder with a copy of examples/.
//
//   - A block with file=NAME is saved under that name.
//   - A console block's commands are run by sh, and must print its other lines, in order. In those, … stands for any text.
//     A command with no lines must succeed, unless `echo $?` follows. An export holds for the rest of the page.
//   - HCL must be formatted and, unless a console block goes on to use it, lint clean and pass its scripts.
//   - The scn steps of a workflow that is saved must succeed.
//   - A Go program must print the block that follows it.
type reader struct {
	*testing.T
	dir      string
	endpoint string
	exports  string // the page's export commands so far
	code     int    // of the last command
}

func newReader(t *testing.T) *reader {
	r := &reader{T: t, dir: t.TempDir()}
	r.needs("sh")
	r.check(os.CopyFS(filepath.Join(r.dir, "examples"), os.DirFS("../../examples")))
	play, err := os.ReadFile("testdata/manual.txt")
	r.check(err)
	server := httptest.NewServer(newStandin(string(play), io.Discard))
	t.Cleanup(server.Close)
	r.endpoint = server.URL
	return r
}

func (r *reader) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// needs skips the rest of the page if a program is missing, which CI does not allow.
func (r *reader) needs(program string) {
	_, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") != "true" {
		r.Skip(err)
	}
	r.check(err)
}

func (r *reader) follow(page string) {
	blocks := fencedBlock.FindAllStringSubmatch(strings.ReplaceAll(page, exampleEndpoint, r.endpoint), -1)
	for i, block := range blocks {
		language, name, text := block[1], block[2], block[3]
		switch {
		case name == "" && language == "hcl" && configBlock.MatchString(text):
			name = filepath.Join(fmt.Sprint("block", i), "scn.hcl")
		case name == "":
			name = fmt.Sprintf("block%d.%s", i, language)
		}
		path := filepath.Join(r.dir, name)
		r.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
		switch {
		case language == "console":
			r.console(text)
		case language == "python":
			r.needs("python3")
		case language == "go":
			run := exec.Command("go", "run", path)
			run.Dir = "../.."
			if output, err := run.CombinedOutput(); err != nil || string(output) != blocks[i+1][3] {
				r.Errorf("the program printed %s (%v)", output, err)
			}
		case language == "hcl":
			r.succeeds("scn fmt --check " + name)
			if i+1 < len(blocks) && blocks[i+1][1] == "console" && strings.Contains(blocks[i+1][3], name) {
				continue
			}
			if r.succeeds("scn lint " + name); strings.Contains(text, `script "`) {
				r.succeeds("scn test " + name)
			}
		case strings.HasPrefix(name, ".github/workflows/"):
			for _, step := range workflowStep.FindAllStringSubmatch(text, -1) {
				r.succeeds(step[1])
			}
		}
	}
}

// run returns what a command printed. Its scn is the test binary, which testscript has put on the PATH.
func (r *reader) run(command string) string {
	shell := exec.Command("sh", "-c", fmt.Sprintf("%s(exit %d)\n%s", r.exports, r.code, strings.TrimPrefix(command, "go run ./cmd/")))
	shell.Dir, shell.Env = r.dir, []string{
		"PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + r.dir, "GITHUB_STEP_SUMMARY=summary.md",
		"HTTPS_PROXY=" + r.endpoint, // so that a page which names a hosted service stays on loopback
	}
	printed, err := shell.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		r.check(err)
	}
	if r.code = shell.ProcessState.ExitCode(); strings.HasPrefix(command, "export ") {
		r.exports += command + "\n"
	}
	return string(printed)
}

func (r *reader) succeeds(command string) {
	if output := r.run(command); r.code != 0 {
		r.Errorf("%s exited %d:\n%s", command, r.code, output)
	}
}

func (r *reader) console(block string) {
	steps := strings.Split("\n"+block, "\n$ ")[1:]
	for i, step := range steps {
		command, want, _ := strings.Cut(strings.TrimSpace(step), "\n")
		if showsCode := i+1 < len(steps) && strings.HasPrefix(steps[i+1], "echo $?"); want == "" && !showsCode {
			r.succeeds(command)
			continue
		}
		output := r.run(command)
		rest := strings.Split(output, "\n")
		for line := range strings.Lines(want) {
			pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(line, "\n")), "…", ".*")
			at := slices.IndexFunc(rest, regexp.MustCompile("^"+pattern+"$").MatchString)
			if at < 0 {
				r.Fatalf("%s did not print %q, but:\n%s", command, line, output)
			}
			rest = rest[at+1:]
		}
	}
}
