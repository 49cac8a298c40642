package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"scn/interp/authoring/lint"
	"scn/interp/running/config"
	"scn/lang/diag"
	"scn/lang/lsp"
	"scn/lang/sandbox"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor: diagnostics, completion, hover, definitions and formatting",
		Long: `Serve an editor: diagnostics, completion, hover, definitions and formatting.

It speaks the Language Server Protocol on standard input and output. Have your
editor start it for .hcl files; docs/editors.md has the settings.`,
		Example: "  scn lsp",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := lsp.Serve(command.Context(), a.stdin, a.stdout.Unguarded(), lsp.Options{
				Version: version(), Config: a.configPath, Log: a.stderr, CheckProgram: lint.Program,
				Readable: func(folder string) []string {
					return config.Load(cmp.Or(a.configPath, filepath.Join(folder, sandbox.ConfigName)), a.getenv).Readable
				},
				CheckConfig: func(path, text string) []diag.Diagnostic { return config.Parse(path, text, a.getenv).Diagnostics },
			})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitFailed
			}
			return err
		},
	}
	command.Flags().Bool("stdio", true, "changes nothing; some editors always pass it")
	return command
}
