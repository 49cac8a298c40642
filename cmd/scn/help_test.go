package main

import (
	"bytes"
	"strings"
	"testing"

	"scn/interp/term"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var out bytes.Buffer
	a := &app{stdout: term.NewGuard(&out), stderr: term.NewGuard(&out), getenv: func(string) string { return "" }}
	var visit func(command *cobra.Command)
	visit = func(command *cobra.Command) {
		out.Reset()
		path := command.CommandPath()
		code := a.execute(t.Context(), append(strings.Fields(path)[1:], "--help"))
		_, examples, _ := strings.Cut(out.String(), "\nExamples:\n")
		if examples, _, _ = strings.Cut(examples, "\nFlags:"); code != 0 || !strings.Contains(examples, path) {
			t.Errorf("%s --help exits %d and must show an example of itself:\n%s", path, code, &out)
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	root := a.rootCommand()
	root.InitDefaultCompletionCmd()
	visit(root)
}
