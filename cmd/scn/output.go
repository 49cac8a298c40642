package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scn/interp/results/record"
	"scn/interp/term"
)

// outputFlags say how and where a report or a comparison is written.
type outputFlags struct{ format, path string }

func (f *outputFlags) register(command *cobra.Command, formats []string) {
	command.Flags().StringVar(&f.format, "format", "", "the `FORMAT`: "+strings.Join(formats, ", ")+" (default by the extension of -o, or text)")
	command.Flags().StringVarP(&f.path, "output", "o", "", "write to `FILE` in place of standard output")
	completeFormats(command, formats)
}

// checkOutput refuses a path for -o at which a report on runs would destroy something that cannot be made again.
func (a *app) checkOutput(path string, runs []*record.Run) error {
	if a.streamAt(path) != nil {
		return nil
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	var what string
	switch {
	case record.IsPart(target):
		what = "is part of the record of a run"
	case strings.EqualFold(filepath.Ext(target), ".hcl") || a.isConfig(target):
		what = "is the name of a scenario or configuration file"
	case slices.ContainsFunc(runs, func(run *record.Run) bool { return run.WasMadeFrom(target) }):
		what = "is a file that the run's scenarios read"
	case readOnly(target): // a rename would pass over that
		what = "is read-only"
	default:
		return nil
	}
	return fmt.Errorf("%s %s; write the report elsewhere", path, what)
}

func readOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Perm()&0o222 == 0
}

// writeOutput writes to the path given by -o.
func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	if stream := a.streamAt(path); stream != nil {
		return write(stream)
	}
	return replaceFile(path, write)
}

// streamAt gives the standard stream that a path for -o stands for, or nil.
func (a *app) streamAt(path string) *term.Guard {
	switch path {
	case "", "-", "/dev/stdout", "/dev/fd/1":
		return a.stdout
	case "/dev/stderr", "/dev/fd/2":
		return a.stderr
	default:
		return nil
	}
}
