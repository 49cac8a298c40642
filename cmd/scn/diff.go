package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/results/compare"
	"scn/interp/results/contrast"
	"scn/interp/results/record"
	"scn/interp/results/report"
	"scn/interp/results/report/diffhtml"
)

func (a *app) diffCommand() *cobra.Command {
	var options compare.Options
	var output outputFlags
	var json bool
	command := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Tell whether one run is worse than another",
		Long: `Tell whether one run is worse than another, row by row and pooled.

OLD and NEW are each a run or a folder of runs. Rows are paired by scenario,
case, model, route and variables, except for what has one value on each side:
that is the change under test. --old and --new narrow the sides, and with them
one run is enough.

As Markdown or HTML, it is a page that also shows what changed in the prompts
and tools, and where a passing and a failing transcript part.

Exit codes: 1 a row or the pooled verdict regressed; 2 nothing to pair;
3 not to be trusted: a row is suspect, an old row has no partner, a row lost
more than a tenth of its trials, or a shard is missing; else 0.`,
		Example: `  scn diff runs/before runs/after
  scn diff runs/direct runs/gateway --by model --json
  scn diff runs/both --old model=fast --new model=cheap
  scn diff runs/before runs/after -o diff.html`,
		RunE: func(_ *cobra.Command, dirs []string) error {
			if len(dirs) != 2 && (len(dirs) != 1 || len(options.Old)+len(options.New) == 0) {
				return errors.New("name two runs: the old one's folder, and then the new one's; or one, with --old and --new")
			}
			format, err := a.diffFormat(output, json)
			if err != nil {
				return err
			}
			source, err := compareRuns(dirs, options)
			if err != nil {
				return err
			}
			if err := a.checkOutput(output.path, slices.Concat(source.OldRuns, source.NewRuns)); err != nil {
				return err
			}
			write := func(w io.Writer) error { return format.Write(w, source) }
			return cmp.Or(a.writeOutput(output.path, write), exitWith(source.Standing()))
		},
	}
	command.Flags().StringSliceVar(&options.By, "by", nil, "pair rows by these `NAMES` alone: model, provider, protocol, stream or a variable")
	command.Flags().StringArrayVar(&options.Old, "old", nil, "take for the old side only the rows with this `NAME=VALUE`, named as for --by (repeatable)")
	command.Flags().StringArrayVar(&options.New, "new", nil, "likewise, a `NAME=VALUE` for the new side")
	command.Flags().BoolVar(&options.Strict, "strict", false, "exit 3 if any row passed every trial before, and now does not")
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each row")
	output.register(command, a.diffFormats().Names())
	return command
}

// compareRuns takes one folder or two.
func compareRuns(dirs []string, options compare.Options) (source contrast.Source, err error) {
	var oldErr, newErr error
	source.OldRuns, oldErr = record.OpenAll(dirs[0])
	source.NewRuns = source.OldRuns
	if len(dirs) == 2 {
		source.NewRuns, newErr = record.OpenAll(dirs[1])
	}
	switch err = errors.Join(oldErr, newErr); {
	case err != nil:
	case len(dirs) == 1:
		source.Comparison, err = compare.Within(source.OldRuns, options)
	default:
		source.Comparison, err = compare.Runs(source.OldRuns, source.NewRuns, options)
	}
	return source, err
}

func (a *app) diffFormats() report.FormatsOf[contrast.Source] {
	return append(report.DiffFormats(a.style), diffhtml.Format())
}

func (a *app) diffFormat(o outputFlags, json bool) (format report.FormatOf[contrast.Source], err error) {
	switch formats := a.diffFormats(); {
	case !json:
		return formats.Find(cmp.Or(o.format, formats.NameFor(o.path)))
	case o.format != "":
		return format, errors.New("give --json for a line for each row, or --format, but not both")
	}
	format.Write = func(w io.Writer, s contrast.Source) error {
		return cmp.Or(report.DiffJSON(w, s.Comparison), report.Diff(a.stderr, s.Comparison, a.style(a.stderr)))
	}
	return format, nil
}
