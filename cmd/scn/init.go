package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"scn/interp/term"
	"scn/lang/sandbox"
)

//go:embed template
var starter embed.FS

const firstScenario = "order_status.hcl"

const nextSteps = `
Next%s:
  scn run %[2]s -m script/reference   play a scripted model, with no key
  scn show                                       read what happened
  scn test %[2]s                      prove that the checks catch mistakes
  scn run %[2]s -m openai/gpt-5.5     try a real model; needs OPENAI_API_KEY

Then put your own prompts and tools in %[2]s. scn lint finds its mistakes.
`

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a small project to start from; no file is overwritten",
		Example: "  scn init\n  scn init evals",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := filepath.Clean(orHere(args)[0])
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return err
			}
			for _, name := range []string{firstScenario, sandbox.ConfigName} {
				path := filepath.Join(dir, name)
				switch err := createFromTemplate(path); {
				case errors.Is(err, fs.ErrExist):
					fmt.Fprintf(a.stdout, "Kept %s, which was already there.\n", term.Line(path))
				case err != nil:
					return err
				default:
					fmt.Fprintf(a.stdout, "Created %s.\n", term.Line(path))
				}
			}
			where := ""
			if dir != "." {
				where = ", in " + term.Line(dir)
			}
			_, err := fmt.Fprintf(a.stdout, nextSteps, where, firstScenario)
			return err
		},
	}
}

func createFromTemplate(path string) error {
	content, err := starter.ReadFile("template/" + filepath.Base(path))
	if err != nil {
		return err
	}
	return writeNewFile(path, string(content))
}
