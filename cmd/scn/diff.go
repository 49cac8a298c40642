package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"scn/interp/results/compare"
	"scn/interp/results/record"
	"scn/interp/results/report"
)

func (a *app) diffCommand() *cobra.Command {
	var options compare.Options
	var json bool
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Tell whether one run is worse than another",
		Long: `Tell whether one run is worse than another, row by row and pooled.

OLD and NEW are each a run or a folder of runs. Rows are paired by scenario,
case, model, route and variables, except for what has one value on each side:
that is the change under test.

Exit codes: 1 a row or the pooled verdict regressed; 2 nothing to pair;
3 not to be trusted: a row is suspect, an old row has no partner, a row lost
more than a tenth of its trials, or a shard is missing; else 0.`,
		Example: `  scn diff runs/before runs/after
  scn diff runs/direct runs/gateway --by model --json`,
		RunE: func(_ *cobra.Command, dirs []string) error {
			if len(dirs) != 2 {
				return errors.New("name two runs: the old one's folder, and then the new one's")
			}
			before, oldErr := record.OpenAll(dirs[0])
			after, newErr := record.OpenAll(dirs[1])
			if err := errors.Join(oldErr, newErr); err != nil {
				return err
			}
			comparison, err := compare.Runs(before, after, options)
			if err != nil {
				return err
			}
			outcome := exitWith(comparison.Standing())
			if json {
				return cmp.Or(report.DiffJSON(a.stdout, comparison), report.Diff(a.stderr, comparison, a.style(a.stderr)), outcome)
			}
			return cmp.Or(report.Diff(a.stdout, comparison, a.style(a.stdout)), outcome)
		},
	}
	command.Flags().StringSliceVar(&options.By, "by", nil, "pair rows by these `NAMES` alone: model, provider, protocol, stream or a variable")
	command.Flags().BoolVar(&options.Strict, "strict", false, "exit 3 if any row passed every trial before, and now does not")
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each row")
	return command
}
