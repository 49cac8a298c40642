package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/term"
	"scn/lang"
	"scn/lang/diag"
	"scn/lang/syntax"
	"scn/stdlib/suite"
)

func (a *app) fmtCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:     "fmt [PATH...]",
		Short:   "Rewrite files in the standard layout",
		Example: "  scn fmt\n  scn fmt --check scenarios/",
		RunE: func(_ *cobra.Command, paths []string) error {
			if slices.ContainsFunc(paths, func(path string) bool { return suite.Of(path) != "" }) {
				return errors.New("the bundled scenarios are part of scn, and cannot be rewritten; name files or folders")
			}
			files, err := lang.Find(orHere(paths), lang.Options{Readable: a.loadOptions(nil).Readable})
			if err != nil {
				return err
			}
			var diags diag.List
			sources, untidy := map[string]string{}, false
			for _, path := range files {
				formatted, changed := formatFile(path, sources, &diags)
				if changed && !check {
					err := replaceFile(path, func(w io.Writer) error {
						_, err := w.Write(formatted)
						return err
					})
					if err != nil {
						return err
					}
				}
				if changed {
					untidy = true
					fmt.Fprintln(a.stdout, term.Line(path))
				}
			}
			if err := a.diagnose(diags.Sorted(), sources); err != nil || !check || !untidy {
				return err
			}
			return exitFailed
		},
	}
	command.Flags().BoolVar(&check, "check", false, "change nothing: list the files that would change, and exit 1 if there are any")
	return command
}

// formatFile judges only the layout, so a file is not untidy for its encoding or its line ends.
func formatFile(path string, sources map[string]string, diags *diag.List) (formatted []byte, changed bool) {
	text, err := syntax.ReadText(path, syntax.MaxSourceSize)
	if err != nil {
		diags.Errorf(diag.Start(path), "Cannot read this file: %v.", err)
		return nil, false
	}
	sources[path] = text
	file, ok := syntax.Parse(path, text, diags)
	if !ok {
		return nil, false
	}
	formatted = file.Format()
	return formatted, !bytes.Equal(formatted, file.Src)
}
